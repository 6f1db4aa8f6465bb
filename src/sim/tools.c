// Tools: keeping their declarations, and running one so that a failure leaves no trace.
#include "base/arena.h"
#include "base/hash.h"
#include "base/text.h"
#include "reprise/checkpoint.h"
#include "reprise/profiler.h"
#include "reprise/tool.h"
#include "sim/hooks.h"
#include "world/field.h"

#include <stdio.h>

#define EXTENSION_NAME "tools"

// One row from the first call before a tick until that tick, and otherwise none. It is in the world
// so that a checkpoint or a save between two calls keeps their random streams apart.
#define tool_calls_FIELDS(F) F(u64, count, 0)
RP_STRUCT_(tool_calls);
static RP_TYPE_(tool_calls, .name = "sim.tool_calls", .storage = RP_STORAGE_ROWS, .managed = true);

typedef struct kept_tool {
    rp_tool tool; ///< First, so that the simulation's description leads back here.
    rp_unit unit;
} kept_tool;

typedef struct toolbox {
    rp_sim *sim;
    RP_ARRAY(const rp_tool *) tools; ///< By name.
    rp_arena arena;
    char reason[512]; ///< Why the running tool fails.
} toolbox;

static toolbox *toolbox_of(const rp_world *world) {
    return rp_sim_find_extension(world, EXTENSION_NAME);
}

const rp_tool *rp_sim_tool_at(rp_sim *sim, size_t index) {
    const toolbox *box = toolbox_of(sim->world);
    return index < box->tools.count ? box->tools.items[index] : NULL;
}

// Where a tool of this name is, or would go.
static size_t position_of(const toolbox *box, const char *name) {
    size_t low = 0;
    for (size_t high = box->tools.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(box->tools.items[middle]->name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const rp_tool *rp_sim_find_tool(rp_sim *sim, const char *name) {
    const rp_tool *tool =
        name ? rp_sim_tool_at(sim, position_of(toolbox_of(sim->world), name)) : NULL;
    return tool && strcmp(tool->name, name) == 0 ? tool : NULL;
}

static const char *problem_with_argument(const rp_tool *tool, const rp_field *field) {
    if (!field->name || (unsigned)field->kind >= RP_KIND_COUNT ||
        (unsigned)field->shape > RP_SHAPE_LIST ||
        (field->shape == RP_SHAPE_ARRAY &&
         (field->length == 0 || field->length > RP_MAX_TYPE_SIZE))) {
        return "has an argument with no name, or of an unknown kind or length";
    }
    if (field->kind == RP_KIND_ENUM && rp_field_choice_count(field) == 0) {
        return "has an enum that needs RP_CHOICES(...) after its default";
    }
    if (field->range.min > field->range.max) {
        return "has a range that ends below its start";
    }
    for (const rp_field *earlier = tool->arguments; earlier < field; earlier++) {
        if (strcmp(earlier->name, field->name) == 0) {
            return "has two arguments of one name";
        }
    }
    bool is_string = field->kind == RP_KIND_STRING && field->shape == RP_SHAPE_SINGLE;
    return rp_names_contain(tool->json, field->name) && !is_string
               ? "lists an argument in .json that is not a string"
               : NULL;
}

static bool are_arguments(const rp_tool *tool, const char *names) {
    const char *rest = names;
    size_t unmatched = 0;
    for (size_t length; rp_names_next(&rest, &length);) {
        unmatched++;
    }
    for (uint32_t i = 0; i < tool->argument_count; i++) {
        unmatched -= rp_names_contain(names, tool->arguments[i].name);
    }
    return unmatched == 0;
}

static const char *problem_with_tool(rp_sim *sim, const rp_tool *tool) {
    if (!tool->name || !tool->name[0] || !tool->run || tool->argument_count > RP_MAX_FIELDS ||
        (tool->argument_count && !tool->arguments)) {
        return "needs a name, a function and at most 1024 arguments";
    }
    if (rp_sim_find_tool(sim, tool->name)) {
        return "is declared twice";
    }
    for (uint32_t i = 0; i < tool->argument_count; i++) {
        const char *problem = problem_with_argument(tool, &tool->arguments[i]);
        if (problem) {
            return problem;
        }
    }
    return are_arguments(tool, tool->required) && are_arguments(tool, tool->json)
               ? NULL
               : "lists a name in .required or .json that is not one of its arguments";
}

static rp_status refuse(const rp_sim *sim, const rp_tool *tool, const char *problem) {
    rp_report_error(&sim->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE, "tool %s %s",
                    tool->name ? tool->name : "with no name", problem);
    return RP_BAD_INPUT;
}

rp_status rp_sim_add_tool(rp_sim *sim, const rp_tool *tool) {
    RP_TRY(rp_world_allow_between_ticks(sim->world, "add a tool"));
    const char *problem = problem_with_tool(sim, tool);
    if (problem) {
        return refuse(sim, tool, problem);
    }
    toolbox *box = toolbox_of(sim->world);
    kept_tool kept = {*tool, rp_unit_make(sim, RP_UNIT_TOOL, tool->name)};
    rp_tool *copy = rp_arena_copy(&box->arena, &kept, sizeof kept);
    rp_field *fields =
        rp_arena_copy(&box->arena, tool->arguments, tool->argument_count * sizeof *fields);
    if (!copy || !fields ||
        !RP_ARRAY_RESERVE(&sim->services.allocator, &box->tools, box->tools.count + 1)) {
        return rp_report_out_of_memory(&sim->services);
    }
    uint64_t size = rp_fields_lay_out(fields, tool->argument_count);
    if (size > RP_MAX_TYPE_SIZE) {
        return refuse(sim, tool, "has more than 1 MiB of arguments; use a list");
    }
    copy->arguments = fields;
    copy->size = (uint32_t)size;
    size_t position = position_of(box, tool->name);
    RP_ARRAY_INSERT(&box->tools, position, copy);
    return RP_OK;
}

// Texts are stored afresh for each call, since the world reclaims what no component refers to.
rp_status rp_sim_tool_defaults(rp_sim *sim, const rp_tool *tool, void *arguments) {
    if (tool->size) {
        memset(arguments, 0, tool->size);
    }
    for (uint32_t i = 0; i < tool->argument_count; i++) {
        RP_TRY(rp_field_write_default(sim->world, &tool->arguments[i], arguments));
    }
    return RP_OK;
}

rp_status rp_tool_fail(rp_context *cx, const char *format, ...) {
    toolbox *box = toolbox_of(cx->world);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(box->reason, sizeof box->reason, format, arguments);
    va_end(arguments);
    return RP_REFUSED;
}

typedef struct tool_run {
    const rp_tool *tool;
    const void *arguments;
    rp_status status;
    bool faulted;
    rp_fault_cause cause;
} tool_run;

static const rp_unit *unit_of(const rp_tool *tool) {
    return &((const kept_tool *)tool)->unit;
}

static void call_tool(rp_call *call, void *data) {
    tool_run *run = data;
    run->status = run->tool->run(&call->cx, run->arguments, run->tool->user);
}

static rp_status run_in_tick(rp_sim *sim, tool_run *run) {
    rp_world *world = sim->world;
    // As in a tick, whether anyone updated transforms before must make no difference.
    RP_TRY(rp_world_update_transforms(world));
    RP_TRY(rp_rows_resize(world, &tool_calls_type, 1));
    uint64_t number = ((tool_calls *)rp_rows_edit(world, &tool_calls_type, 0, 1))->count++;
    rp_sim_read_clock(sim);
    rp_call call = rp_call_begin(sim, unit_of(run->tool), RP_HOOK_TOOL);
    call.key = rp_hash_pair(call.key, number);
    rp_world_enter(world, RP_WORLD_STAGING);
    run->faulted = !rp_call_try(&call, call_tool, run, &run->cause);
    rp_status stored = rp_world_leave(world);
    RP_TRY(run->faulted ? RP_REFUSED : run->status);
    RP_TRY(stored);
    return rp_world_update_transforms(world);
}

static const char *reason_for(const toolbox *box, rp_status status) {
    return box->reason[0]               ? box->reason
           : status == RP_OUT_OF_MEMORY ? "out of memory"
           : status == RP_DEAD_HANDLE
               ? "an entity is null or has been despawned"
               : "it gave no reason; return rp_tool_fail(cx, ...) to give one";
}

static rp_status run_or_roll_back(rp_sim *sim, const rp_tool *tool, const void *arguments,
                                  rp_place place) {
    RP_ZONE(sim->services.profiler, tool->name);
    toolbox *box = toolbox_of(sim->world);
    if (rp_unit_is_disabled(sim, unit_of(tool))) {
        rp_report_error(&sim->services, RP_CODE_TOOL_FAILED, place,
                        "tool \"%s\" has faulted, and is disabled until the next reload",
                        tool->name);
        return RP_REFUSED;
    }
    rp_checkpoint *before = rp_world_checkpoint(sim->world);
    if (!before) {
        return RP_OUT_OF_MEMORY;
    }
    box->reason[0] = '\0';
    rp_world_begin_tick(sim->world);
    tool_run run = {.tool = tool, .arguments = arguments};
    rp_status status = run_in_tick(sim, &run);
    rp_status failure = rp_world_end_tick(sim->world);
    status = failure == RP_OK ? status : failure;
    if (status != RP_OK) {
        rp_world_restore(sim->world, before);
    }
    if (run.faulted) {
        rp_unit_fail(sim, unit_of(tool), "", (rp_entity){0}, &run.cause);
    } else if (status != RP_OK) {
        rp_report_error(&sim->services, RP_CODE_TOOL_FAILED, place,
                        "tool \"%s\" failed, and changed nothing: %s", tool->name,
                        reason_for(box, status));
    }
    rp_checkpoint_destroy(before);
    return status;
}

static rp_status report_unknown(rp_sim *sim, const char *name, rp_place place) {
    rp_suggestion suggestion = {.word = name ? name : ""};
    const rp_tool *tool;
    for (size_t i = 0; (tool = rp_sim_tool_at(sim, i)); i++) {
        rp_suggestion_offer(&suggestion, tool->name);
    }
    rp_report_error(&sim->services, RP_CODE_UNKNOWN_TOOL, place, "there is no tool \"%.200s\"%s",
                    suggestion.word,
                    suggestion.best ? rp_suggestion_hint(&suggestion) : "; RP_TOOL declares one");
    return RP_BAD_INPUT;
}

rp_status rp_sim_call_tool(rp_sim *sim, const char *name, const void *arguments, rp_place place) {
    RP_TRY(rp_world_allow_between_ticks(sim->world, "call a tool"));
    const rp_tool *tool = rp_sim_find_tool(sim, name);
    if (!tool) {
        return report_unknown(sim, name, place);
    }
    if (arguments) {
        return run_or_roll_back(sim, tool, arguments, place);
    }
    void *defaults = rp_allocate(&sim->services.allocator, tool->size);
    rp_status status = defaults ? rp_sim_tool_defaults(sim, tool, defaults)
                                : rp_report_out_of_memory(&sim->services);
    status = status == RP_OK ? run_or_roll_back(sim, tool, defaults, place) : status;
    rp_free(&sim->services.allocator, defaults);
    return status;
}

static rp_status forget_calls(void *user, float dt) {
    (void)dt;
    rp_world *world = ((toolbox *)user)->sim->world;
    size_t count;
    rp_rows_get(world, &tool_calls_type, &count);
    return count ? rp_rows_resize(world, &tool_calls_type, 0) : RP_OK;
}

static rp_status declare(void *user, const void *declaration, const char *module) {
    (void)module;
    return rp_sim_add_tool(((toolbox *)user)->sim, declaration);
}

static void destroy(void *user) {
    toolbox *box = user;
    const rp_allocator *allocator = &box->sim->services.allocator;
    RP_ARRAY_FREE(allocator, &box->tools);
    rp_arena_free(&box->arena);
    rp_free(allocator, box);
}

rp_status rp_tools_install(rp_sim *sim) {
    RP_TRY(rp_world_register(sim->world, &tool_calls_type));
    toolbox *box = RP_NEW(&sim->services.allocator, toolbox);
    if (!box) {
        return rp_report_out_of_memory(&sim->services);
    }
    box->sim = sim;
    box->arena.allocator = &sim->services.allocator;
    return rp_sim_extend(sim, (rp_sim_extension){.name = EXTENSION_NAME,
                                                 .phase = RP_PHASE_SWARMS,
                                                 .step = forget_calls,
                                                 .declare = declare,
                                                 .declares = RP_ENTRY_TOOL,
                                                 .destroy = destroy,
                                                 .user = box});
}
