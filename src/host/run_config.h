// The "lifecycle" object of configs/game.json. docs/lifecycle.md describes it.
#pragma once

#include "base/json/read.h"

/// A zeroed one is a game that wants none of it, and starts playing at once.
typedef struct rp_run_config {
    bool is_given;
    bool waits_for_start, pauses_when_unfocused, shows_score;
    bool draws_own_cards;     ///< The desktop's shell draws none.
    const char *instructions; ///< For the start card. May be null.
} rp_run_config;

/// A null `value` leaves the config as it is. Texts go into the arena.
void rp_run_config_read(rp_json_document *document, const rp_json *value, rp_arena *arena,
                        rp_run_config *config);
