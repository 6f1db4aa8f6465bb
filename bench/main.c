// The reprise_bench program: its arguments and its output.
#include "bench.h"

#include "reprise/sim.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_USAGE = 2
};

// Below the least, some benchmarks have nothing to do. Above the greatest, EnTT has no handles.
#define LEAST_SCALE 0.01
#define GREATEST_SCALE 16.0

typedef struct options {
    uint64_t chosen; ///< A bit for each benchmark.
    double scale;
    bool json, help;
} options;

static void print_usage(FILE *out) {
    fprintf(out,
            "usage: reprise_bench [NAME...] [--json] [--scale N]\n\n"
            "Compares the engine with a baseline. With no NAME, runs every benchmark.\n\n"
            "  --json     one line of JSON for each, in place of the table\n"
            "  --scale N  N times the usual size, from %g to %g\n\n"
            "The names:\n",
            LEAST_SCALE, GREATEST_SCALE);
    for (size_t i = 0; i < benchmark_count; i++) {
        fprintf(out, "  %-18s against %s\n", benchmarks[i].name, benchmarks[i].baseline_name);
    }
}

static bool choose(options *given, const char *name) {
    for (size_t i = 0; i < benchmark_count; i++) {
        if (strcmp(benchmarks[i].name, name) == 0) {
            given->chosen |= (uint64_t)1 << i;
            return true;
        }
    }
    fprintf(stderr, "reprise_bench: unknown %s '%s'\n\n", name[0] == '-' ? "option" : "benchmark",
            name);
    return false;
}

static bool set_scale(options *given, const char *text) {
    char *end;
    given->scale = strtod(text, &end);
    if (*end == '\0' && given->scale >= LEAST_SCALE && given->scale <= GREATEST_SCALE) {
        return true;
    }
    fprintf(stderr, "reprise_bench: --scale needs a number from %g to %g, not '%s'\n\n",
            LEAST_SCALE, GREATEST_SCALE, text);
    return false;
}

static bool parse(options *given, int count, char **arguments) {
    bool valid = true;
    for (int i = 1; valid && i < count; i++) {
        if (strcmp(arguments[i], "--json") == 0) {
            given->json = true;
        } else if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            given->help = true;
        } else if (strcmp(arguments[i], "--scale") == 0) {
            i++;
            valid = set_scale(given, i < count ? arguments[i] : "");
        } else {
            valid = choose(given, arguments[i]);
        }
    }
    return valid;
}

typedef struct job {
    const benchmark *row;
    size_t size;
} job;

static void measure(const void *context, void *result) {
    const job *wanted = context;
    *(bench_result *)result = bench_measure(wanted->row, wanted->size);
}

static void print_result(job done, bench_result result, bool json) {
    const benchmark *row = done.row;
    char unit[32];
    snprintf(unit, sizeof unit, "%s/%s", bench_unit_of(row).name, row->item);
    double ratio = result.ours / result.baseline;
    if (json) {
        printf("{\"name\": \"%s\", \"ours\": %.6g, \"baseline\": %.6g, \"unit\": \"%s\", "
               "\"ratio\": %.6g, \"target\": %g, \"size\": %zu}\n",
               row->name, result.ours, result.baseline, unit, ratio, row->target, done.size);
    } else {
        printf("%-17s %9.2f %9.2f  %-9s %6.3f %6.2f %-6s  %s\n", row->name, result.ours,
               result.baseline, unit, ratio, row->target, ratio <= row->target ? "met" : "missed",
               row->baseline_name);
    }
}

int main(int count, char **arguments) {
    rp_sim_trap_crashes(); // As in a game.
    options given = {.scale = 1};
    if (!parse(&given, count, arguments)) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (given.help) {
        print_usage(stdout);
        return EXIT_SUCCESS;
    }
    if (!given.json) {
        printf("%-17s %9s %9s  %-9s %6s %6s %-6s  %s\n", "name", "ours", "baseline", "unit",
               "ratio", "target", "", "against");
    }
    int status = EXIT_SUCCESS;
    for (size_t i = 0; i < benchmark_count; i++) {
        if (given.chosen && !(given.chosen >> i & 1)) {
            continue;
        }
        // In a process of its own, a row's figures do not depend on which rows ran before it.
        job wanted = {&benchmarks[i], (size_t)((double)benchmarks[i].size * given.scale)};
        wanted.size += wanted.size == 0;
        bench_result result;
        if (bench_in_child(measure, &wanted, &result, sizeof result)) {
            print_result(wanted, result, given.json);
        } else {
            fprintf(stderr, "reprise_bench: %s has no result\n", benchmarks[i].name);
            status = EXIT_FAILURE;
        }
    }
    return status;
}
