// Checking compiled game code for what would not repeat exactly.
//
// Everything is simulation code, except what is marked, the hooks that cannot write the world, and
// static functions and variables that only those lead to. Since that follows calls, the answer is
// the same whether or not the compiler inlined them.
#include "host/purity.h"

#include "base/array.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/report.h"
#include "base/text.h"
#include "host/object_file.h"
#include "host/purity_imports.h"
#include "reprise/game.h"

typedef enum reach {
    UNREACHED,
    REACHED_BY_EXEMPT,
    REACHED_BY_SIMULATION,
} reach;

typedef struct node {
    rp_object_file *file;
    const rp_piece *piece;
    uint32_t index; // Of the piece in its file, whose nodes are consecutive.
    reach reach;
    struct node *next; // Waiting to be followed.
} node;

typedef struct finding {
    rp_place place;
    const char *text;
} finding;

typedef struct checking {
    const rp_services *services;
    const char *project;
    rp_arena arena;
    node *nodes;
    size_t node_count;
    rp_map exports;      // Nodes, by the hash of a name.
    rp_map pure_imports; // The same keys.
    RP_ARRAY(finding) findings;
    bool is_out_of_memory;
} checking;

static uint64_t key_of(const char *name) {
    return rp_hash_text(name) | 1;
}

static bool is_named(const char *name, const char *ending) {
    return name && rp_text_ends_with(name, ending);
}

// Null for what is outside the game.
static node *target_of(const checking *state, node *from, const rp_symbol_use *reference) {
    return reference->target ? from - from->index + reference->target
                             : rp_map_get(&state->exports, key_of(reference->name));
}

// Whether this is how RP_BEHAVIOUR or RP_GAME hands over a hook that cannot write the world.
static bool is_read_only_hook(const rp_piece *from, const rp_symbol_use *reference) {
    if (is_named(from->name, "_untyped_hooks_")) {
        // Unoptimised, it also compares each hook itself with null. Only the wrappers get called.
        return is_named(reference->name, "_frame_") ||
               (reference->name && !is_named(reference->name, "_"));
    }
    if (from->kind == RP_PIECE_CODE) {
        return false;
    }
    if (from->name && strcmp(from->name, "the_game_") == 0) {
        return reference->offset == offsetof(rp_game, frame) ||
               reference->offset == offsetof(rp_game, on_world_attach) ||
               reference->offset == offsetof(rp_game, on_world_detach) ||
               reference->offset == offsetof(rp_game, terminate);
    }
    return is_named(from->name, "_hooks_") && reference->offset == offsetof(rp_hooks, frame);
}

// Gives `level` to `start` and to all that it leads to, stopping at marks.
static void spread(const checking *state, node *start, reach level) {
    if (!start || start->reach >= level) {
        return;
    }
    start->reach = level;
    start->next = NULL;
    for (node *waiting = start; waiting;) {
        node *from = waiting;
        waiting = from->next;
        for (size_t i = 0; i < from->piece->reference_count; i++) {
            const rp_symbol_use *reference = &from->piece->references[i];
            node *to = target_of(state, from, reference);
            if (to && to->reach < level && to->piece->mark == RP_MARK_NONE &&
                !is_read_only_hook(from->piece, reference)) {
                to->reach = level;
                to->next = waiting;
                waiting = to;
            }
        }
    }
}

static void find_simulation_code(const checking *state) {
    node *end = state->nodes + state->node_count;
    for (node *each = state->nodes; each < end; each++) {
        const rp_piece *piece = each->piece;
        if (piece->mark != RP_MARK_NONE) {
            spread(state, each, REACHED_BY_EXEMPT);
        }
        for (size_t i = 0; i < piece->reference_count; i++) {
            if (is_read_only_hook(piece, &piece->references[i])) {
                spread(state, target_of(state, each, &piece->references[i]), REACHED_BY_EXEMPT);
            }
        }
    }
    for (node *each = state->nodes; each < end; each++) {
        const rp_piece *piece = each->piece;
        bool is_root = piece->kind == RP_PIECE_ENTRIES ||
                       (piece->name && (piece->is_global || each->reach == UNREACHED));
        if (is_root && piece->mark == RP_MARK_NONE && piece->kind != RP_PIECE_IGNORED) {
            spread(state, each, REACHED_BY_SIMULATION);
        }
    }
}

RP_PRINTF(3, 4)
static void add_finding(checking *state, rp_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = rp_arena_format_list(&state->arena, format, arguments);
    va_end(arguments);
    place = place.file ? place : rp_place_of_file(state->project);
    place.column = place.line ? RP_MAX(place.column, 1u) : 0;
    state->is_out_of_memory |= !text || !RP_ARRAY_PUSH(&state->services->allocator,
                                                       &state->findings, (finding){place, text});
}

// Adds a finding that starts with who uses `what`, in the source's words and not the macros'.
static void add_use(checking *state, const node *user, uint64_t offset, const char *what,
                    const char *reason) {
    bool is_code = user->piece->kind == RP_PIECE_CODE;
    rp_source source = is_code ? rp_object_file_find_code(user->file, user->index, offset)
                               : rp_object_file_find_variable(user->file, user->index);
    const char *name = is_code ? source.function : source.variable;
    name = name ? name : user->piece->name ? user->piece->name : "a constant";
    int length = (int)strlen(name);
    if (is_named(name, "_body_")) {
        length -= (int)strlen("_body_");
    } else if (is_named(name, "_")) {
        // A hook's wrapper and its table both lead here, and make one finding.
        name = "a simulation hook";
        length = (int)strlen(name);
        source.place.column = 0;
    }
    add_finding(state, source.place, "%.*s uses %s, %s", length, name, what, reason);
}

static void check_variable(checking *state, const node *variable) {
    rp_source source = rp_object_file_find_variable(variable->file, variable->index);
    const char *name = source.variable ? source.variable : variable->piece->name;
    // Of a function that it inlined, clang keeps the name only in the symbol, `function.name`.
    const char *dot = strchr(variable->piece->name, '.');
    if (!source.function && dot && strcmp(dot + 1, name) == 0) {
        source.function = rp_arena_text(&state->arena, variable->piece->name,
                                        (size_t)(dot - variable->piece->name));
    }
    add_finding(state, source.place,
                "%s%s%s is a %s variable, which a rewind, a save and a reload would all miss; keep "
                "it in a component or a resource (RP_RESOURCE), make it const if it never "
                "changes%s, or mark it RP_PRESENTATION_DATA",
                name, source.function ? " in " : "", source.function ? source.function : "",
                variable->piece->kind == RP_PIECE_THREAD_LOCAL ? "thread-local"
                : variable->piece->is_global                   ? "mutable global"
                                                               : "mutable static",
                variable->piece->reference_count ? " (for pointers, `const char *const`)" : "");
}

static void check_import(checking *state, const node *user, const rp_symbol_use *reference) {
    uint64_t key = key_of(reference->name);
    rp_objection objection;
    if (rp_map_get(&state->pure_imports, key)) {
        return;
    }
    if (rp_import_is_pure(reference->name, &objection)) {
        state->is_out_of_memory |=
            !rp_map_put(&state->services->allocator, &state->pure_imports, key, state);
    } else {
        add_use(state, user, reference->offset, objection.name, objection.reason);
    }
}

static void check_references(checking *state, node *user) {
    for (size_t i = 0; i < user->piece->reference_count; i++) {
        const rp_symbol_use *reference = &user->piece->references[i];
        const node *target = target_of(state, user, reference);
        if (is_read_only_hook(user->piece, reference)) {
            continue;
        }
        if (!target) {
            check_import(state, user, reference);
        } else if (target->piece->mark == RP_MARK_PRESENTATION) {
            add_use(state, user, reference->offset, reference->name ? reference->name : "something",
                    "which is marked as only for presentation; use it from a frame hook or a "
                    "function marked RP_PRESENTATION, or take its mark off");
        }
    }
}

// Any bytes may look like an instruction. They are one if a line of source starts there, or only
// the loading of its operands lies between.
static void check_instructions(checking *state, const node *function) {
    const uint8_t *code = function->piece->code;
    size_t size = function->piece->size;
    for (size_t at = 0; at < size; at++) {
        rp_objection objection;
        if (code[at] != 0x0f || !rp_instruction_varies(code + at, size - at, &objection)) {
            continue;
        }
        size_t start = at;
        for (size_t step = 1; step; start -= step) {
            if (rp_object_file_find_code(function->file, function->index, start).starts_statement) {
                add_use(state, function, at, objection.name, objection.reason);
                break;
            }
            step = rp_instruction_setup_before(code + start, start);
        }
    }
}

static int compare_findings(const void *first, const void *second) {
    const finding *a = first;
    const finding *b = second;
    int order = strcmp(a->place.file, b->place.file);
    order = order ? order : RP_COMPARE(a->place.line, b->place.line);
    order = order ? order : RP_COMPARE(a->place.column, b->place.column);
    return order ? order : strcmp(a->text, b->text);
}

// Inlining, unrolling and headers all make copies of one mistake.
static rp_status report_findings(checking *state) {
    if (state->is_out_of_memory) {
        return rp_report_out_of_memory(state->services);
    }
    RP_ARRAY_SORT(&state->findings, compare_findings);
    for (size_t i = 0; i < state->findings.count; i++) {
        const finding *each = &state->findings.items[i];
        if (i == 0 || compare_findings(each - 1, each) != 0) {
            rp_report_error(state->services, RP_CODE_NOT_REPEATABLE, each->place, "%s", each->text);
        }
    }
    return state->findings.count ? RP_BAD_INPUT : RP_OK;
}

static bool make_nodes(checking *state, rp_object_file *files, size_t count) {
    for (size_t i = 0; i < count; i++) {
        state->node_count += files[i].piece_count;
    }
    state->nodes = rp_arena_zeroed(&state->arena, state->node_count + 1, sizeof(node));
    node *first = state->nodes;
    for (rp_object_file *file = files; first && file < files + count; file++) {
        for (uint32_t i = 0; i < file->piece_count; i++) {
            first[i] = (node){.file = file, .piece = &file->pieces[i], .index = i};
        }
        for (size_t i = 0; i < file->export_count; i++) {
            if (!rp_map_put(&state->services->allocator, &state->exports,
                            key_of(file->exports[i].name), first + file->exports[i].piece)) {
                return false;
            }
        }
        first += file->piece_count;
    }
    return state->nodes != NULL;
}

static rp_status check_files(checking *state, rp_object_file *files, size_t count) {
    if (!make_nodes(state, files, count)) {
        return rp_report_out_of_memory(state->services);
    }
    find_simulation_code(state);
    for (node *each = state->nodes; each < state->nodes + state->node_count; each++) {
        if (each->reach != REACHED_BY_SIMULATION) {
            continue;
        }
        rp_piece_kind kind = each->piece->kind;
        if (each->piece->name && (kind == RP_PIECE_VARIABLE || kind == RP_PIECE_THREAD_LOCAL)) {
            check_variable(state, each);
        }
        check_references(state, each);
        check_instructions(state, each);
    }
    return report_findings(state);
}

rp_status rp_purity_check(const rp_services *services, const char *project,
                          const char *const *objects, size_t count) {
    checking state = {
        .services = services, .project = project, .arena = {.allocator = &services->allocator}};
    rp_object_file *files = rp_arena_zeroed(&state.arena, count + 1, sizeof *files);
    rp_status status = files ? RP_OK : rp_report_out_of_memory(services);
    size_t opened = 0;
    for (; status == RP_OK && opened < count; opened++) {
        status = rp_object_file_open(services, &state.arena, objects[opened], &files[opened]);
    }
    status = status == RP_OK ? check_files(&state, files, count) : status;
    for (size_t i = 0; i < opened; i++) {
        rp_object_file_close(&files[i]);
    }
    RP_ARRAY_FREE(&services->allocator, &state.findings);
    rp_map_free(&services->allocator, &state.exports);
    rp_map_free(&services->allocator, &state.pure_imports);
    rp_arena_free(&state.arena);
    return status;
}
