// Checking a state that was read. A checksum shows only that the bytes are the ones written, and
// whoever wrote them may not have been this engine.
#include "world/state_check.h"

#include "base/blocks.h"
#include "world/rosters.h"

bool rp_slot_claim(rp_world *world, rp_entity entity, rp_slot slot) {
    if (entity.index == 0 || entity.index >= world->slots.count || entity.generation == 0 ||
        entity.generation > RP_LAST_GENERATION || rp_world_slots(world)[entity.index] != 0) {
        return false;
    }
    *rp_slot_edit(world, entity.index) = slot;
    return true;
}

static bool claim_unused(rp_world *world, const rp_store *handles) {
    for (uint32_t row = 0; row < handles->count; row++) {
        if (!rp_slot_claim(world, rp_store_entities(handles)[row], RP_SLOT_DEAD)) {
            return false;
        }
    }
    return true;
}

// Every slot is in exactly one place: a table, the free list or the retired list.
static bool handles_add_up(rp_world *world) {
    *rp_slot_edit(world, 0) = RP_SLOT_DEAD;
    if (!claim_unused(world, &world->core.free_handles->store) ||
        !claim_unused(world, &world->core.retired_handles->store)) {
        return false;
    }
    for (uint32_t index = 0; index < world->slots.count; index++) {
        if (rp_world_slots(world)[index] == 0) {
            return false;
        }
    }
    return true;
}

static bool is_actor(const rp_world *world, uint32_t index) {
    return index < world->slots.count &&
           world->tables.items[rp_slot_table(rp_world_slots(world)[index])]->is_actor;
}

static bool is_living_actor(const rp_world *world, uint32_t index) {
    return is_actor(world, index) && !(rp_world_slots(world)[index] & RP_SLOT_DEAD);
}

// RP_SLOT_STAGED marks those already listed. A dying actor's parent must be alive or come later,
// which rules out cycles and lets any leading part of the list be freed.
static bool dying_entry_holds(rp_world *world, rp_entity entity) {
    rp_slot slot = rp_slot_of(world, entity);
    if (!world->tables.items[rp_slot_table(slot)]->is_dying || (slot & RP_SLOT_STAGED)) {
        return false;
    }
    rp_parent_link link = {0};
    rp_child_links links = {0};
    if (is_actor(world, entity.index)) {
        link = *rp_parent_link_of(world, entity.index);
        links = *rp_child_links_of(world, entity.index);
    }
    *rp_slot_edit(world, entity.index) |= RP_SLOT_STAGED;
    return links.first_child < world->slots.count && links.next_sibling < world->slots.count &&
           (!link.parent || (is_actor(world, link.parent) &&
                             !(rp_world_slots(world)[link.parent] & RP_SLOT_STAGED)));
}

static bool dying_add_up(rp_world *world) {
    const rp_store *dying = &world->core.dying_handles->store;
    size_t stored = 0;
    for (size_t i = 0; i < world->tables.count; i++) {
        stored += world->tables.items[i]->is_dying ? world->tables.items[i]->store.count : 0;
    }
    bool holds = stored == dying->count;
    for (uint32_t row = 0; holds && row < dying->count; row++) {
        holds = dying_entry_holds(world, rp_store_entities(dying)[row]);
    }
    for (uint32_t row = 0; holds && row < dying->count; row++) {
        *rp_slot_edit(world, rp_store_entities(dying)[row].index) &= ~RP_SLOT_STAGED;
    }
    return holds;
}

// Checks one actor's list of children, and counts them. Since each must name the one before it,
// the list cannot loop except back to its start.
static bool children_hold(const rp_world *world, uint32_t parent, size_t *children) {
    uint32_t first = rp_child_links_of(world, parent)->first_child;
    uint64_t depth = (uint64_t)rp_parent_link_of(world, parent)->depth + 1;
    uint32_t previous = 0;
    for (uint32_t child = first; child; child = rp_child_links_of(world, child)->next_sibling) {
        if (!is_living_actor(world, child) || rp_parent_link_of(world, child)->parent != parent ||
            rp_parent_link_of(world, child)->depth != depth ||
            (previous &&
             (child == first || rp_child_links_of(world, child)->previous_sibling != previous))) {
            return false;
        }
        previous = child;
        ++*children;
    }
    return !first || rp_child_links_of(world, first)->previous_sibling == previous;
}

static bool hierarchy_holds(const rp_world *world) {
    size_t with_parent = 0;
    size_t listed = 0;
    for (uint32_t index = 1; index < world->slots.count; index++) {
        if (!is_living_actor(world, index)) {
            continue;
        }
        const rp_parent_link *link = rp_parent_link_of(world, index);
        with_parent += link->parent != 0;
        if ((!link->parent && (link->depth || rp_child_links_of(world, index)->next_sibling)) ||
            !children_hold(world, index, &listed)) {
            return false;
        }
    }
    return listed == with_parent;
}

static rp_status index_actors(rp_world *world, const char *path) {
    size_t count = 0;
    for (uint32_t index = 1; index < world->slots.count; index++) {
        count += is_living_actor(world, index);
    }
    rp_census *census = rp_census_edit(world);
    census->actors = census->absent = 0;
    RP_TRY(rp_actor_reserve(world, count));
    for (uint32_t index = 1; index < world->slots.count; index++) {
        if (!is_living_actor(world, index)) {
            continue;
        }
        const rp_actor *actor = rp_actor_of(world, index);
        if (actor->uid == 0 || rp_actor_index_of_uid(world, actor->uid) ||
            rp_actor_index_of_id(world, actor->id)) {
            return rp_report_damaged(&world->services, path, "two actors have one uid or id");
        }
        rp_actor_remember(world, index);
    }
    return RP_OK;
}

rp_status rp_state_complete(rp_world *world, const char *path) {
    const char *problem = !handles_add_up(world)    ? "its handles do not add up"
                          : !dying_add_up(world)    ? "its list of despawned entities is not valid"
                          : !hierarchy_holds(world) ? "its hierarchy is not a set of trees"
                          : !rp_rosters_hold(world) ? "its lists of layers' actors are not valid"
                                                    : NULL;
    return problem ? rp_report_damaged(&world->services, path, problem) : index_actors(world, path);
}
