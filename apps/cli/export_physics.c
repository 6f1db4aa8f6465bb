// Finding out whether a game needs Jolt or MuJoCo, which a page has not.
#include "base/files.h"
#include "cli/export.h"
#include "host/host.h"
#include "reprise/prefab.h"
#include "reprise/query.h"
#include "world/engine.h"

enum {
    TRIAL_TICKS = 120
};

typedef struct search {
    const rp_services *services;
    const rp_project *project; ///< A quiet one: the check says what else is wrong.
    bool has_found;
} search;

static rp_entity find_holder(rp_world *world, const char *component) {
    rp_term terms[] = {{rp_world_find_type(world, component), RP_ACCESS_WITH},
                       RP_WITH(rp_inactive)};
    for (size_t count = 1; count <= RP_COUNT(terms); count++) {
        rp_iterator it = rp_query_iterate(rp_query_get(world, terms, count));
        if (rp_iterator_next(&it)) {
            return it.entities[0];
        }
    }
    return (rp_entity){0};
}

static void look_in(search *state, rp_world *world, const char *file, const char *when) {
    static const char *const needs[] = {"physics", "character", "robot"};
    for (size_t i = 0; i < RP_COUNT(needs) && !state->has_found; i++) {
        rp_entity holder = find_holder(world, needs[i]);
        char label[160];
        state->has_found = !rp_entity_is_null(holder);
        if (state->has_found) {
            rp_report_error(state->services, RP_CODE_NO_PHYSICS, rp_place_of_file(file),
                            "%s%s has the component \"%s\", and a page has no physics: no build of "
                            "Jolt or MuJoCo for WebAssembly can be linked with the engine; export "
                            "for linux, or do without bodies, characters and robots",
                            when, rp_entity_label(world, holder, label), needs[i]);
        }
    }
}

static void look_in_files(search *state, rp_world *world, rp_arena *arena) {
    const rp_project *project = state->project;
    rp_checkpoint *empty = rp_world_checkpoint(world);
    const char *folder = project->folder ? rp_path_join(arena, project->folder, "scenes") : NULL;
    rp_paths scenes = {0};
    if (folder) {
        rp_folder_find(&project->services, arena, folder, ".json", &scenes);
    }
    for (size_t i = 0; empty && i <= scenes.count; i++) {
        const char *scene = i ? scenes.items[i - 1] : project->scene;
        rp_project_load_whole_scene(project, world, scene);
        look_in(state, world, scene, "");
        rp_world_restore(world, empty);
    }
    const char *prefab;
    for (size_t i = 0; (prefab = rp_prefab_name_at(world, i)); i++) {
        rp_prefab_spawn(world, prefab, &(rp_actor_desc){0});
        look_in(state, world, rp_arena_format(arena, "%s/prefabs/%s.json", project->folder, prefab),
                "");
    }
    rp_checkpoint_destroy(empty);
}

// What code spawns is in no file.
static void look_in_play(search *state) {
    rp_host *host = rp_host_create(
        &(rp_host_desc){.project = state->project, .has_random_input = true, .ticks = TRIAL_TICKS});
    while (host && !state->has_found && !rp_host_has_ended(host)) {
        rp_host_step(host);
        look_in(state, rp_host_world(host), state->project->folder, "once the game runs, ");
    }
    rp_host_destroy(host);
}

rp_status cli_export_require_no_physics(const cli_exporting *export) {
    rp_services quiet = rp_services_quiet(export->services);
    rp_project *project = rp_project_open(&quiet, export->call->operands[0]);
    rp_sim *sim = project ? rp_project_make_sim(project, NULL, 0) : NULL;
    search state = {.services = export->services, .project = project};
    rp_arena arena = {.allocator = &quiet.allocator};
    if (sim && rp_sim_launch(sim) == RP_OK) {
        look_in_files(&state, rp_sim_world(sim), &arena);
    }
    if (sim && !state.has_found) {
        look_in_play(&state);
    }
    rp_arena_free(&arena);
    rp_sim_destroy(sim);
    rp_project_close(project);
    return state.has_found ? RP_REFUSED : RP_OK;
}
