// Switching actors on and off, by hand, by domain and by holding them.
#include "world/switches.h"

#include "reprise/domain.h"
#include "world/rosters.h"

#define role_FIELDS(F) F(enum, domain, RP_DOMAIN_BOTH, RP_CHOICES("Both", "Client", "Server"))
RP_STRUCT_(role);
static RP_COMPONENT_DEFINE(role, .name = "world.role", .storage = RP_STORAGE_RESOURCE,
                           .managed = true);

const rp_type rp_switched_type = {
    .name = "actor.switched", .storage = RP_STORAGE_ATTACHABLE, .managed = true};

rp_status rp_switches_init(rp_world *world) {
    RP_TRY(rp_world_register(world, &role_type));
    RP_TRY(rp_rosters_init(world));
    return rp_world_register(world, &rp_switched_type);
}

rp_domain rp_world_domain(const rp_world *world) {
    const role *side = RP_GET_RESOURCE(world, role);
    return side ? (rp_domain)side->domain : RP_DOMAIN_BOTH;
}

bool rp_world_runs_domain(const rp_world *world, rp_domain domain) {
    return domain == RP_DOMAIN_BOTH || rp_world_domain(world) == RP_DOMAIN_BOTH ||
           rp_world_domain(world) == domain;
}

static rp_status flip(rp_world *world, uint32_t index, bool inactive) {
    rp_type_info *marker = world->core.inactive;
    RP_TRY(rp_entity_change(world, index, marker, inactive ? marker->type.defaults : NULL));
    return world->sim ? rp_stored_attach(world, rp_entity_at(world, index), &rp_switched_type, NULL)
                      : RP_OK;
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

static rp_status check_domain(const rp_world *world, rp_domain domain) {
    if ((unsigned)domain <= RP_DOMAIN_SERVER) {
        return RP_OK;
    }
    rp_report_error(&world->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE, "%d is not a domain",
                    (int)domain);
    return RP_BAD_INPUT;
}

rp_status rp_actor_set_domain(rp_world *world, rp_entity actor, rp_domain domain) {
    RP_TRY(rp_actor_allow_change(world, actor, "have a domain"));
    RP_TRY(check_domain(world, domain));
    ((rp_actor *)rp_entity_edit(world, actor.index, world->core.actor))->domain = (int32_t)domain;
    return rp_switches_update(world, actor.index);
}

rp_status rp_world_set_domain(rp_world *world, rp_domain domain) {
    RP_TRY(rp_world_allow_between_ticks(world, "set the world's domain"));
    RP_TRY(check_domain(world, domain));
    ((role *)rp_managed_edit_resource(world, &role_type))->domain = (int32_t)domain;
    for (uint32_t index = 1; index < world->slots.count; index++) {
        const rp_actor *actor =
            rp_world_slots(world)[index] & RP_SLOT_DEAD ? NULL : rp_actor_of(world, index);
        if (actor && actor->domain != RP_DOMAIN_BOTH) {
            RP_TRY(rp_switches_update(world, index));
        }
    }
    return RP_OK;
}
