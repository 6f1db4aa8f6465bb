// Play: a game of its own, with its own world and physics, beside the edit world. Another thread
// builds it and frees it, so that neither holds up a frame.
#pragma once

#include "host/background.h"
#include "host/host.h"

typedef enum rp_play_state {
    RP_PLAY_STOPPED,
    RP_PLAY_STARTING,
    RP_PLAY_RUNNING,
} rp_play_state;

typedef struct rp_play {
    const rp_services *services;
    rp_play_state state;
    rp_host *host;  ///< Null unless it is running.
    bool is_review; ///< Of a recording that was opened.

    struct rp_session *wanted;  ///< Not begun yet.
    struct rp_session *session; ///< Being built, running, or being freed.
    rp_background worker;
    bool is_working;
} rp_play;

struct rp_editor;

/// Moves building and freeing on. With `waits`, it does so to their end.
void rp_editor_advance_play(struct rp_editor *editor, bool waits);

/// Waits for the worker.
void rp_play_free(rp_play *play);
