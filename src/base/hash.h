// 64-bit hashes. World hashes, saves and recordings depend on their exact values.
#pragma once

#include "reprise/base.h"

/// XXH3.
uint64_t rp_hash_bytes(const void *bytes, size_t size);
uint64_t rp_hash_text(const char *text);

/// Scrambles a number. No two numbers give the same result.
static inline uint64_t rp_hash_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

/// A hash of two numbers, in that order.
static inline uint64_t rp_hash_pair(uint64_t first, uint64_t second) {
    return rp_hash_mix(rp_hash_mix(first + 0x9e3779b97f4a7c15u) ^ second);
}
