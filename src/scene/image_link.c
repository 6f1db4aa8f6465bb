// What an image does once its actors are there: entity fields, resources and the environment.
#include "scene/image_bound.h"
#include "scene/partition.h"
#include "scene/plan.h"
#include "world/absence.h"
#include "world/rosters.h"

static uint64_t uid_of_missing(const rp_image *image, const char *id) {
    const rp_image_uid *uids = (const void *)image->sections[RP_SECTION_UIDS].next;
    uint64_t hash = rp_scene_hash_id(id);
    for (size_t low = 0, high = image->sections[RP_SECTION_UIDS].left / sizeof *uids; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (uids[middle].id_hash == hash) {
            return uids[middle].uid;
        }
        low = uids[middle].id_hash < hash ? middle + 1 : low;
        high = uids[middle].id_hash < hash ? high : middle;
    }
    return hash;
}

static rp_entity find_actor(const void *user, const char *id) {
    const rp_linking *linking = user;
    const rp_world *world = linking->bound->world;
    rp_entity actor = rp_actor_find_any(world, id);
    if (rp_entity_is_null(actor)) {
        return linking->is_lenient ? rp_stand_in_handle(uid_of_missing(linking->bound->image, id))
                                   : actor;
    }
    bool is_away = rp_actor_is_held(world, actor) && rp_roster_of(world, actor) != linking->roster;
    return is_away ? rp_stand_in_handle(RP_GET(world, actor, rp_actor)->uid) : actor;
}

// Binding has given every warning that decoding has.
static rp_decoder begin(const rp_linking *linking, rp_json_document *document) {
    rp_world *world = linking->bound->world;
    rp_image_document(linking->bound->image, rp_world_services(world), document);
    document->drops_warnings = true;
    rp_decoder decoder = rp_decoder_make(document, world, NULL);
    decoder.find_actor = find_actor;
    decoder.finder = linking;
    return decoder;
}

static rp_status end(rp_decoder *decoder) {
    rp_decoder_free(decoder);
    return rp_json_close(decoder->document);
}

rp_status rp_item_link(const rp_linking *linking, uint32_t item) {
    const rp_bound_image *bound = linking->bound;
    const rp_bound_shape *shape = &bound->shapes[bound->image->items[item].shape];
    uint64_t uid = rp_bound_image_describe(bound, item).uid;
    rp_json_document document;
    rp_decoder decoder = begin(linking, &document);
    for (const rp_deferred_field *link = shape->links; link < shape->links + shape->link_count;
         link++) {
        uint64_t owner =
            link->owner ? rp_prefab_inner_uid(uid, shape->prefab->parts[link->owner].id) : uid;
        rp_entity actor = rp_actor_find_uid(bound->world, owner);
        // The game may have had its hands on a held actor.
        bool is_own = !rp_entity_is_null(actor) &&
                      (!linking->roster || rp_roster_of(bound->world, actor) == linking->roster);
        void *component = !is_own ? NULL : rp_managed_edit(bound->world, actor, link->type);
        if (component) {
            rp_decode_field(&decoder, link->field, link->value, component);
        }
    }
    return end(&decoder);
}

rp_status rp_image_set_root(const rp_linking *linking, rp_environment_use use) {
    const rp_image *image = linking->bound->image;
    rp_world *world = linking->bound->world;
    rp_json_document document;
    rp_decoder decoder = begin(linking, &document);
    rp_value_set resources = rp_decode_resources(&decoder, rp_json_find(image->root, "resources"));
    const rp_json *block = rp_json_find(image->root, "environment");
    bool is_set = rp_scene_read_environment(&decoder, block, use);
    document.drops_warnings = false;
    rp_reader manifest = rp_image_manifest(image);
    bool adopts = manifest.left > 0 || use == RP_ENVIRONMENT_REPLACE;
    if (rp_json_is_valid(&document) &&
        rp_json_check(&document, rp_resources_set(world, resources)) &&
        rp_json_check(&document, rp_scene_apply_environment(&decoder, block, is_set)) && adopts) {
        rp_json_check(&document, rp_partition_adopt(world, manifest.next, manifest.left));
    }
    return end(&decoder);
}

rp_status rp_bound_image_link(rp_bound_image *bound, uint32_t item, uint64_t roster) {
    return rp_item_link(&(rp_linking){bound, roster, .is_lenient = true}, item);
}

rp_status rp_bound_image_apply_root(rp_bound_image *bound, bool replaces, uint64_t roster) {
    return rp_image_set_root(&(rp_linking){bound, roster, .is_lenient = true},
                             replaces ? RP_ENVIRONMENT_REPLACE : RP_ENVIRONMENT_CHECK);
}
