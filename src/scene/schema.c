// What a scene document may hold.
#include "scene/schema.h"

#include "base/text.h"

const char *const rp_root_keys[RP_ROOT_KEY_COUNT + 1] = {
    [RP_ROOT_KIND] = "kind",
    [RP_ROOT_VERSION] = "version",
    [RP_ROOT_ID] = "id",
    [RP_ROOT_NAME] = "name",
    [RP_ROOT_PACKS] = "packs",
    [RP_ROOT_ENVIRONMENT] = "environment",
    [RP_ROOT_PARTITION] = "partition",
    [RP_ROOT_RESOURCES] = "resources",
    [RP_ROOT_ACTORS] = "actors",
};

const char *const rp_actor_keys[RP_ACTOR_KEY_COUNT + 1] = {
    [RP_ACTOR_ID] = "id",
    [RP_ACTOR_UID] = "uid",
    [RP_ACTOR_NAME] = "name",
    [RP_ACTOR_ARCHETYPE] = "archetype",
    [RP_ACTOR_PREFAB] = "prefab",
    [RP_ACTOR_PARENT_ID] = "parent_id",
    [RP_ACTOR_PARENT_JOINT] = "parent_joint",
    [RP_ACTOR_ACTIVE] = "active",
    [RP_ACTOR_DOMAIN] = "domain",
    [RP_ACTOR_TAGS] = "tags",
    [RP_ACTOR_PARTITION] = "partition",
    [RP_ACTOR_TRANSFORM] = "transform",
    [RP_ACTOR_COMPONENTS] = "components",
    [RP_ACTOR_REMOVED_COMPONENTS] = "removed_components",
    [RP_ACTOR_REMOVED_TAGS] = "removed_tags",
    [RP_ACTOR_OVERRIDES] = "overrides",
};

const char *const rp_transform_keys[RP_TRANSFORM_KEY_COUNT + 1] = {
    [RP_TRANSFORM_POSITION] = "position",
    [RP_TRANSFORM_ROTATION_EULER] = "rotation_euler",
    [RP_TRANSFORM_ROTATION] = "rotation",
    [RP_TRANSFORM_SCALE] = "scale",
};

const char *const rp_domain_names[] = {"Both", "Client", "Server", NULL};

static bool has_any(const rp_json *object, const char *const *keys) {
    while (*keys && !rp_json_find(object, *keys)) {
        keys++;
    }
    return *keys != NULL;
}

// With no "kind", only its keys can show that a document is a scene and not some other file.
static rp_scene_shape guess_shape(const rp_json *root) {
    if (root->type == RP_JSON_ARRAY) {
        return root->count && rp_json_find(root->items, "id") ? RP_SCENE_ACTORS : RP_SCENE_INVALID;
    }
    if (rp_json_find(root, "actors")) {
        return RP_SCENE_WHOLE;
    }
    if (has_any(root, (const char *[]){"archetype", "transform", "components", "prefab", NULL})) {
        return RP_SCENE_ONE_ACTOR;
    }
    return has_any(root, (const char *[]){"environment", "partition", NULL}) ? RP_SCENE_WHOLE
                                                                             : RP_SCENE_INVALID;
}

// A prefab is a scene with one root, so either kind of file may be read as the other.
static rp_json_kind kind_of(const rp_json *root) {
    const rp_json *stated = rp_json_find(root, "kind");
    bool is_prefab = stated && stated->type == RP_JSON_STRING &&
                     rp_text_equals_folded(stated->text, "reprise.prefab");
    return (rp_json_kind){is_prefab ? "reprise.prefab" : "reprise.scene", "com.hikari.scene", 1};
}

rp_scene_shape rp_scene_read_shape(rp_json_document *document) {
    static const char example[] =
        "{\"kind\": \"reprise.scene\", \"version\": 1, \"actors\": [...]}";
    const rp_json *root = document->root;
    if (!root) {
        return RP_SCENE_INVALID;
    }
    bool has_kind = rp_json_find(root, "kind") != NULL;
    rp_scene_shape shape = has_kind ? RP_SCENE_WHOLE : guess_shape(root);
    if (shape == RP_SCENE_INVALID) {
        rp_json_error(document, root->offset, RP_CODE_WRONG_KIND,
                      "this is not a scene, which looks like %s", example);
        return shape;
    }
    if (shape == RP_SCENE_WHOLE && !rp_json_read_kind(document, kind_of(root))) {
        return RP_SCENE_INVALID;
    }
    if (!has_kind || !rp_json_find(root, "version")) {
        rp_json_warn(document, root->offset, RP_CODE_MISSING_KEY,
                     "this has no \"%s\", so it is read as if it were %s",
                     has_kind ? "version" : "kind", example);
    }
    return shape;
}
