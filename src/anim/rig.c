// Making rigs, keeping them, and saying what they lack.
#include "anim/rig.h"

#include "anim/root_motion.h"
#include "assets/store.h"
#include "base/hash.h"
#include "base/report.h"
#include "base/text.h"
#include "sim/engine.h"
#include "world/engine.h"

enum {
    MOST_WARNINGS = 256, // For one rig. A game may make up a new name in every tick.
};

const rp_rig_clip *rp_rig_find_clip(const rp_rig *rig, uint64_t key) {
    for (uint32_t i = 0; key && i < rig->model->clip_count; i++) {
        if (rig->clips[i].key == key) {
            return &rig->clips[i];
        }
    }
    return NULL;
}

uint32_t rp_rig_find_joint(const rp_rig *rig, uint64_t key) {
    for (uint32_t i = 0; key && i < rig->model->node_count; i++) {
        if (rig->joint_keys[i] == key) {
            return i;
        }
    }
    return RP_NO_INDEX;
}

static void offer_names(const rp_rig *rig, rp_rig_part part, rp_suggestion *suggestion) {
    for (uint32_t i = 0; part == RP_RIG_CLIP && i < rig->model->clip_count; i++) {
        rp_suggestion_offer(suggestion, rig->model->clips[i].name);
    }
    for (uint32_t i = 0; part == RP_RIG_JOINT && i < rig->model->node_count; i++) {
        rp_suggestion_offer(suggestion, rig->model->nodes[i].name);
    }
    if (part == RP_RIG_STATE) {
        rp_graph_offer_states(&rig->graph, suggestion);
    } else if (part == RP_RIG_PARAMETER) {
        rp_graph_offer_parameters(&rig->graph, suggestion);
    }
}

static void report_lack(const rp_rig *rig, rp_place place, const char *asker, rp_rig_part part,
                        const char *name) {
    static const char *const words[] = {"clip", "joint", "state", "parameter"};
    bool is_of_model = part == RP_RIG_CLIP || part == RP_RIG_JOINT;
    rp_asset asset = is_of_model ? rig->model_address : rig->graph_address;
    rp_code code = part == RP_RIG_JOINT ? RP_CODE_UNKNOWN_JOINT : RP_CODE_BAD_ANIMATION;
    const rp_services *services = rp_world_services(rig->world);
    rp_suggestion suggestion = {.word = name};
    offer_names(rig, part, &suggestion);
    if (!asset.key) {
        rp_report_warning(services, code, place, "%s has no %s \"%.200s\", since its %s is not set",
                          asker, words[part], name,
                          is_of_model ? "render.model" : "animation.graph");
    } else if (is_of_model ? rig->model_id != 0 : rig->has_graph) { // Else it has had its warning.
        rp_report_warning(services, code, place, "%s names the %s \"%.200s\", which %s lacks%s",
                          asker, words[part], name, rp_asset_address(rig->world, asset),
                          rp_suggestion_hint(&suggestion));
    }
}

void rp_rig_warn(rp_rig *rig, rp_entity actor, rp_rig_part part, const char *name) {
    uint64_t key = rp_hash_pair(part, rp_name_key(name)) | 1;
    if (rig->warned.count < MOST_WARNINGS && !rp_map_get(&rig->warned, key) &&
        rp_map_put(rig->arena.allocator, &rig->warned, key, rig)) {
        char label[160];
        report_lack(rig, RP_NOWHERE, rp_entity_label(rig->world, actor, label), part, name);
    }
}

static rp_place place_of(const rp_rig *rig, rp_graph_name name) {
    return (rp_place){rp_asset_address(rig->world, rig->graph_address), name.line, name.column};
}

static const rp_rig_clip *resolve_clip(const rp_rig *rig, rp_graph_name name) {
    const rp_rig_clip *clip = rp_rig_find_clip(rig, name.key);
    if (!clip && rig->model_id) {
        report_lack(rig, place_of(rig, name), "the graph", RP_RIG_CLIP, name.text);
    }
    return clip;
}

static bool has_same_times(const rp_track *a, const rp_track *b) {
    return a->key_count == b->key_count && memcmp((const void *)a->times, (const void *)b->times,
                                                  a->key_count * sizeof(float)) == 0;
}

static bool index_clip(rp_rig *rig, const rp_clip_data *data, rp_rig_clip *clip) {
    rp_channel(*channels)[3] =
        rp_arena_zeroed(&rig->arena, rig->model->node_count, sizeof *channels);
    if (!channels) {
        return false;
    }
    for (const rp_track *track = data->tracks; track < data->tracks + data->track_count; track++) {
        channels[track->node][track->target] = (rp_channel){track, track->times};
    }
    // Exporters mostly give all tracks the same times, so that one search serves for the pose.
    const rp_channel *last = NULL;
    for (uint32_t i = 0; i < rig->model->node_count * 3; i++) {
        rp_channel *channel = &channels[i / 3][i % 3];
        if (channel->track && channel->track->key_count > 1) {
            channel->times =
                last && has_same_times(last->track, channel->track) ? last->times : channel->times;
            last = channel;
        }
    }
    *clip = (rp_rig_clip){
        .key = rp_name_key(data->name), .data = data, .channels = (const rp_channel(*)[3])channels};
    return true;
}

static void bind_events(const rp_rig *rig, rp_rig_clip *clips) {
    for (uint32_t i = 0; i < rig->graph.events_count; i++) {
        const rp_graph_events *events = &rig->graph.events[i];
        const rp_rig_clip *clip = resolve_clip(rig, events->clip);
        if (!clip || events->count == 0) {
            continue;
        }
        clips[clip - clips].events = events;
        const rp_graph_event *last = &events->items[events->count - 1];
        if (last->time > clip->data->duration + 0.001f) {
            rp_report_warning(
                rp_world_services(rig->world), RP_CODE_BAD_ANIMATION, place_of(rig, events->clip),
                "the event \"%.200s\" is after the clip's end at %u ms, and is sent there",
                last->name, (unsigned)(clip->data->duration * 1000));
        }
    }
}

static void bind_root(rp_rig *rig, rp_rig_clip *clips) {
    rp_graph_name name = rig->graph.root;
    rig->root = rp_rig_find_joint(rig, name.key);
    if (rig->root != RP_NO_INDEX) {
        rp_root_prepare(rig, clips);
    } else if (name.text && rig->model_id) {
        report_lack(rig, place_of(rig, name), "the graph", RP_RIG_JOINT, name.text);
    }
}

static bool bind(rp_rig *rig) {
    const rp_model_data *model = rig->model;
    uint64_t *keys = rp_arena_zeroed(&rig->arena, model->node_count, sizeof *keys);
    rp_rig_clip *clips = rp_arena_zeroed(&rig->arena, model->clip_count, sizeof *clips);
    const rp_rig_clip **point_clips =
        (const rp_rig_clip **)rp_arena_zeroed(&rig->arena, rig->graph.point_count, sizeof(void *));
    if (!keys || !clips || !point_clips) {
        return false;
    }
    rig->joint_keys = keys;
    rig->clips = clips;
    rig->point_clips = point_clips;
    for (uint32_t i = 0; i < model->node_count; i++) {
        keys[i] = rp_name_key(model->nodes[i].name);
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        if (!index_clip(rig, &model->clips[i], &clips[i])) {
            return false;
        }
    }
    for (uint32_t i = 0; i < rig->graph.state_count; i++) {
        const rp_graph_state *state = &rig->graph.states[i];
        for (uint32_t point = 0; point < state->point_count; point++) {
            *point_clips++ = resolve_clip(rig, state->points[point].clip);
        }
    }
    bind_events(rig, clips);
    bind_root(rig, clips);
    return true;
}

// A broken asset does not stop a game.
static void report_as_warning(void *user, const rp_diagnostic *diagnostic) {
    const rp_reporter *reporter = user;
    rp_diagnostic warning = *diagnostic;
    warning.severity = RP_SEVERITY_WARNING;
    if (diagnostic->code != RP_CODE_OUT_OF_MEMORY) {
        reporter->report(reporter->user, &warning);
    }
}

static bool read_graph(rp_rig *rig, const rp_asset_data *graph) {
    rp_services services = *rp_world_services(rig->world);
    rp_reporter reporter = services.reporter;
    services.reporter = (rp_reporter){.report = report_as_warning, .user = &reporter};
    const char *file = rp_asset_address(rig->world, rig->graph_address);
    rp_status status = rp_graph_read(&rig->graph, &rig->arena, &services, file, graph->file);
    rig->has_graph = status == RP_OK;
    return status != RP_OUT_OF_MEMORY;
}

static void destroy(rp_rig *rig) {
    if (rig) {
        const rp_allocator *allocator = rig->arena.allocator;
        rp_map_free(allocator, &rig->warned);
        rp_arena_free(&rig->arena);
        rp_free(allocator, rig);
    }
}

static rp_rig *create(const rp_world *world, rp_asset model_address, const rp_asset_data *model,
                      rp_asset graph_address, const rp_asset_data *graph) {
    static const rp_model_data no_model = {0};
    const rp_allocator *allocator = &rp_world_services(world)->allocator;
    rp_rig *rig = RP_NEW(allocator, rp_rig);
    if (!rig) {
        return NULL;
    }
    *rig = (rp_rig){.world = world,
                    .model_address = model_address,
                    .graph_address = graph_address,
                    .model_asset = model,
                    .model_id = model ? model->id : 0,
                    .graph_id = graph ? graph->id : 0,
                    .model = model ? &model->model : &no_model,
                    .arena = {.allocator = allocator}};
    if ((graph && !read_graph(rig, graph)) || !bind(rig)) {
        destroy(rig);
        return NULL;
    }
    return rig;
}

void rp_rigs_free(rp_rigs *rigs) {
    for (size_t i = 0; i < rigs->by_addresses.capacity; i++) {
        destroy(rigs->by_addresses.entries[i].value);
    }
    rp_map_free(&rp_world_services(rigs->world)->allocator, &rigs->by_addresses);
}

static rp_asset model_of(rp_rigs *rigs, rp_entity actor) {
    const rp_type *type = rigs->render ? NULL : rp_world_find_type(rigs->world, "render");
    for (uint32_t i = 0; type && i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, "model") == 0 && type->fields[i].kind == RP_KIND_ASSET) {
            rigs->render = type;
            rigs->model_offset = type->fields[i].offset;
        }
    }
    const char *render = rigs->render ? rp_component_get(rigs->world, actor, rigs->render) : NULL;
    return render ? *(const rp_asset *)(const void *)(render + rigs->model_offset) : (rp_asset){0};
}

static rp_rig *look_up(rp_rigs *rigs, rp_asset model_address, rp_asset graph_address) {
    const rp_world *world = rigs->world;
    const rp_asset_data *model = rp_assets_find(world, model_address, RP_ASSET_MODEL);
    const rp_asset_data *graph = rp_assets_find(world, graph_address, RP_ASSET_GRAPH);
    uint64_t key = rp_hash_pair(model_address.key, graph_address.key) | 1;
    rp_rig *kept = rp_map_get(&rigs->by_addresses, key);
    // With one address and one id, what the rig points to is there, even if it was loaded again.
    if (kept && kept->model_asset == model && kept->model_id == (model ? model->id : 0) &&
        kept->graph_id == (graph ? graph->id : 0)) {
        return kept;
    }
    rp_rig *made = create(world, model_address, model, graph_address, graph);
    if (!made || !rp_map_put(made->arena.allocator, &rigs->by_addresses, key, made)) {
        destroy(made);
        rp_report_out_of_memory(rp_world_services(world));
        return NULL;
    }
    destroy(kept);
    return made;
}

rp_rig *rp_rigs_find(rp_rigs *rigs, rp_entity actor, const rp_animation *animation,
                     rp_rig *likely) {
    rp_asset model = model_of(rigs, actor);
    rp_asset graph = animation ? animation->graph : (rp_asset){0};
    return likely && likely->model_address.key == model.key &&
                   likely->graph_address.key == graph.key
               ? likely
               : look_up(rigs, model, graph);
}

rp_rig *rp_rig_of_actor(const rp_world *world, rp_entity actor) {
    rp_rigs *rigs = rp_rigs_of(world);
    return rigs && rp_entity_is_alive(world, actor)
               ? rp_rigs_find(rigs, actor, RP_GET(world, actor, rp_animation), NULL)
               : NULL;
}

rp_status rp_rig_require(const rp_world *world, rp_entity actor, rp_rig **rig) {
    *rig = rp_rig_of_actor(world, actor);
    if (*rig || !rp_entity_is_alive(world, actor)) {
        return *rig ? RP_OK : RP_DEAD_HANDLE;
    }
    if (rp_rigs_of(world)) {
        return RP_OUT_OF_MEMORY;
    }
    rp_report_error(rp_world_services(world), RP_CODE_BAD_ANIMATION, RP_NOWHERE,
                    "this world has no animation; call rp_animation_install on its simulation");
    return RP_REFUSED;
}
