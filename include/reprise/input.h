// Actions: what players ask for, by name. configs/input.json binds them to devices.
#pragma once

#include "reprise/base.h"

/// The state of every action during one tick.
typedef struct rp_input rp_input;

/// 0 or 1 for a button, -1 to 1 for an axis, pixels this tick for mouse movement.
RP_API float rp_input_value(const rp_input *input, const char *action);

/// Whether the value is at least 0.5 away from 0.
RP_API bool rp_input_held(const rp_input *input, const char *action);

/// Whether the action became held, or stopped being held, since the last tick. After a tap
/// shorter than a tick, both are true.
RP_API bool rp_input_pressed(const rp_input *input, const char *action);
RP_API bool rp_input_released(const rp_input *input, const char *action);

enum {
    RP_MAX_PLAYERS = 8
};

/// The actions of one player, counted from 1. A context's own `input` is that of player 1. Any
/// other number gives those of no one, which are always at rest.
RP_API const rp_input *rp_input_of_player(const rp_input *input, uint32_t player);

/// How many players the game is for: "players" of configs/game.json.
RP_API uint32_t rp_input_player_count(const rp_input *input);

/// Whether this input's player is one of those, and is in the match, if there is one.
RP_API bool rp_input_is_present(const rp_input *input);
