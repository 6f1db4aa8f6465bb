// Switching actors on and off, by hand, by domain and by holding them.
#include "world/switches.h"

#include "reprise/domain.h"
#include "world/rosters.h"
#include "world/sides.h"

#define role_FIELDS(F) F(enum, domain, RP_DOMAIN_BOTH, RP_CHOICES("Both", "Client", "Server"))
RP_STRUCT_(role);
static RP_COMPONENT_DEFINE(role, .name = "world.role", .storage = RP_STORAGE_RESOURCE,
                           .managed = true);

// It is left out of the hash, so a game with no actor of a side has one hash, online and offline.
// Where it makes a difference, the hash sees that in the inactive markers.
#define sharing_FIELDS(F) F(bool, is_shared, false)
RP_STRUCT_(sharing);
static RP_COMPONENT_DEFINE(sharing, .name = "world.sharing", .storage = RP_STORAGE_RESOURCE,
                           .managed = true, .presentation = true);

const rp_type rp_switched_type = {
    .name = "actor.switched", .storage = RP_STORAGE_ATTACHABLE, .managed = true};

rp_status rp_switches_init(rp_world *world) {
    RP_TRY(rp_world_register(world, &role_type));
    RP_TRY(rp_world_register(world, &sharing_type));
    RP_TRY(rp_rosters_init(world));
    return rp_world_register(world, &rp_switched_type);
}

static bool is_shared(const rp_world *world) {
    const rp_column *values = rp_type_values(rp_type_lookup(world, &sharing_type));
    return ((const sharing *)rp_column_at(values, 0))->is_shared;
}

rp_domain rp_world_domain(const rp_world *world) {
    const role *side = RP_GET_RESOURCE(world, role);
    return is_shared(world) ? RP_DOMAIN_SHARED : side ? (rp_domain)side->domain : RP_DOMAIN_BOTH;
}

bool rp_world_runs_domain(const rp_world *world, rp_domain domain) {
    if (domain == RP_DOMAIN_BOTH) {
        return true;
    }
    rp_domain own = rp_world_domain(world);
    return own == RP_DOMAIN_SHARED ? rp_sides_include(world->awake_sides, domain)
                                   : own == RP_DOMAIN_BOTH || own == domain;
}

// Whether the actor or an ancestor is of a side, and with `only_dormant` of one that is not awake.
static bool hangs_from_side(const rp_world *world, rp_entity actor, bool only_dormant) {
    bool may = is_shared(world) && rp_entity_uid(world, actor) != 0;
    for (uint32_t at = may ? actor.index : 0; at; at = rp_parent_link_of(world, at)->parent) {
        rp_domain domain = (rp_domain)rp_actor_of(world, at)->domain;
        if (only_dormant ? !rp_world_runs_domain(world, domain) : domain != RP_DOMAIN_BOTH) {
            return true;
        }
    }
    return false;
}

bool rp_actor_is_of_side(const rp_world *world, rp_entity actor) {
    return hangs_from_side(world, actor, false);
}

bool rp_actor_is_dormant(const rp_world *world, rp_entity actor) {
    return hangs_from_side(world, actor, true);
}

static bool awaits_awake(const rp_world *world, uint32_t index) {
    for (size_t i = 0; i < world->types.count; i++) {
        const rp_type_info *resting = world->types.items[i]->resting;
        const uint8_t *stage = resting ? rp_entity_stored(world, index, resting) : NULL;
        if (stage && *stage == RP_IS_HELD) {
            return !rp_actor_is_held(world, rp_entity_at(world, index));
        }
    }
    return false;
}

static rp_status flip(rp_world *world, uint32_t index, bool inactive) {
    rp_type_info *marker = world->core.inactive;
    rp_entity actor = rp_entity_at(world, index);
    RP_TRY(rp_entity_change(world, index, marker, inactive ? marker->type.defaults : NULL));
    // It may have lain dormant, and then still waits for its awake.
    if (world->sim && !inactive && is_shared(world) && awaits_awake(world, index)) {
        RP_TRY(rp_stored_attach(world, actor, &rp_released_type, NULL));
    }
    return world->sim ? rp_stored_attach(world, actor, &rp_switched_type, NULL) : RP_OK;
}

rp_status rp_switches_update(rp_world *world, uint32_t root) {
    const rp_type_info *marker = world->core.inactive;
    for (uint32_t at = root; at;) {
        uint32_t parent = rp_parent_link_of(world, at)->parent;
        const rp_actor *actor = rp_actor_of(world, at);
        bool inactive =
            !actor->active || !rp_world_runs_domain(world, actor->domain) ||
            (parent ? rp_entity_value(world, parent, marker) != NULL : rp_root_is_held(world, at));
        bool changes = inactive != (rp_entity_value(world, at, marker) != NULL);
        if (changes) {
            RP_TRY(flip(world, at, inactive));
        }
        at = rp_subtree_next(world, root, at, changes);
    }
    return RP_OK;
}

rp_status rp_actor_set_active(rp_world *world, rp_entity actor, bool active) {
    RP_TRY(rp_actor_allow_change(world, actor, "be switched on or off"));
    if (rp_actor_of(world, actor.index)->active == active) {
        return RP_OK;
    }
    ((rp_actor *)rp_entity_edit(world, actor.index, world->core.actor))->active = active;
    return rp_switches_update(world, actor.index);
}

bool rp_actor_is_active(const rp_world *world, rp_entity actor) {
    return rp_entity_is_in_play(world, actor) && rp_actor_of(world, actor.index);
}

static rp_status check_domain(const rp_world *world, rp_domain domain, rp_domain last) {
    if ((unsigned)domain <= last) {
        return RP_OK;
    }
    rp_report_error(&world->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE, "%d is not a domain",
                    (int)domain);
    return RP_BAD_INPUT;
}

rp_status rp_actor_set_domain(rp_world *world, rp_entity actor, rp_domain domain) {
    RP_TRY(rp_actor_allow_change(world, actor, "have a domain"));
    RP_TRY(check_domain(world, domain, RP_DOMAIN_SERVER));
    ((rp_actor *)rp_entity_edit(world, actor.index, world->core.actor))->domain = (int32_t)domain;
    return rp_switches_update(world, actor.index);
}

rp_status rp_world_set_domain(rp_world *world, rp_domain domain) {
    RP_TRY(rp_world_allow_between_ticks(world, "set the world's domain"));
    RP_TRY(check_domain(world, domain, RP_DOMAIN_SHARED));
    bool shares = domain == RP_DOMAIN_SHARED;
    ((sharing *)rp_managed_edit_resource(world, &sharing_type))->is_shared = shares;
    ((role *)rp_managed_edit_resource(world, &role_type))->domain =
        (int32_t)(shares ? RP_DOMAIN_BOTH : domain);
    for (uint32_t index = 1; index < world->slots.count; index++) {
        const rp_actor *actor =
            rp_world_slots(world)[index] & RP_SLOT_DEAD ? NULL : rp_actor_of(world, index);
        if (actor && actor->domain != RP_DOMAIN_BOTH) {
            RP_TRY(rp_switches_update(world, index));
        }
    }
    return RP_OK;
}
