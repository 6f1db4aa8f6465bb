// Rosters. Each is two rings of roots, the held ones and the others, linked by entity index.
#include "world/rosters.h"

#include "world/switches.h"

// clang-format off
#define member_FIELDS(F) \
    F(u64, roster, 0) F(u32, previous, 0) F(u32, next, 0) F(bool, is_held, false)
#define ring_heads_FIELDS(F) \
    F(u64, roster, 0, .doc = "Rows are in order of this") \
    F(array(u32, 2), first, {0, 0}, .doc = "By whether they are held")
#define former_FIELDS(F) F(u64, roster, 0)
// clang-format on
RP_STRUCT_(former);
static RP_COMPONENT_DEFINE(former, .name = "actor.former_roster", .storage = RP_STORAGE_ATTACHABLE,
                           .managed = true);
RP_STRUCT_(member);
RP_STRUCT_(ring_heads);
static RP_COMPONENT_DEFINE(member, .name = "actor.roster", .storage = RP_STORAGE_ATTACHABLE,
                           .managed = true);
static RP_COMPONENT_DEFINE(ring_heads, .name = "world.rosters", .storage = RP_STORAGE_ROWS,
                           .managed = true);

const rp_type rp_released_type = {
    .name = "actor.released", .storage = RP_STORAGE_ATTACHABLE, .managed = true};

rp_status rp_rosters_init(rp_world *world) {
    RP_TRY(rp_world_register(world, &rp_released_type));
    RP_TRY(rp_world_register(world, &former_type));
    RP_TRY(rp_world_register(world, &ring_heads_type));
    return rp_type_require(world, &member_type, &world->core.member);
}

static bool has_members(const rp_world *world) {
    return world->core.member->store.count > 0;
}

static const member *member_of(const rp_world *world, uint32_t index) {
    return rp_entity_stored(world, index, world->core.member);
}

static member *edit_member(rp_world *world, uint32_t index) {
    return rp_entity_edit_stored(world, index, world->core.member);
}

// Null if the roster is empty. Either way `*row` is where it belongs.
static const ring_heads *find_heads(const rp_world *world, uint64_t roster, size_t *row) {
    size_t count;
    const ring_heads *all = rp_rows_get(world, &ring_heads_type, &count);
    *row = 0;
    for (size_t end = count; *row < end;) {
        size_t middle = (*row + end) / 2;
        if (all[middle].roster < roster) {
            *row = middle + 1;
        } else {
            end = middle;
        }
    }
    return *row < count && all[*row].roster == roster ? &all[*row] : NULL;
}

static void leave(rp_world *world, uint32_t index) {
    member self = *member_of(world, index);
    edit_member(world, self.previous)->next = self.next;
    edit_member(world, self.next)->previous = self.previous;
    rp_set_erase(world, world->core.member, index);
    size_t row;
    if (find_heads(world, self.roster, &row)->first[self.is_held] != index) {
        return;
    }
    ring_heads *heads = rp_rows_edit(world, &ring_heads_type, row, 1);
    heads->first[self.is_held] = self.next == index ? 0 : self.next;
    if (!heads->first[0] && !heads->first[1]) {
        rp_rows_remove(world, &ring_heads_type, row);
    }
}

static rp_status join(rp_world *world, uint32_t index, rp_standing standing) {
    if (!rp_set_reserve(world, world->core.member, index)) {
        return rp_world_fail(world);
    }
    size_t row;
    const ring_heads *heads = find_heads(world, standing.roster, &row);
    uint32_t first = heads ? heads->first[standing.is_held] : 0;
    if (!heads) {
        RP_TRY(rp_rows_insert(world, &ring_heads_type, row, &(ring_heads){standing.roster, {0}}));
    }
    member self = {standing.roster, index, index, standing.is_held};
    if (first) {
        self.previous = member_of(world, first)->previous;
        self.next = first;
        edit_member(world, self.previous)->next = index;
        edit_member(world, first)->previous = index;
    } else {
        ((ring_heads *)rp_rows_edit(world, &ring_heads_type, row, 1))->first[self.is_held] = index;
    }
    rp_set_insert(world, world->core.member, rp_entity_at(world, index), &self);
    return RP_OK;
}

static rp_standing standing_of(const rp_world *world, uint32_t index) {
    if (!has_members(world)) {
        return (rp_standing){0};
    }
    for (uint32_t parent; (parent = rp_parent_link_of(world, index)->parent);) {
        index = parent;
    }
    const member *root = member_of(world, index);
    return root ? (rp_standing){root->roster, .is_held = root->is_held} : (rp_standing){0};
}

static bool is_living_actor(const rp_world *world, rp_entity actor) {
    return rp_entity_is_alive(world, actor) && rp_actor_of(world, actor.index);
}

uint64_t rp_roster_of(const rp_world *world, rp_entity actor) {
    return is_living_actor(world, actor) ? standing_of(world, actor.index).roster : 0;
}

uint64_t rp_roster_of_free_root(const rp_world *world, rp_entity actor) {
    const member *root = member_of(world, actor.index);
    return root && !root->is_held ? root->roster : 0;
}

bool rp_root_is_held(const rp_world *world, uint32_t index) {
    const member *root = has_members(world) ? member_of(world, index) : NULL;
    return root && root->is_held;
}

static bool is_held(const rp_world *world, uint32_t index) {
    return has_members(world) && rp_entity_value(world, index, world->core.inactive) &&
           standing_of(world, index).is_held;
}

bool rp_actor_is_held(const rp_world *world, rp_entity actor) {
    return has_members(world) && is_living_actor(world, actor) && is_held(world, actor.index);
}

// Tells the tick whose awake is due. Only these kinds of actor can have a behaviour.
static rp_status mark_released(rp_world *world, uint32_t root) {
    for (uint32_t at = root; world->sim && at; at = rp_subtree_next(world, root, at, true)) {
        rp_slot slot = rp_world_slots(world)[at];
        if ((slot & RP_SLOT_ATTACHED) || world->tables.items[rp_slot_table(slot)]->is_observed) {
            RP_TRY(rp_stored_attach(world, rp_entity_at(world, at), &rp_released_type, NULL));
        }
    }
    return RP_OK;
}

rp_status rp_roster_enter(rp_world *world, rp_entity root, uint64_t roster, bool held) {
    assert(is_living_actor(world, root) && !rp_parent_link_of(world, root.index)->parent);
    bool was_held = rp_root_is_held(world, root.index);
    if (member_of(world, root.index)) {
        leave(world, root.index);
    }
    if (roster) {
        RP_TRY(join(world, root.index, (rp_standing){roster, .is_held = held}));
    }
    if (was_held && !(roster && held)) {
        RP_TRY(mark_released(world, root.index));
    }
    return rp_switches_update(world, root.index);
}

rp_entity rp_roster_first(const rp_world *world, uint64_t roster, bool held) {
    size_t row;
    const ring_heads *heads = find_heads(world, roster, &row);
    return rp_entity_at(world, heads ? heads->first[held] : 0);
}

rp_entity rp_roster_last(const rp_world *world, uint64_t roster, bool held) {
    uint32_t first = rp_roster_first(world, roster, held).index;
    return rp_entity_at(world, first ? member_of(world, first)->previous : 0);
}

uint32_t rp_actor_count_subtree(const rp_world *world, rp_entity actor) {
    uint32_t count = 0;
    for (uint32_t at = actor.index; at; at = rp_subtree_next(world, actor.index, at, true)) {
        count++;
    }
    return count;
}

const uint64_t *rp_roster_former(const rp_world *world, rp_entity actor) {
    const former *stored = rp_stored_get(world, actor, &former_type);
    return stored ? &stored->roster : NULL;
}

rp_status rp_roster_set_former(rp_world *world, rp_entity actor, uint64_t roster) {
    former *stored = rp_stored_edit(world, actor, &former_type);
    if (stored) {
        stored->roster = roster;
    }
    return stored ? RP_OK : rp_stored_attach(world, actor, &former_type, &(former){roster});
}

rp_standing rp_rosters_before_move(const rp_world *world, uint32_t index) {
    rp_standing standing = standing_of(world, index);
    standing.is_root = !rp_parent_link_of(world, index)->parent;
    return standing;
}

static rp_status become_root(rp_world *world, rp_entity actor, rp_standing before) {
    const uint64_t *roster = rp_roster_former(world, actor);
    if (!roster) {
        return before.roster ? join(world, actor.index, before) : RP_OK;
    }
    RP_TRY(*roster ? join(world, actor.index, (rp_standing){.roster = RP_ROSTER_PUT_DOWN}) : RP_OK);
    return before.is_held ? mark_released(world, actor.index) : RP_OK;
}

rp_status rp_rosters_after_move(rp_world *world, uint32_t index, rp_standing before) {
    rp_entity actor = rp_entity_at(world, index);
    if (!rp_parent_link_of(world, index)->parent) {
        return before.is_root ? RP_OK : become_root(world, actor, before);
    }
    if (member_of(world, index)) {
        leave(world, index);
    }
    rp_standing now = standing_of(world, index);
    // What is handed on, or picked up again at once, still comes from where it first did.
    bool is_news = rp_roster_former(world, actor)
                       ? before.is_root && before.roster != RP_ROSTER_PUT_DOWN
                       : now.roster != before.roster;
    RP_TRY(is_news ? rp_roster_set_former(world, actor, before.roster) : RP_OK);
    return before.is_held && !now.is_held ? mark_released(world, index) : RP_OK;
}

// A value that dies before its awake gets that then, unless its stage says that it was held.
static void withhold_hooks(rp_world *world, uint32_t index) {
    for (size_t i = 0; i < world->attachables.count; i++) {
        const rp_type_info *info = world->attachables.items[i];
        const uint8_t *stage = info->is_newcomers ? rp_entity_stored(world, index, info) : NULL;
        if (stage && *stage == RP_NEEDS_AWAKE) {
            *(uint8_t *)rp_entity_edit_stored(world, index, info) = RP_IS_HELD;
        }
    }
}

void rp_rosters_before_despawn(rp_world *world, uint32_t index) {
    if (is_held(world, index)) {
        for (uint32_t at = index; at; at = rp_subtree_next(world, index, at, true)) {
            withhold_hooks(world, at);
        }
    }
    if (has_members(world) && member_of(world, index)) {
        leave(world, index);
    }
}

static bool has_managed_column(const rp_table *table) {
    for (uint32_t i = 1; i < table->store.column_count; i++) {
        if (table->store.columns[i].type->type.managed) {
            return true;
        }
    }
    return false;
}

rp_status rp_roster_take_world(rp_world *world, uint64_t roster, const rp_type *spared) {
    for (uint32_t index = 1; index < world->slots.count; index++) {
        rp_slot slot = rp_world_slots(world)[index];
        const rp_table *table = world->tables.items[rp_slot_table(slot)];
        rp_entity entity = rp_entity_at(world, index);
        if ((slot & RP_SLOT_DEAD) || (table->is_actor && rp_parent_link_of(world, index)->parent)) {
            continue;
        }
        bool is_spared = rp_stored_has(world, entity, spared) && !rp_root_is_held(world, index);
        if (table->is_actor) {
            RP_TRY(rp_roster_enter(world, entity, is_spared ? 0 : roster, true));
        } else if (!is_spared && !has_managed_column(table)) {
            RP_TRY(rp_entity_despawn(world, entity));
        }
    }
    return RP_OK;
}

// Counts a ring's members. Since each must name the one before it, it can only lead to its start.
static bool ring_holds(const rp_world *world, uint32_t first, rp_standing standing, size_t *count) {
    uint32_t previous = 0;
    for (uint32_t at = first; at && (at != first || !previous);) {
        const member *self = member_of(world, at);
        if (!self || !self->next || !is_living_actor(world, rp_entity_at(world, at)) ||
            rp_parent_link_of(world, at)->parent || self->roster != standing.roster ||
            self->is_held != standing.is_held || (previous && self->previous != previous)) {
            return false;
        }
        ++*count;
        previous = at;
        at = self->next;
    }
    return !first || member_of(world, first)->previous == previous;
}

bool rp_rosters_hold(const rp_world *world) {
    size_t rows;
    size_t count = 0;
    const ring_heads *all = rp_rows_get(world, &ring_heads_type, &rows);
    for (size_t i = 0; i < rows; i++) {
        if (all[i].roster <= (i ? all[i - 1].roster : 0) ||
            !ring_holds(world, all[i].first[0], (rp_standing){all[i].roster, .is_held = false},
                        &count) ||
            !ring_holds(world, all[i].first[1], (rp_standing){all[i].roster, .is_held = true},
                        &count)) {
            return false;
        }
    }
    return count == world->core.member->store.count;
}
