// What the commands of the reprise program share.
#pragma once

#include "base/report.h"
#include "host/host.h"
#include "reprise/checkpoint.h"

typedef enum cli_exit {
    CLI_FINE = 0,
    CLI_CHECK_FAILED = 1,
    CLI_BAD_INPUT = 2,
} cli_exit;

typedef enum cli_flag {
    FLAG_SCENE,
    FLAG_PROJECT,
    FLAG_HEADLESS,
    FLAG_TICKS,
    FLAG_SEEK,
    FLAG_PLAY_ON,
    FLAG_FAIR,
    FLAG_SEED,
    FLAG_THREADS,
    FLAG_INPUT,
    FLAG_RECORD,
    FLAG_LOAD,
    FLAG_SAVE,
    FLAG_DUMP,
    FLAG_SCREENSHOT,
    FLAG_SPEED,
    FLAG_READ_DELAY,
    FLAG_POSTPONE,
    FLAG_WATCH,
    FLAG_NO_WATCH,
    FLAG_RESTARTED,
    FLAG_PROFILE,
    FLAG_PROFILE_DETAIL,
    FLAG_JSON,
    FLAG_QUIET,
    FLAG_CHECK,
    FLAG_LANG,
    FLAG_DOMAIN,
    FLAG_FILTER,
    FLAG_JUNIT,
    FLAG_CHILD,
    FLAG_OUT,
    FLAG_TARGET,
    FLAG_FORCE,
    FLAG_HOST,
    FLAG_JOIN,
    FLAG_PLAYERS,
    FLAG_PLAYER,
    FLAG_LOCAL_PLAYERS,
    FLAG_INPUT_DELAY,
    FLAG_ROLLBACK,
    FLAG_PATIENCE,
    FLAG_NET_DELAY,
    FLAG_NET_JITTER,
    FLAG_NET_LOSS,
    FLAG_RECORDING,
    FLAG_ZOOM,
    FLAG_TRACE,
    FLAG_PHYSICS_ONLY,
    FLAG_NO_PACING,
    FLAG_RANDOM_INPUT,
    FLAG_OBSERVE,
    FLAG_FIELDS,
    FLAG_EVERY,
    FLAG_RUNS,
    FLAG_RESULTS,
    FLAG_KEEP,
    FLAG_COUNT,
} cli_flag;

typedef struct cli_console cli_console;

/// A command line that has been checked.
typedef struct cli_call {
    const rp_services *services;
    cli_console *console;
    const char **operands;
    size_t operand_count;
    const char *text[FLAG_COUNT]; ///< Null for a flag that was not given.
    uint64_t number[FLAG_COUNT];  ///< Of a flag that takes a whole number. 0 if not given.
    double speed;
    rp_domain domain;
    /// Null except in an exported game, whose one operand is the folder of its packs.
    const rp_game_code *exported_code;
} cli_call;

typedef struct cli_flag_use {
    cli_flag flag;
    const char *help; ///< Empty for a flag that help leaves out.
} cli_flag_use;

typedef struct cli_command {
    const char *name, *operands, *summary, *details;
    bool is_program; ///< `name` is that of a program, and not of a command of reprise.
    size_t least_operands, most_operands;
    cli_flag_use flags[FLAG_COUNT]; ///< Up to the first with no help.
    bool profiles;                  ///< Its services have a profiler.
    cli_exit (*run)(const cli_call *call);
} cli_command;

extern const cli_command cli_new, cli_run, cli_replay, cli_verify, cli_diff, cli_check, cli_fmt,
    cli_test, cli_tools, cli_annotate, cli_cook, cli_cells, cli_export, cli_edit, cli_mcp,
    cli_batch;

/// Does what `reprise annotate` does to the project in `folder`, and prints only its problems.
rp_status cli_write_annotations(const rp_services *services, const char *folder);

/// Reports a mistake on the command line, and returns CLI_BAD_INPUT.
cli_exit cli_usage_error(const cli_call *call, const char *format, ...) RP_PRINTF(2, 3);
