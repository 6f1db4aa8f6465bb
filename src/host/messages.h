// All that a shell and a host say to each other about the run. A shell is whatever stands around a
// game: the desktop's cards, a web page, an editor. docs/lifecycle.md has the table of states.
#pragma once

#include "reprise/graphics.h"
#include "reprise/run.h"

/// Each holds the game by itself, and ending one leaves the others.
typedef enum rp_pause_reason {
    RP_PAUSE_SHELL, ///< The shell or the player asked. A start ends this one.
    RP_PAUSE_HIDDEN,
    RP_PAUSE_PAGE_HIDDEN,
    RP_PAUSE_UNFOCUSED,
    RP_PAUSE_GRAPHICS, ///< The context is lost. That is fatal while loading, or after a second.
    RP_PAUSE_DEBUG,    ///< Held input stays held, and the past can be stepped through.
    RP_PAUSE_REASON_COUNT,
} rp_pause_reason;

typedef enum rp_command_kind {
    RP_COMMAND_LOAD,
    RP_COMMAND_WARMED,  ///< The first picture is ready, for a host that `warms_up`.
    RP_COMMAND_START,   ///< Begins a run when armed or over. Before that, it waits.
    RP_COMMAND_RESTART, ///< The same, and it also gives up a run that is under way.
    RP_COMMAND_PAUSE,
    RP_COMMAND_RESUME,
    RP_COMMAND_MUTE,
    RP_COMMAND_QUALITY,
    RP_COMMAND_DISPOSE, ///< In any state, so it also cancels loading.
    RP_COMMAND_KIND_COUNT,
} rp_command_kind;

/// From the shell. One that means nothing in the present state is ignored.
typedef struct rp_command {
    rp_command_kind kind;
    bool has_seed; ///< Without one, the first run has the host's, and each later run a new one.
    uint64_t seed;
    rp_pause_reason reason;
    bool is_muted;
    rp_quality quality;
} rp_command;

typedef enum rp_event_kind {
    RP_EVENT_STATE,
    RP_EVENT_PROGRESS,
    RP_EVENT_SCORE,
    RP_EVENT_OVER, ///< After the last score, and before the state that follows from it.
    RP_EVENT_ERROR,
    RP_EVENT_DISPOSED, ///< Everything has been let go of. Nothing follows.
} rp_event_kind;

/// To the shell.
typedef struct rp_event {
    rp_event_kind kind;
    rp_run_state state;
    float progress; ///< From 0 to 1. It never falls.
    int64_t score;
    bool has_score; ///< False at the end of a run that had none.
    bool is_fatal;  ///< The host now heeds only a dispose.
    /// What is loading, the run's summary, or what went wrong. It lasts for the call.
    const char *text;
} rp_event;

typedef struct rp_shell {
    /// May be null. It may send commands, which are obeyed once the host has said all it has to.
    void (*hear)(void *user, const rp_event *event);
    void *user;
    bool starts_runs; ///< It alone does, and the game can end no pause but its own.
} rp_shell;
