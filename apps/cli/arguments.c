// The flags, and their parser.
#include "cli/arguments.h"

#include "base/text.h"
#include "net/match.h"
#include "reprise/input.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct flag_info {
    const char *name;
    const char *value;    // What help calls it. Null for a switch.
    uint64_t least, most; // For a whole number.
} flag_info;

static const flag_info flags[FLAG_COUNT] = {
    [FLAG_SCENE] = {"--scene", "FILE", 0, 0},
    [FLAG_PROJECT] = {"--project", "PROJECT", 0, 0},
    [FLAG_HEADLESS] = {"--headless", NULL, 0, 0},
    [FLAG_TICKS] = {"--ticks", "N", 0, INT64_MAX},
    [FLAG_SEEK] = {"--seek", "TICK", 0, INT64_MAX},
    [FLAG_PLAY_ON] = {"--play-on", NULL, 0, 0},
    [FLAG_FAIR] = {"--fair", NULL, 0, 0},
    [FLAG_SEED] = {"--seed", "N", 0, UINT64_MAX},
    [FLAG_THREADS] = {"--threads", "N", 1, RP_MAX_THREADS},
    [FLAG_INPUT] = {"--input", "FILE", 0, 0},
    [FLAG_RECORD] = {"--record", "FILE", 0, 0},
    [FLAG_LOAD] = {"--load", "SAVE", 0, 0},
    [FLAG_SAVE] = {"--save", "SAVE", 0, 0},
    [FLAG_DUMP] = {"--dump", "FILE", 0, 0},
    [FLAG_SCREENSHOT] = {"--screenshot", "PNG", 0, 0},
    [FLAG_SPEED] = {"--speed", "FACTOR", 0, 0},
    [FLAG_READ_DELAY] = {"--read-delay", "MS", 0, 60000},
    [FLAG_POSTPONE] = {"--postpone", NULL, 0, 0},
    [FLAG_WATCH] = {"--watch", NULL, 0, 0},
    [FLAG_NO_WATCH] = {"--no-watch", NULL, 0, 0},
    [FLAG_RESTARTED] = {"--restarted", "SAVE", 0, 0},
    [FLAG_PROFILE] = {"--profile", "FILE", 0, 0},
    [FLAG_PROFILE_DETAIL] = {"--profile-detail", NULL, 0, 0},
    [FLAG_JSON] = {"--json", NULL, 0, 0},
    [FLAG_QUIET] = {"--quiet", NULL, 0, 0},
    [FLAG_CHECK] = {"--check", NULL, 0, 0},
    [FLAG_LANG] = {"--lang", "LANGUAGE", 0, 0},
    [FLAG_DOMAIN] = {"--domain", "SIDE", 0, 0},
    [FLAG_FILTER] = {"--filter", "TEXT", 0, 0},
    [FLAG_JUNIT] = {"--junit", "FILE", 0, 0},
    [FLAG_CHILD] = {"--child", "FOLDER", 0, 0},
    [FLAG_OUT] = {"--out", "DIR", 0, 0},
    [FLAG_TARGET] = {"--target", "SYSTEM", 0, 0},
    [FLAG_FORCE] = {"--force", NULL, 0, 0},
    [FLAG_HOST] = {"--host", "ADDRESS:PORT", 0, 0},
    [FLAG_JOIN] = {"--join", "ADDRESS:PORT", 0, 0},
    [FLAG_PLAYERS] = {"--players", "N", 2, RP_MAX_PLAYERS},
    [FLAG_PLAYER] = {"--player", "N", 1, RP_MAX_PLAYERS},
    [FLAG_LOCAL_PLAYERS] = {"--local-players", "N", 0, RP_MAX_PLAYERS},
    [FLAG_INPUT_DELAY] = {"--input-delay", "TICKS", 0, RP_LONGEST_INPUT_DELAY},
    [FLAG_ROLLBACK] = {"--rollback", "TICKS", 0, RP_LARGEST_WINDOW},
    [FLAG_PATIENCE] = {"--patience", "MS", 100, 10000},
    [FLAG_NET_DELAY] = {"--net-delay", "MS", 0, 2000},
    [FLAG_NET_JITTER] = {"--net-jitter", "MS", 0, 1000},
    [FLAG_NET_LOSS] = {"--net-loss", "PERCENT", 0, 90},
    [FLAG_RECORDING] = {"--recording", "FILE", 0, 0},
    [FLAG_ZOOM] = {"--zoom", "PERCENT", 50, 400},
    [FLAG_TRACE] = {"--trace", "FILE", 0, 0},
    [FLAG_PHYSICS_ONLY] = {"--physics-only", NULL, 0, 0},
    [FLAG_NO_PACING] = {"--no-pacing", NULL, 0, 0},
    [FLAG_RANDOM_INPUT] = {"--random-input", NULL, 0, 0},
    [FLAG_OBSERVE] = {"--observe", "FILE", 0, 0},
    [FLAG_FIELDS] = {"--fields", "LIST", 0, 0},
    [FLAG_EVERY] = {"--every", "TICKS", 1, UINT32_MAX},
    [FLAG_RUNS] = {"--runs", "N", 1, UINT32_MAX},
    [FLAG_RESULTS] = {"--results", "FILE", 0, 0},
    [FLAG_KEEP] = {"--keep", "DIR", 0, 0},
};

cli_exit cli_usage_error(const cli_call *call, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    rp_report_list(call->services, RP_SEVERITY_ERROR, RP_CODE_USAGE, RP_NOWHERE, format, arguments);
    va_end(arguments);
    return CLI_BAD_INPUT;
}

const char *cli_flag_name(cli_flag flag) {
    return flags[flag].name;
}

const char *cli_spell_flag(rp_arena *arena, cli_flag flag, const char *text) {
    return flags[flag].value ? rp_arena_format(arena, "%s=%s", flags[flag].name, text)
                             : flags[flag].name;
}

// What is typed before a command's name.
static const char *prefix_of(const cli_command *command) {
    return command->is_program ? "" : "reprise ";
}

static const char *gap_before(const char *text) {
    return text[0] ? " " : "";
}

void cli_print_help(const cli_command *command) {
    const cli_flag_use *use = command->flags;
    printf("usage: %s%s%s%s%s\n\n%s.\n\n%s\n%s", prefix_of(command), command->name,
           gap_before(command->operands), command->operands, use->help ? " [FLAGS]" : "",
           command->summary, command->details, use->help ? "\n" : "");
    for (; use->help; use++) {
        const flag_info *flag = &flags[use->flag];
        if (!use->help[0]) {
            continue;
        }
        printf("  %s %-*s %s\n", flag->name, 18 - (int)strlen(flag->name),
               flag->value ? flag->value : "", use->help);
    }
}

static cli_exit read_value(cli_flag flag, const char *text, cli_call *call) {
    const flag_info *info = &flags[flag];
    char *end;
    call->text[flag] = text;
    if (flag == FLAG_SPEED) {
        call->speed = strtod(text, &end);
        if (*end || !(call->speed >= 0.01 && call->speed <= 1000)) {
            return cli_usage_error(call, "--speed takes a number from 0.01 to 1000, not \"%s\"",
                                   text);
        }
    } else if (flag == FLAG_DOMAIN) {
        call->domain = rp_text_equals_folded(text, "client")   ? RP_DOMAIN_CLIENT
                       : rp_text_equals_folded(text, "server") ? RP_DOMAIN_SERVER
                       : rp_text_equals_folded(text, "shared") ? RP_DOMAIN_SHARED
                                                               : RP_DOMAIN_BOTH;
        if (call->domain == RP_DOMAIN_BOTH) {
            return cli_usage_error(call, "--domain takes client, server or shared, not \"%s\"",
                                   text);
        }
    } else if (info->most) {
        errno = 0;
        uint64_t number = call->number[flag] = strtoull(text, &end, 10);
        if (text[0] < '0' || text[0] > '9' || *end || errno || number < info->least ||
            number > info->most) {
            return cli_usage_error(
                call, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not \"%s\"",
                info->name, info->least, info->most, text);
        }
    }
    return CLI_FINE;
}

static const cli_flag_use *find_flag(const cli_command *command, const char *argument,
                                     const cli_call *call) {
    char name[80];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    rp_suggestion suggestion = {.word = name};
    for (const cli_flag_use *use = command->flags; use->help; use++) {
        if (strcmp(flags[use->flag].name, name) == 0) {
            return use;
        }
        rp_suggestion_offer(&suggestion, flags[use->flag].name);
    }
    cli_usage_error(call, "`%s%s` has no flag %s%s", prefix_of(command), command->name, name,
                    suggestion.best ? rp_suggestion_hint(&suggestion) : "; see --help");
    return NULL;
}

// Reads the flag at `*at`, and moves past a value that stands by itself.
static cli_exit read_flag(const cli_command *command, const char **arguments, size_t count,
                          size_t *at, cli_call *call) {
    const cli_flag_use *use = find_flag(command, arguments[*at], call);
    if (!use) {
        return CLI_BAD_INPUT;
    }
    const flag_info *info = &flags[use->flag];
    const char *equals = strchr(arguments[*at], '=');
    if (!info->value) {
        call->text[use->flag] = "";
        return equals ? cli_usage_error(call, "%s takes no value", info->name) : CLI_FINE;
    }
    bool follows = !equals && *at + 1 < count && !rp_text_starts_with(arguments[*at + 1], "--");
    const char *value = equals ? equals + 1 : follows ? arguments[++*at] : "";
    return value[0] ? read_value(use->flag, value, call)
                    : cli_usage_error(call, "%s needs a value: %s %s", info->name, info->name,
                                      info->value);
}

cli_exit cli_read_arguments(const cli_command *command, const char **arguments, size_t count,
                            cli_call *call) {
    call->operands = arguments;
    bool takes_flags = true;
    for (size_t at = 0; at < count; at++) {
        if (takes_flags && strcmp(arguments[at], "--") == 0) {
            takes_flags = false;
        } else if (!takes_flags || arguments[at][0] != '-') {
            arguments[call->operand_count++] = arguments[at];
        } else if (read_flag(command, arguments, count, &at, call) != CLI_FINE) {
            return CLI_BAD_INPUT;
        }
    }
    if (call->operand_count > command->most_operands) {
        return cli_usage_error(call, "\"%s\" is one argument too many for `%s%s%s%s`",
                               arguments[command->most_operands], prefix_of(command), command->name,
                               gap_before(command->operands), command->operands);
    }
    return call->operand_count >= command->least_operands
               ? CLI_FINE
               : cli_usage_error(call, "something is missing from `reprise %s %s`; see --help",
                                 command->name, command->operands);
}
