// XXH3, compiled here with our own flags: with AVX2 it is twice as fast as the shared library.
#include "base/hash.h"

#define XXH_INLINE_ALL
#include <string.h>
#include <xxhash.h>

uint64_t rp_hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

uint64_t rp_hash_text(const char *text) {
    return rp_hash_bytes(text, strlen(text));
}
