// Tools: named functions with reflected arguments, for cheats, tests and editors to call between
// ticks. A call that fails is rolled back.
//
//     #define heal_ARGUMENTS(F) F(entity, target, {0}) F(f32, amount, 10, .range = {0, 100})
//     RP_TOOL(heal, .doc = "Gives an actor health", .required = "target") {
//         Health *health = RP_EDIT(cx->world, arguments->target, Health);
//         if (!health) {
//             return rp_tool_fail(cx, "the target has no health");
//         }
//         health->hp += arguments->amount;
//         return RP_OK;
//     }
//
// An argument is written as a component's field is. The list may be empty.
#pragma once

#include "reprise/behaviour.h"

typedef struct rp_sim rp_sim;

typedef struct rp_tool {
    const char *name;
    const rp_field *arguments;
    uint32_t argument_count;
    uint32_t size; ///< Of the arguments' struct. Filled in by the simulation, as their offsets are.
    /// Has the world as a hook does, with no entity. Anything but RP_OK undoes all that it did.
    /// `arguments` is laid out as a C struct of the fields.
    rp_status (*run)(rp_context *cx, const void *arguments, void *user);
    void *user;

    const char *doc;
    const char *required; ///< Arguments that a call must give, separated by commas.
    const char *json;     ///< String arguments that take any JSON value, and get it as text.
} rp_tool;

/// Says why the running tool fails, and gives the status for it to return.
RP_API rp_status rp_tool_fail(rp_context *cx, const char *format, ...) RP_PRINTF(2, 3);

/// Adds a tool, as a module of its own would. It is copied, with its fields, but their texts must
/// outlive the simulation.
RP_API rp_status rp_sim_add_tool(rp_sim *sim, const rp_tool *tool);

/// The simulation's description of a tool. Null if there is none.
RP_API const rp_tool *rp_sim_find_tool(rp_sim *sim, const char *name);

/// The tools, in order of name. Null past the last.
RP_API const rp_tool *rp_sim_tool_at(rp_sim *sim, size_t index);

/// Fills `tool->size` bytes with the defaults of the arguments, for a call before the next tick.
/// `tool` is the simulation's description.
RP_API rp_status rp_sim_tool_defaults(rp_sim *sim, const rp_tool *tool, void *arguments);

/// Runs a tool, between ticks. Null `arguments` means the defaults. If it fails, the world is as it
/// was, and the failure is reported at `place`, which may be all zero. Each call before one tick
/// has a random stream of its own. A game that a host runs is called through the host instead,
/// which checks the arguments and puts the call in the journal.
RP_API rp_status rp_sim_call_tool(rp_sim *sim, const char *name, const void *arguments,
                                  rp_place place);

// clang-format off
/// Declares `T_tool` and the struct `T_arguments` from `T_ARGUMENTS`; the function body follows.
/// Options after the name are members of rp_tool. The body has `cx` and `arguments`.
#define RP_TOOL(T, ...) \
    typedef struct T##_arguments { T##_ARGUMENTS(RP_MEMBER_) } T##_arguments; \
    static rp_status T##_body_(rp_context *cx, const T##_arguments *arguments); \
    static rp_status T##_run_(rp_context *cx, const void *arguments, void *user) { \
        (void)user; \
        return T##_body_(cx, arguments); \
    } \
    static const rp_tool T##_tool = { \
        .name = #T, \
        .arguments = (const rp_field[]){T##_ARGUMENTS(RP_FIELD_) {.name = NULL}}, \
        .argument_count = 0 T##_ARGUMENTS(RP_PLUS_ONE_), \
        .run = T##_run_, \
        __VA_ARGS__}; \
    RP_REGISTER_(T##_tool, RP_ENTRY_TOOL); \
    static rp_status T##_body_(rp_context *cx __attribute__((unused)), \
                               const T##_arguments *arguments __attribute__((unused)))
// clang-format on
