// The game object: hooks that belong to no actor, and so outlive every scene. It has no state of
// its own. What it keeps goes in resources.
//
//     static void rules_tick(rp_context *cx) {
//         RP_EDIT_RESOURCE(cx->world, Score)->survived += cx->dt;
//     }
//     RP_GAME(.tick = rules_tick);
#pragma once

#include "reprise/behaviour.h"

/// How ready a layer of layer.h is. Each stage includes those before it.
typedef enum rp_layer_stage {
    RP_LAYER_NONE,
    RP_LAYER_ENTITIES, ///< Its actors exist.
    RP_LAYER_ASSETS,   ///< Their assets are in memory, and their runtime geometry is built.
    RP_LAYER_GPU,      ///< It can be drawn with no wait.
    RP_LAYER_ALL,      ///< All its actors are in play.
} rp_layer_stage;

/// Each may be left out. In a context, `entity` is RP_THE_GAME.
typedef struct rp_game {
    /// Once in a run, on the empty world: the place to define archetypes and to set resources. The
    /// scene then adds to what it did, while a save or a recording replaces the world's state.
    void (*launch)(rp_world *world);
    /// When the world has been filled. As in a frame hook, only presentation state may change.
    void (*on_world_attach)(rp_world *world);

    /// Once in a game, in its first tick, after the scene's actors have started.
    void (*start)(rp_context *cx);
    /// Every tick, after late_update.
    void (*tick)(rp_context *cx);
    /// For messages to RP_THE_GAME and to RP_EVERYONE.
    void (*on_message)(rp_context *cx, const rp_message *message);
    /// After the game's code was reloaded, and the behaviours have had theirs.
    void (*on_reload)(rp_context *cx);
    /// For each picture, after the behaviours' frame hooks.
    void (*frame)(rp_frame_context *cx);

    /// When the run lets go of the world, and then when it ends. Neither may change the simulation.
    void (*on_world_detach)(rp_world *world);
    void (*terminate)(rp_world *world);

    // For what rp_layer_load brings, at the start of a tick. `key` lasts until the tick ends.

    /// The world is about to be replaced by the scene `key`, and is still whole.
    void (*on_scene_will_unload)(rp_context *cx, const char *key);
    /// All the actors of a scene that replaced the world, or of an additive one, have started.
    void (*on_scene_loaded)(rp_context *cx, const char *key);
    void (*on_layer_loaded)(rp_context *cx, const char *key);
    /// A gated layer is at its gate, or another has reached RP_LAYER_GPU.
    void (*on_layer_ready)(rp_context *cx, const char *key);
    /// A layer that was loaded is about to go, and is still whole.
    void (*on_layer_will_unload)(rp_context *cx, const char *key);
    /// A load of either kind has failed, and nothing of it is left.
    void (*on_layer_failed)(rp_context *cx, const char *key);
    /// For each stage that a layer of either kind reaches, in order.
    void (*on_layer_stage)(rp_context *cx, const char *key, rp_layer_stage stage);
} rp_game;

/// Declares the game object. A game has at most one.
#define RP_GAME(...) \
    static const rp_game the_game_ = {__VA_ARGS__}; \
    RP_REGISTER_(the_game_, RP_ENTRY_GAME)
