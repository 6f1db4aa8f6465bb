// Spawning prefabs. All that can be refused is checked before the first actor is made.
#include "base/hash.h"
#include "world/actors.h"
#include "world/field.h"
#include "world/prefabs.h"

#include <stdio.h>

uint64_t rp_prefab_inner_uid(uint64_t instance_uid, const char *inner) {
    for (uint64_t uid = instance_uid;; inner++) {
        size_t length = strcspn(inner, "/");
        uid = rp_hash_pair(uid, rp_hash_bytes(inner, length));
        uid += uid == 0;
        inner += length;
        if (*inner == '\0') {
            return uid;
        }
    }
}

rp_entity rp_prefab_find_actor(const rp_world *world, rp_entity instance, const char *inner) {
    const rp_actor *root = RP_GET(world, instance, rp_actor);
    return root && inner ? rp_actor_find_uid(world, rp_prefab_inner_uid(root->uid, inner))
                         : (rp_entity){0};
}

typedef struct binding {
    const rp_world *world;
    const rp_entity *actors;
    uint32_t count;
} binding;

static rp_entity find_part_actor(void *context, rp_entity entity) {
    const binding *instance = context;
    bool is_part = entity.generation == RP_PART_GENERATION && entity.index - 1 < instance->count;
    return is_part ? instance->actors[entity.index - 1] : entity;
}

static uint64_t find_part_uid(void *context, uint64_t uid) {
    const binding *instance = context;
    rp_entity actor = find_part_actor(context, rp_entity_of_word(uid));
    return rp_entity_word(actor) == uid ? uid : rp_handle_uid(instance->world, actor);
}

rp_status rp_prefab_bind(rp_world *world, const rp_prefab *prefab, const rp_entity *actors) {
    binding instance = {world, actors, prefab->part_count};
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        const rp_prefab_part *part = &prefab->parts[i];
        bool is_bound = part->refers_to_parts && !rp_entity_is_stand_in(actors[i]);
        for (size_t c = 0; is_bound && c < part->archetype->component_count; c++) {
            const rp_type_info *info = rp_type_lookup(world, part->archetype->components[c].type);
            void *value =
                info->holds_entities ? rp_entity_edit(world, actors[i].index, info) : NULL;
            if (value) {
                RP_TRY(
                    rp_value_map_entities(world, &info->type, value, find_part_actor, &instance));
                RP_TRY(rp_value_map_words(world, &info->type, RP_KIND_REFERENCE, value,
                                          find_part_uid, &instance));
            }
        }
    }
    return RP_OK;
}

/// One instance in the making. Its arrays are in the world's drafts.
typedef struct spawning {
    rp_world *world;
    const rp_prefab *prefab;
    const rp_actor_desc *desc;
    uint64_t uid;
    rp_entity *actors;
    rp_override *overrides; ///< In order of part.
    size_t *override_ends;  ///< By part.
    char id[RP_MAX_INNER_ID + 1];
} spawning;

// Takes the inner actor's id off the path, and tells which part that is.
static rp_status aim_override(const spawning *job, rp_override *override, uint32_t *number) {
    const char *colon = override->path ? strrchr(override->path, ':') : NULL;
    size_t length = colon ? (size_t)(colon - override->path) : 0;
    const rp_prefab_part *part =
        colon ? rp_prefab_find_part(job->prefab, override->path, length) : job->prefab->parts;
    if (!part) {
        char id[200];
        snprintf(id, sizeof id, "%.*s", (int)RP_MIN(length, sizeof id), override->path);
        rp_suggestion suggestion = {.word = id};
        rp_report_error(&job->world->services, RP_CODE_MISSING_ACTOR, RP_NOWHERE,
                        "cannot spawn: the prefab \"%s\" has no inner actor \"%s\"%s",
                        job->prefab->name, id, rp_prefab_part_hint(job->prefab, &suggestion));
        return RP_BAD_INPUT;
    }
    override->path = colon ? colon + 1 : override->path;
    *number = (uint32_t)(part - job->prefab->parts);
    return RP_OK;
}

// A counting sort, which keeps each part's overrides in the order given.
static rp_status sort_overrides(spawning *job) {
    size_t *ends = job->override_ends;
    uint32_t part;
    for (size_t i = 0; i < job->desc->override_count; i++) {
        rp_override override = job->desc->overrides[i];
        RP_TRY(aim_override(job, &override, &part));
        ends[part + 1]++;
    }
    for (part = 1; part < job->prefab->part_count; part++) {
        ends[part] += ends[part - 1];
    }
    for (size_t i = 0; i < job->desc->override_count; i++) {
        rp_override override = job->desc->overrides[i];
        RP_TRY(aim_override(job, &override, &part));
        job->overrides[ends[part]++] = override;
    }
    return RP_OK;
}

static rp_actor_desc describe_root(const spawning *job) {
    const rp_prefab_part *part = job->prefab->parts;
    rp_actor_desc root = *job->desc;
    rp_quat q = root.rotation;
    root.rotation = q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0 ? part->transform.rotation : q;
    root.scale = root.scale ? root.scale : &part->transform.scale;
    root.name = root.name ? root.name : part->name;
    root.domain = root.domain == RP_DOMAIN_BOTH ? part->domain : root.domain;
    root.inactive |= !part->active;
    root.overrides = job->overrides;
    root.override_count = job->override_ends[0];
    return root;
}

// The id lasts until the next call.
static rp_actor_desc describe_inner(spawning *job, uint32_t number) {
    const rp_prefab_part *part = &job->prefab->parts[number];
    if (job->id[0]) {
        memcpy(job->id + strlen(job->desc->id) + 1, part->id, strlen(part->id) + 1);
    }
    size_t first = job->override_ends[number - 1];
    return (rp_actor_desc){
        .id = job->id,
        .name = part->name,
        .uid = rp_prefab_inner_uid(job->uid, part->id),
        .parent = job->actors[part->parent],
        .parent_joint = part->parent_joint,
        .position = part->transform.position,
        .rotation = part->transform.rotation,
        .scale = &part->transform.scale,
        .domain = part->domain,
        .inactive = !part->active,
        .overrides = job->overrides + first,
        .override_count = job->override_ends[number] - first,
    };
}

static rp_status start_ids(spawning *job) {
    const char *id = job->desc->id;
    if (!id || !id[0] || job->prefab->part_count == 1) {
        return RP_OK;
    }
    if (strlen(id) + 1 + job->prefab->longest_id > RP_MAX_INNER_ID) {
        rp_report_error(&job->world->services, RP_CODE_LIMIT_EXCEEDED, RP_NOWHERE,
                        "cannot spawn \"%s\": an inner actor's id would be over %d bytes long",
                        job->prefab->name, RP_MAX_INNER_ID);
        return RP_BAD_INPUT;
    }
    snprintf(job->id, sizeof job->id, "%s/", id);
    return RP_OK;
}

// The root comes first, so spawning it is its own check.
static rp_status prepare(spawning *job) {
    rp_world *world = job->world;
    uint32_t count = job->prefab->part_count;
    rp_arena_reset(&world->drafts);
    job->actors = rp_arena_zeroed(&world->drafts, count, sizeof *job->actors);
    job->override_ends = rp_arena_zeroed(&world->drafts, count + 1, sizeof(size_t));
    job->overrides =
        rp_arena_zeroed(&world->drafts, job->desc->override_count, sizeof(rp_override));
    if (!job->actors || !job->override_ends || !job->overrides) {
        return rp_world_fail(world);
    }
    RP_TRY(sort_overrides(job));
    RP_TRY(start_ids(job));
    job->uid = job->desc->uid ? job->desc->uid : rp_actor_next_uid(world);
    RP_TRY(rp_actor_require_unused(world, job->desc->id, job->uid));
    for (uint32_t i = 1; i < count; i++) {
        rp_actor_desc desc = describe_inner(job, i);
        RP_TRY(rp_actor_require_unused(world, desc.id, desc.uid));
        if (desc.override_count) {
            RP_TRY(rp_actor_rehearse(world, job->prefab->parts[i].archetype, &desc));
        }
    }
    RP_TRY(rp_handles_reserve(world, count));
    return rp_actor_reserve(world, count);
}

static rp_status spawn_parts(spawning *job) {
    for (uint32_t i = 0; i < job->prefab->part_count; i++) {
        rp_actor_desc desc = i ? describe_inner(job, i) : describe_root(job);
        RP_TRY(rp_actor_spawn_from(job->world, job->prefab->parts[i].archetype, &desc, NULL,
                                   &job->actors[i]));
    }
    return rp_prefab_bind(job->world, job->prefab, job->actors);
}

static const rp_prefab *require_prefab(const rp_world *world, const char *name,
                                       const rp_actor_desc *desc) {
    const rp_prefab *prefab = rp_prefab_find(world, name);
    if (!prefab) {
        rp_suggestion suggestion = {.word = name ? name : ""};
        rp_report_error(&world->services, RP_CODE_UNKNOWN_PREFAB, RP_NOWHERE,
                        "cannot spawn: there is no prefab \"%.200s\"%s", suggestion.word,
                        rp_prefab_hint(world, &suggestion));
    } else if (desc->archetype) {
        rp_report_error(&world->services, RP_CODE_BAD_ARGUMENT, RP_NOWHERE,
                        "cannot spawn \"%s\" with an archetype: its root has its own", name);
        return NULL;
    }
    return prefab;
}

rp_entity rp_prefab_spawn(rp_world *world, const char *prefab, const rp_actor_desc *desc) {
    static const rp_actor_desc plain = {0};
    spawning job = {.world = world, .desc = desc ? desc : &plain};
    job.prefab = require_prefab(world, prefab, job.desc);
    if (!job.prefab || rp_world_allow_change(world, "spawn") != RP_OK || prepare(&job) != RP_OK) {
        return (rp_entity){0};
    }
    if (spawn_parts(&job) != RP_OK) {
        // If there is a root, memory has run out.
        rp_entity_despawn(world, job.actors[0]);
        return (rp_entity){0};
    }
    return job.actors[0];
}
