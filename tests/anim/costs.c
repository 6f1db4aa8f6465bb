// Prints the processor time that 1,000 animated actors take, for docs/animation.md.
#include "anim/pose.h"
#include "assets/store.h"
#include "reprise/animation.h"
#include "reprise/checkpoint.h"
#include "reprise/math.h"

#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
    ACTORS = 1000,
    JOINTS = 32,
    CHAIN = 8,
    KEYS = 31,
    ROUNDS = 200
};

#define Render_FIELDS(F) F(asset, model, "model")
RP_COMPONENT(Render);

#define GRAPH \
    "\"parameters\": {\"speed\": 0.5, \"jump\": \"trigger\"}, \"states\": {\"move\": {\"blend\": " \
    "\"speed\", \"clips\": [{\"clip\": \"a\", \"at\": 0}, {\"clip\": \"b\", \"at\": 1}]}, " \
    "\"leap\": " \
    "{\"clip\": \"a\"}}, \"transitions\": [{\"from\": \"*\", \"to\": \"leap\", \"when\": " \
    "{\"jump\": " \
    "true}}], \"events\": {\"a\": [{\"name\": \"step\", \"time\": 0.5}]}"

typedef struct workload {
    const char *name, *graph;
    bool has_socket;
} workload;

// Four chains of joints, which all turn. The first joint travels too.
static void add_model(rp_assets *assets) {
    float times[KEYS], turns[KEYS][4], places[KEYS][3];
    for (int key = 0; key < KEYS; key++) {
        times[key] = (float)key / (KEYS - 1);
        rp_quat turn = rp_quat_from_euler(rp_vec3_make(30 * rp_sin(2 * RP_PI * times[key]), 9, 0));
        memcpy(turns[key], &turn, sizeof turn);
        memcpy(places[key], &(rp_vec3){0, 1, -times[key]}, sizeof(rp_vec3));
    }
    rp_model_node nodes[JOINTS];
    rp_track tracks[JOINTS + 1] = {{0, RP_TRACK_POSITION, false, KEYS, times, places[0]}};
    for (uint32_t i = 0; i < JOINTS; i++) {
        nodes[i] = (rp_model_node){.name = i == 0           ? "hips"
                                           : i == CHAIN - 1 ? "hand"
                                                            : "bone",
                                   .parent = i % CHAIN ? i - 1
                                             : i       ? 0
                                                       : RP_NO_INDEX,
                                   .rest = rp_transform_at(rp_vec3_make(0, 0.1f, 0))};
        tracks[i + 1] = (rp_track){i, RP_TRACK_ROTATION, false, KEYS, times, turns[0]};
    }
    rp_clip_data clips[] = {{"a", 1, tracks, JOINTS + 1}, {"b", 1, tracks, JOINTS + 1}};
    rp_model_data model = {.nodes = nodes, .node_count = JOINTS, .clips = clips, .clip_count = 2};
    rp_assets_add(assets, "model", &(rp_asset_data){.kind = RP_ASSET_MODEL, .model = model});
}

static void add_actors(rp_world *world, workload work, rp_entity *actors) {
    for (int i = 0; i < ACTORS; i++) {
        rp_component_value parts[] = {RP_DEFAULT(Render), RP_DEFAULT(rp_animation)};
        actors[i] =
            rp_actor_spawn(world, &(rp_actor_desc){.components = parts, .component_count = 2});
        rp_animation *animation = RP_EDIT(world, actors[i], rp_animation);
        animation->graph = rp_asset_make(world, work.graph ? "graph" : "");
        animation->clip = rp_string_make(world, work.graph ? "" : "a");
        animation->time = (float)i * 0.37f;
        if (work.has_socket) {
            rp_actor_spawn(world, &(rp_actor_desc){.parent = actors[i], .parent_joint = "hand"});
        }
    }
}

// Keeps the least time that a step has taken, in microseconds, and starts the next.
static void lap(double *began, double *least) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    double time = (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
    *least = rp_min_f64(*least, time - *began);
    *began = time;
}

static void measure(rp_assets *assets, workload work) {
    rp_sim *sim = rp_sim_create(NULL);
    rp_world *world = rp_sim_world(sim);
    rp_assets_attach(assets, sim);
    rp_animation_install(sim);
    if (work.graph) {
        rp_bytes text = {work.graph, strlen(work.graph)};
        rp_assets_add(assets, "graph", &(rp_asset_data){.kind = RP_ASSET_GRAPH, .file = text});
    }
    rp_entity actors[ACTORS];
    add_actors(world, work, actors);
    const rp_model_data *model = &rp_assets_find_address(world, "model", RP_ASSET_MODEL)->model;
    double began = 0, unused = 0, tick = 1e9, keep = 1e9, pose = 1e9;
    lap(&began, &unused);
    for (int round = 0; round < ROUNDS; round++) {
        rp_sim_tick(sim);
        lap(&began, &tick);
        rp_world_hash(world);
        rp_checkpoint_destroy(rp_world_checkpoint(world));
        lap(&began, &keep);
        rp_affine nodes[JOINTS];
        for (int i = 0; i < ACTORS; i++) {
            rp_pose_of_actor(world, actors[i], model, 0.5f, nodes);
        }
        lap(&began, &pose);
    }
    printf("| %s | %.0f µs | %.0f µs | %.0f µs |\n", work.name, tick, keep, pose);
    rp_sim_destroy(sim);
}

int main(void) {
    static const workload workloads[] = {
        {"One clip", NULL, false},
        {"A graph that blends two, with events", "{" GRAPH "}", false},
        {"The same with root motion", "{" GRAPH ", \"root_motion\": {\"joint\": \"hips\"}}", false},
        {"The same with a socket instead, 8 joints deep", "{" GRAPH "}", true},
    };
    rp_services services = rp_services_default();
    rp_assets *assets = rp_assets_create(&services);
    add_model(assets);
    puts("| 1,000 actors | Tick | Hash and checkpoint | Poses, if all are in view |");
    for (size_t i = 0; i < RP_COUNT(workloads); i++) {
        measure(assets, workloads[i]);
    }
    rp_assets_destroy(assets);
    return 0;
}
