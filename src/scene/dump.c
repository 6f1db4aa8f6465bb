// Writing the dump.
#include "scene/dump.h"

#include "base/array.h"
#include "base/json/write.h"
#include "base/report.h"
#include "reprise/prefab.h"
#include "reprise/swarm.h"
#include "scene/encode.h"
#include "scene/schema.h"
#include "world/engine.h"
#include "world/tags.h"

#include <inttypes.h>

static int compare_entities(const void *a, const void *b) {
    return RP_COMPARE(((const rp_entity *)a)->index, ((const rp_entity *)b)->index);
}

rp_status rp_world_list_actors(rp_world *world, rp_entities *actors) {
    const rp_services *services = rp_world_services(world);
    rp_query *query = RP_QUERY(world, RP_WITH(rp_actor), RP_OPTIONAL_READ(rp_inactive));
    if (!query) {
        return RP_OUT_OF_MEMORY;
    }
    rp_iterator it = rp_query_iterate(query);
    while (rp_iterator_next(&it)) {
        if (!RP_ARRAY_RESERVE(&services->allocator, actors, actors->count + it.count)) {
            return rp_report_out_of_memory(services);
        }
        rp_copy(actors->items + actors->count, it.entities, it.count * sizeof(rp_entity));
        actors->count += it.count;
    }
    RP_ARRAY_SORT(actors, compare_entities);
    return RP_OK;
}

static bool is_shown(const rp_type *type) {
    return !type->managed && !type->presentation && type->storage != RP_STORAGE_ROWS &&
           !rp_type_is_tag(type);
}

static void put_member(rp_buffer *json, const rp_world *world, const rp_type *type,
                       const void *value, const char *indent, bool first) {
    rp_buffer_append_text(json, first ? "\n" : ",\n");
    rp_buffer_append_text(json, indent);
    rp_json_put_string(json, type->name);
    rp_buffer_append_text(json, ": ");
    rp_encode_component(json, world, type, value);
}

void rp_scene_dump_resources(rp_buffer *json, const rp_world *world) {
    rp_buffer_append_text(json, "{");
    bool first = true;
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        if (is_shown(type) && type->storage == RP_STORAGE_RESOURCE) {
            put_member(json, world, type, rp_resource_get(world, type), "    ", first);
            first = false;
        }
    }
    rp_buffer_append_text(json, first ? "}" : "\n  }");
}

static void put_swarms(rp_buffer *json, const rp_world *world) {
    const rp_swarm *swarm;
    size_t count = 0;
    for (; (swarm = rp_swarm_at(world, count)); count++) {
        rp_buffer_append_text(json, count ? ",\n    " : ",\n  \"swarms\": {\n    ");
        rp_json_put_string(json, rp_swarm_name(swarm));
        rp_buffer_format(json, ": {\"count\": %" PRIu32 "}", rp_swarm_count(swarm));
    }
    rp_buffer_append_text(json, count ? "\n  }" : "");
}

static void put_components(rp_buffer *json, const rp_world *world, rp_entity entity,
                           const rp_type *transform) {
    bool first = true;
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        if (!is_shown(type) || type->storage == RP_STORAGE_RESOURCE || type == transform) {
            continue;
        }
        const void *value = rp_component_get(world, entity, type);
        if (value) {
            put_member(json, world, type, value, "        ", first);
            first = false;
        }
    }
    rp_buffer_append_text(json, first ? "}" : "\n      }");
}

static void put_id(rp_buffer *json, const rp_world *world, const rp_actor *actor) {
    if (actor && actor->id.key) {
        rp_json_put_string(json, rp_string_text(world, actor->id));
    } else {
        rp_buffer_append_text(json, "null");
    }
}

static void put_tags(rp_buffer *json, const rp_world *world, rp_entity entity) {
    const char *separator = "";
    const rp_tag *tag;
    rp_buffer_append_text(json, ", \"tags\": [");
    for (size_t i = 0; (tag = rp_tag_at(world, i)); i++) {
        if (rp_component_get(world, entity, tag->type)) {
            rp_buffer_append_text(json, separator);
            rp_json_put_string(json, tag->id);
            separator = ", ";
        }
    }
    rp_buffer_append_text(json, "]");
}

static void put_identity(rp_buffer *json, const rp_world *world, rp_entity entity) {
    const rp_actor *actor = RP_GET(world, entity, rp_actor);
    const rp_actor *parent = RP_GET(world, rp_actor_parent(world, entity), rp_actor);
    rp_buffer_append_text(json, "\"id\": ");
    put_id(json, world, actor);
    rp_buffer_format(json, ", \"uid\": \"%" PRIu64 "\", \"name\": ", actor->uid);
    rp_json_put_string(json, rp_string_text(world, actor->name));
    rp_buffer_append_text(json, ", \"archetype\": ");
    rp_json_put_string(json, rp_string_text(world, actor->archetype));
    const rp_instance *instance = RP_GET(world, entity, rp_instance);
    if (instance) {
        rp_buffer_append_text(json, ", \"prefab\": ");
        rp_json_put_string(json, rp_string_text(world, instance->prefab));
    }
    rp_buffer_append_text(json, ",\n      \"parent_id\": ");
    put_id(json, world, parent);
    if (parent && !parent->id.key) {
        rp_buffer_format(json, ", \"parent_uid\": \"%" PRIu64 "\"", parent->uid);
    }
    const char *joint = rp_actor_parent_joint(world, entity);
    if (joint[0]) {
        rp_buffer_append_text(json, ", \"parent_joint\": ");
        rp_json_put_string(json, joint);
    }
    bool is_named = (uint32_t)actor->domain <= RP_DOMAIN_SERVER;
    rp_buffer_format(json, ", \"active\": %s, \"domain\": \"%s\"", actor->active ? "true" : "false",
                     rp_domain_names[is_named ? actor->domain : 0]);
    put_tags(json, world, entity);
}

void rp_scene_dump_actor(rp_buffer *json, const rp_world *world, rp_entity entity) {
    const rp_type *transform = rp_world_describe(world, &rp_transform_type);
    rp_buffer_append_text(json, "    {\n      ");
    put_identity(json, world, entity);
    rp_buffer_append_text(json, ",\n      \"transform\": ");
    rp_encode_component(json, world, transform, RP_GET(world, entity, rp_transform));
    rp_buffer_append_text(json, ",\n      \"world\": ");
    rp_encode_component(json, world, transform, RP_GET(world, entity, rp_world_transform));
    rp_buffer_append_text(json, ",\n      \"components\": {");
    put_components(json, world, entity, transform);
    rp_buffer_append_text(json, "\n    }");
}

static void put_world(rp_buffer *json, const rp_world *world, uint64_t tick,
                      const rp_entities *actors) {
    rp_buffer_format(json, "{\n  \"tick\": %" PRIu64 ",\n  \"resources\": ", tick);
    rp_scene_dump_resources(json, world);
    put_swarms(json, world);
    rp_buffer_append_text(json, ",\n  \"actors\": [");
    for (size_t i = 0; i < actors->count && !json->failed; i++) {
        rp_buffer_append_text(json, i ? ",\n" : "\n");
        rp_scene_dump_actor(json, world, actors->items[i]);
    }
    rp_buffer_append_text(json, actors->count ? "\n  ]\n}\n" : "]\n}\n");
}

rp_status rp_scene_dump(rp_world *world, uint64_t tick, rp_buffer *json) {
    const rp_services *services = rp_world_services(world);
    RP_TRY(rp_world_update_transforms(world));
    rp_entities actors = {0};
    rp_status status = rp_world_list_actors(world, &actors);
    if (status == RP_OK) {
        put_world(json, world, tick, &actors);
        status = json->failed ? rp_report_out_of_memory(services) : RP_OK;
    }
    RP_ARRAY_FREE(&services->allocator, &actors);
    return status;
}
