// Animation's place in the tick.
#include "anim/player.h"

#include "base/report.h"
#include "sim/engine.h"
#include "world/engine.h"
#include "world/lifecycle.h"

RP_COMPONENT_DEFINE(rp_animation, .name = "animation", .doc = "Animates the actor's model");

typedef struct animation_module {
    rp_rigs rigs; ///< First, for rp_rigs_of.
    rp_world *world;
    rp_query *animated;
} animation_module;

rp_rigs *rp_rigs_of(const rp_world *world) {
    return rp_sim_find_extension(world, "animation");
}

// Takes the state off actors whose component was removed.
static void forget_removed(rp_world *world, const rp_type *type) {
    rp_attachments all = rp_stored_attachments(world, type);
    for (size_t i = all.count; i-- > 0;) {
        if (!rp_stored_has(world, all.entities[i], &rp_animation_type)) {
            rp_stored_detach(world, all.entities[i], type);
        }
    }
}

static rp_status animate(rp_world *world, rp_rig *rig, rp_entity actor, rp_animation *animation,
                         float dt) {
    if (!rig->model_id) {
        animation->root_move = animation->root_velocity = (rp_vec3){0};
        animation->root_turn = 0;
        return RP_OK;
    }
    rp_player player;
    rp_player_open(&player, rig, actor, animation);
    rp_player_follow(&player);
    rp_player_choose(&player, world);
    rp_player_advance(&player, world, dt);
    return rp_player_store(&player, world);
}

static rp_status step(void *user, float dt) {
    animation_module *module = user;
    rp_world *world = module->world;
    forget_removed(world, &rp_playback_type);
    forget_removed(world, &rp_parameters_type);
    rp_rig *rig = NULL;
    for (rp_iterator it = rp_query_iterate(module->animated); rp_iterator_next(&it);) {
        rp_animation *animations = it.columns[0];
        for (uint32_t i = 0; i < it.count; i++) {
            rig = rp_rigs_find(&module->rigs, it.entities[i], &animations[i], rig);
            RP_TRY(rig ? animate(world, rig, it.entities[i], &animations[i], dt)
                       : rp_world_fail(world));
        }
    }
    return rp_sockets_place(&module->rigs, world, false);
}

// So that the first hooks and the first step of physics see what a scene hung from joints in place.
static rp_status place_new_sockets(void *user, float dt) {
    (void)dt;
    animation_module *module = user;
    // Before the first tick, an editor may have given a parent another model.
    bool only_new = RP_GET_RESOURCE(module->world, rp_clock)->tick > 0;
    return rp_sockets_place(&module->rigs, module->world, only_new);
}

static void destroy(void *user) {
    animation_module *module = user;
    rp_rigs_free(&module->rigs);
    rp_free(&rp_world_services(module->world)->allocator, module);
}

rp_status rp_animation_install(rp_sim *sim) {
    rp_world *world = rp_sim_world(sim);
    const rp_services *services = rp_world_services(world);
    RP_TRY(rp_world_register(world, &rp_animation_type));
    RP_TRY(rp_world_register(world, &rp_playback_type));
    RP_TRY(rp_world_register(world, &rp_parameters_type));
    rp_query *animated = RP_QUERY(world, RP_WRITE(rp_animation));
    animation_module *module = animated ? RP_NEW(&services->allocator, animation_module) : NULL;
    if (!module) {
        return rp_report_out_of_memory(services);
    }
    *module = (animation_module){.rigs = {.world = world}, .world = world, .animated = animated};
    RP_TRY(rp_sim_extend(sim, (rp_sim_extension){.name = "animation",
                                                 .phase = RP_PHASE_ANIMATION,
                                                 .step = step,
                                                 .destroy = destroy,
                                                 .user = module}));
    return rp_sim_extend(sim, (rp_sim_extension){.name = "sockets",
                                                 .phase = RP_PHASE_BOUNDARY,
                                                 .step = place_new_sockets,
                                                 .user = module,
                                                 .is_previewed = true});
}
