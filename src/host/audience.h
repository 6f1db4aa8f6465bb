// What a host keeps for whoever watches and listens: menus, settings, sound and the visual clock.
#pragma once

#include "host/cards.h"
#include "host/frontend.h"
#include "host/player_bindings.h"
#include "present/run.h"
#include "present/sound/hearing.h"

typedef struct rp_audience {
    rp_ui *ui;
    rp_settings *settings;
    rp_hearing *hearing; ///< Only a player has one.
    rp_run run;
    rp_cards cards;
    rp_player_bindings controls;

    double visual_clock;             ///< Stands still in a pause.
    double since_frame, since_sound; ///< Real seconds.
    uint32_t menu_controls;          ///< A bit for each that is held: see routing.c.
    bool back_was_key, is_shifted, is_unfocused;
} rp_audience;

/// Makes the presenter and the audience, unless there are ones.
rp_status rp_host_gather_audience(rp_host *host);
void rp_host_dismiss_audience(rp_host *host);

/// Call when the host has another simulation or project, before the old ones are gone.
rp_status rp_host_move_audience(rp_host *host);

/// For a new run: nothing of the picture, the menus or the sounds carries over.
rp_status rp_host_reset_audience(rp_host *host);

void rp_host_pass_real_time(rp_host *host, double seconds);
