// A project: its configs and its code, from which any number of simulations can be made.
#pragma once

#include "assets/store.h"
#include "host/bindings.h"
#include "host/game_code.h"
#include "host/game_config.h"
#include "host/input_script.h"
#include "reprise/sim.h"
#include "scene/source.h"

typedef struct rp_project {
    rp_services services;
    rp_arena arena;
    const char *folder;          ///< As it was given. Null for a lone scene.
    const char *absolute_folder; ///< Likewise.
    const char *scene;           ///< The start-up scene's path. Null for the engine alone.
    const char *title;
    /// Of all that decides a tick besides the world and the engine: the sources of `code`, the
    /// scripts and their limits, the archetypes, the tags, the prefabs, the robots, and what a
    /// simulation can read of the models and graphs. 0 if there are none.
    uint64_t rules_hash;
    rp_game_config config;
    rp_bindings bindings;
    rp_game_code code;
    bool has_scripts;
    const rp_catalog *catalog; ///< As it was when the project was opened. Null if it has none.
    rp_assets *assets;
    struct rp_robot_shelf *robots;
    rp_scene_source scenes; ///< Where its layers are read from.
    bool is_packed;         ///< The folder is one of packs, whose files `services` has.
    struct rp_pack_files *pack_files;
} rp_project;

/// Opens a project folder, a folder of packs or a lone scene, building its code and cooking its
/// assets. A null path gives the engine alone. It reports the problems of all its configs before it
/// fails. Null on failure.
rp_project *rp_project_open(const rp_services *services, const char *path);

/// The same with code that is already loaded, so that nothing is built. Null `code` builds it.
rp_project *rp_project_open_with(const rp_services *services, const char *path,
                                 const rp_game_code *code);

/// The same with assets that are already cooked, unless `catalog` is null.
rp_project *rp_project_open_cooked(const rp_services *services, const char *path,
                                   const rp_game_code *code, const rp_catalog *catalog);

/// Call after destroying its simulations. Null is ignored.
void rp_project_close(rp_project *project);

/// The `rules_hash` of the project in a folder, with nothing built.
rp_status rp_project_hash_rules(const rp_services *services, const char *folder, uint64_t *hash);

/// Turns `hash` from that of some sources into the `rules_hash` of the folder with those for its
/// own, and with the assets of `catalog`, which may be null.
rp_status rp_project_hash_content(const rp_services *services, const char *folder,
                                  const rp_catalog *catalog, uint64_t *hash);

/// A simulation with the engine's modules and the project's code, tags, archetypes, prefabs and
/// resources, and no actors. With no `jobs` it starts no thread, not even to read layers. Null on
/// failure.
rp_sim *rp_project_make_sim(const rp_project *project, rp_jobs *jobs, uint64_t seed);

/// Loads a scene: a path as it is or from the project's folder, or null for the start-up scene.
/// The simulation then holds the packs that this scene needs, and no longer those of an earlier
/// one. Of a scene that the cook has split, only the base is loaded.
rp_status rp_project_load_scene(const rp_project *project, rp_world *world, const char *path);

/// The same, but always all of its text, so that every problem in it is reported.
rp_status rp_project_load_whole_scene(const rp_project *project, rp_world *world, const char *path);

/// As rp_project_load_scene, with nothing reported. Returns whether it has loaded.
bool rp_project_try_scene(const rp_project *project, rp_world *world, const char *path);

/// The file that rp_project_load_scene reads for `path`.
const char *rp_project_find_scene(const rp_project *project, rp_arena *arena, const char *path);

/// Whether a scene other than the one at `path` has replaced the world.
bool rp_project_has_left_scene(const rp_project *project, const rp_world *world, const char *path);

/// Brings the partition of a world that came from a save or from before a reload up to date. For a
/// reload, `path` is the scene that the run began with. With `is_edited`, all cells load again.
rp_status rp_project_renew_partition(const rp_project *project, rp_world *world, const char *path,
                                     bool is_edited);

/// Has layers read from this catalog from now on. It may be null.
void rp_project_take_scenes(rp_project *project, const rp_catalog *catalog);

/// Loads an input script, and warns of actions that the project does not have.
rp_status rp_project_load_input(const rp_project *project, const char *path,
                                rp_input_script *script);
