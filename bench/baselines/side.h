// Makes a side of a benchmark from a C++ class.
#pragma once

#include "sides.h"

/// `State` is made from a size, and has prepare, run and digest as members.
template <typename State> constexpr bench_side side_of() {
    return {
        [](size_t size) -> void * { return new State(size); },
        [](void *state, uint32_t repeat) { static_cast<State *>(state)->prepare(repeat); },
        [](void *state) { static_cast<State *>(state)->run(); },
        [](void *state) { return static_cast<State *>(state)->digest(); },
        [](void *state) { delete static_cast<State *>(state); },
    };
}
