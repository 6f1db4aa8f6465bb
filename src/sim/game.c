// The game object's hooks.
#include "base/hash.h"
#include "sim/hooks.h"

rp_status rp_sim_add_game(rp_sim *sim, const rp_game *game) {
    RP_TRY(rp_world_allow_between_ticks(sim->world, "add a game object"));
    if (sim->has_game) {
        rp_report_error(&sim->services, RP_CODE_BAD_DECLARATION, RP_NOWHERE,
                        "the game object is declared twice; keep one RP_GAME, in a .c file, or one "
                        "script with game = true, and move the other's fields and hooks into it");
        return RP_BAD_INPUT;
    }
    sim->game = *game;
    sim->game_unit = rp_unit_make(sim, RP_UNIT_GAME, "the game");
    sim->has_game = true;
    return RP_OK;
}

rp_call rp_game_call(const rp_sim *sim, rp_hook which) {
    rp_call call = rp_call_begin(sim, &sim->game_unit, which);
    call.cx.entity = RP_THE_GAME;
    return call;
}

typedef struct game_hook {
    void (*in_tick)(rp_context *cx);
    void (*outside)(rp_world *world);
} game_hook;

static void call_hook(rp_call *call, void *data) {
    const game_hook *hook = data;
    if (hook->in_tick) {
        hook->in_tick(&call->cx);
    } else {
        hook->outside(call->cx.world);
    }
}

static void run_outside(rp_sim *sim, rp_hook which, void (*hook)(rp_world *world)) {
    rp_sim_read_clock(sim);
    rp_call call = rp_game_call(sim, which);
    rp_call_guard(&call, call_hook, &(game_hook){.outside = hook});
}

rp_status rp_game_run(const rp_sim *sim, rp_hook which, void (*hook)(rp_context *cx)) {
    if (!hook) {
        return RP_OK;
    }
    rp_call call = rp_game_call(sim, which);
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    rp_call_guard(&call, call_hook, &(game_hook){.in_tick = hook});
    return rp_world_leave(sim->world);
}

typedef struct layer_news {
    void (*hook)(rp_context *cx, const char *key); // Null for on_layer_stage.
    const char *key;
    rp_layer_stage stage;
} layer_news;

static void call_layer_hook(rp_call *call, void *data) {
    const layer_news *news = data;
    if (news->hook) {
        news->hook(&call->cx, news->key);
    } else {
        call->sim->game.on_layer_stage(&call->cx, news->key, news->stage);
    }
}

rp_status rp_sim_tell_of_layer(const rp_sim *sim, rp_hook which, const char *key,
                               rp_layer_stage stage) {
    const rp_game *game = &sim->game;
    layer_news news = {which == RP_HOOK_ON_SCENE_WILL_UNLOAD   ? game->on_scene_will_unload
                       : which == RP_HOOK_ON_SCENE_LOADED      ? game->on_scene_loaded
                       : which == RP_HOOK_ON_LAYER_LOADED      ? game->on_layer_loaded
                       : which == RP_HOOK_ON_LAYER_READY       ? game->on_layer_ready
                       : which == RP_HOOK_ON_LAYER_WILL_UNLOAD ? game->on_layer_will_unload
                       : which == RP_HOOK_ON_LAYER_FAILED      ? game->on_layer_failed
                                                               : NULL,
                       key, stage};
    if (which == RP_HOOK_ON_LAYER_STAGE ? !game->on_layer_stage : !news.hook) {
        return RP_OK;
    }
    rp_call call = rp_game_call(sim, which);
    call.occasion = rp_hash_pair(rp_hash_text(key), stage);
    rp_world_enter(sim->world, RP_WORLD_STAGING);
    rp_call_guard(&call, call_layer_hook, &news);
    return rp_world_leave(sim->world);
}

rp_status rp_sim_launch(rp_sim *sim) {
    RP_TRY(rp_world_allow_between_ticks(sim->world, "launch"));
    if (!sim->is_launched) {
        sim->is_launched = true;
        if (sim->game.launch) {
            run_outside(sim, RP_HOOK_LAUNCH, sim->game.launch);
            rp_sim_end_outside_hooks(sim);
        }
    }
    return RP_OK;
}

// Whether these hooks run differs between a run and its replay, so they may leave no trace.
static void run_read_only(rp_sim *sim, rp_hook which, void (*hook)(rp_world *world)) {
    if (hook && rp_world_allow_between_ticks(sim->world, "call the game object") == RP_OK) {
        rp_world_enter(sim->world, RP_WORLD_PRESENTING);
        run_outside(sim, which, hook);
        rp_world_leave(sim->world);
        rp_sim_end_outside_hooks(sim);
    }
}

void rp_sim_attach(rp_sim *sim) {
    if (!sim->is_attached) {
        sim->is_attached = true;
        run_read_only(sim, RP_HOOK_ON_WORLD_ATTACH, sim->game.on_world_attach);
    }
}

void rp_sim_detach(rp_sim *sim) {
    if (sim->is_attached) {
        sim->is_attached = false;
        run_read_only(sim, RP_HOOK_ON_WORLD_DETACH, sim->game.on_world_detach);
    }
}

void rp_sim_terminate(rp_sim *sim) {
    rp_sim_detach(sim);
    if (sim->is_launched && !sim->is_terminated) {
        sim->is_terminated = true;
        run_read_only(sim, RP_HOOK_TERMINATE, sim->game.terminate);
    }
}
