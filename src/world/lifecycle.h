// How the tick drives a world: who may change it when, and how behaviours learn that components
// came and went. For the sim layer.
#pragma once

#include "reprise/actor.h"
#include "reprise/commands.h"
#include "reprise/query.h"

struct rp_sim;

typedef enum rp_world_mode {
    RP_WORLD_OPEN,       ///< Changes take effect at once.
    RP_WORLD_STAGING,    ///< In hooks: structural changes are seen at once but stored later.
    RP_WORLD_PARALLEL,   ///< In systems: threads read the world and write their own rows.
    RP_WORLD_PRESENTING, ///< In frame hooks: only presentation state may change.
} rp_world_mode;

rp_world_mode rp_world_current_mode(const rp_world *world);

/// Enters a mode from RP_WORLD_OPEN.
void rp_world_enter(rp_world *world, rp_world_mode mode);

/// Returns to RP_WORLD_OPEN, storing what was staged. Fails if anything has since the tick began.
rp_status rp_world_leave(rp_world *world);

/// Checkpoints, hashes and saves are refused between these two.
rp_status rp_world_begin_tick(rp_world *world);
rp_status rp_world_end_tick(rp_world *world);

/// Reports and refuses `action` inside a tick or a hook.
rp_status rp_world_allow_between_ticks(const rp_world *world, const char *action);

/// Reports and refuses `action` in a frame hook or a system.
rp_status rp_world_allow_simulating(const rp_world *world, const char *action);

/// Points to a number that is 0 while nothing is staged.
const size_t *rp_world_staged_count(const rp_world *world);

/// Whether the entity is alive and has nothing staged.
bool rp_entity_is_settled(const rp_world *world, rp_entity entity);

/// The entity's value of `type` to change, if it is stored, the entity is alive and active, and no
/// staged change says otherwise. Else null.
void *rp_component_edit_in_play(rp_world *world, rp_entity entity, const rp_type *type);

/// The uid of an actor that is alive or dying. Otherwise 0.
uint64_t rp_entity_uid(const rp_world *world, rp_entity entity);

/// How many ancestors a living actor has.
uint32_t rp_actor_depth(const rp_world *world, rp_entity actor);

/// Whether an actor of this domain may be active here.
bool rp_world_runs_domain(const rp_world *world, rp_domain domain);

/// Whether the entity is alive and not an inactive actor.
bool rp_entity_is_in_play(const rp_world *world, rp_entity entity);

// Arrivals and departures.

/// Saves store these numbers.
typedef enum rp_newcomer_stage {
    RP_NEEDS_AWAKE,
    RP_NEEDS_ENABLE,
    RP_NEEDS_START,
    RP_NEEDS_ENABLE_AGAIN, ///< It has started, and was disabled since.
    RP_STARTED,
    RP_IS_HELD, ///< It has had no awake, and gets no hook until its actor is released.
} rp_newcomer_stage;

static inline bool rp_stage_needs_enable(uint8_t stage) {
    return stage == RP_NEEDS_ENABLE || stage == RP_NEEDS_ENABLE_AGAIN;
}

/// Managed, attachable types that the world keeps for an observed type.
typedef struct rp_observation {
    /// One byte, an rp_newcomer_stage, attached whenever the observed type is added.
    const rp_type *newcomers;
    /// The same byte, for a value that is awake and disabled, where no tick need look at it. It
    /// stays with a removed value.
    const rp_type *resting;
    /// The observed value, attached when one that is past RP_NEEDS_AWAKE is removed.
    const rp_type *removed;
} rp_observation;

rp_status rp_world_observe(rp_world *world, const rp_type *type, rp_observation *observation);

/// Makes another such type, with the fields of `layout`. It is named as `type` with a suffix, and
/// follows it through renaming.
rp_status rp_world_add_companion(rp_world *world, const rp_type *type, const char *suffix,
                                 const rp_type *layout, const rp_type **companion);

/// Attached to each actor that has become active or inactive. The tick takes it off again.
extern const rp_type rp_switched_type;

/// The same for each actor that was held and no longer is, whether or not it is active now.
extern const rp_type rp_released_type;

/// All that is stored of an attachable type, dying entities included.
typedef struct rp_attachments {
    const rp_entity *entities;
    const void *values;
    size_t count;
} rp_attachments;

rp_attachments rp_stored_attachments(const rp_world *world, const rp_type *type);

/// The number of the table of a living or dying entity. 0 if it has none, or has staged changes. It
/// is incidental, so it may be a key of a cache and nothing else.
uint32_t rp_entity_settled_table(const rp_world *world, rp_entity entity);

/// Whether that table's entities have the type, or could have it attached.
bool rp_table_may_have(const rp_world *world, uint32_t table, const rp_type *type);

/// The stored value of any type, whatever is staged and even if the entity is dying. Or null.
void *rp_stored_edit(rp_world *world, rp_entity entity, const rp_type *type);
const void *rp_stored_get(const rp_world *world, rp_entity entity, const rp_type *type);
bool rp_stored_has(const rp_world *world, rp_entity entity, const rp_type *type);

/// Sets a managed, attachable value at once, whatever the mode. A null value means the defaults.
/// Pointers to the type's other values become invalid.
rp_status rp_stored_attach(rp_world *world, rp_entity entity, const rp_type *type,
                           const void *value);

/// Removes one at once, even from a dying entity. The last takes its place.
void rp_stored_detach(rp_world *world, rp_entity entity, const rp_type *type);

/// Gives the world the simulation that ticks it. From now on, despawned actors and entities with
/// observed types stay stored, as dying, until rp_world_purge.
void rp_world_set_sim(rp_world *world, struct rp_sim *sim);

/// Null for a world with no tick.
struct rp_sim *rp_world_sim(const rp_world *world);

/// The dying, children before their parents. Despawning moves the array.
const rp_entity *rp_world_dying(const rp_world *world, size_t *count);

/// Whether the public functions read dying entities.
void rp_world_resolve_dying(rp_world *world, bool resolve);

/// Frees the first `count` of the dying.
rp_status rp_world_purge(rp_world *world, size_t count);

static inline bool rp_access_writes(rp_access access) {
    return access == RP_ACCESS_WRITE || access == RP_ACCESS_OPTIONAL_WRITE;
}

// Queries in pieces. A source is a table, or the sparse set or the resources that drive a query.

uint32_t rp_query_source_count(const rp_query *query);
uint32_t rp_query_source_rows(const rp_query *query, uint32_t source);
rp_iterator rp_query_iterate_rows(rp_query *query, uint32_t source, uint32_t first, uint32_t count);

// One list of commands in pieces, each with its own provisional handles.

typedef struct rp_commands_piece {
    rp_commands *commands;
    size_t begin, end;
    uint32_t tag;
} rp_commands_piece;

/// Game code can see `tag` in provisional handles, so it must follow from the world's state.
rp_commands_piece rp_commands_begin_piece(rp_commands *commands, uint32_t tag);
void rp_commands_end_piece(rp_commands_piece *piece);
rp_status rp_commands_apply_piece(rp_commands_piece piece);
void rp_commands_clear(rp_commands *commands);

/// A command that a later layer carries out. Provisional handles in its arguments are resolved.
typedef void rp_deferred_call(rp_world *world, rp_entity from, rp_entity to,
                              rp_component_value value);
void rp_commands_defer(rp_commands *commands, rp_deferred_call *call, rp_entity from, rp_entity to,
                       rp_component_value value);
