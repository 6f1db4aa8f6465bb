// Selecting actors, and naming them.
#include "base/json/write.h"
#include "editor/app.h"
#include "reprise/reprise.h"
#include "scene/dump.h"
#include "world/lifecycle.h"

uint64_t ed_uid_of(const ed_app *app, rp_entity actor) {
    const rp_actor *identity = RP_GET(ed_world(app), actor, rp_actor);
    return identity ? identity->uid : 0;
}

const char *ed_id_of(const ed_app *app, rp_entity actor) {
    const rp_actor *identity = RP_GET(ed_world(app), actor, rp_actor);
    return identity ? rp_string_text(ed_world(app), identity->id) : "";
}

const char *ed_name_of(const ed_app *app, rp_entity actor) {
    const rp_actor *identity = RP_GET(ed_world(app), actor, rp_actor);
    if (!identity) {
        return "";
    }
    const char *name = rp_string_text(ed_world(app), identity->name), *id = ed_id_of(app, actor);
    const rp_instance *instance = RP_GET(ed_world(app), actor, rp_instance);
    const char *inner = strrchr(id, '/');
    return name[0]    ? name
           : inner    ? inner + 1
           : id[0]    ? id
           : instance ? rp_string_text(ed_world(app), instance->prefab)
                      : rp_string_text(ed_world(app), identity->archetype);
}

const char *ed_icon_of(const ed_app *app, rp_entity actor) {
    static const struct {
        const rp_type *type;
        const char *icon;
    } icons[] = {
        {&rp_instance_type, ICON_PREFAB},     {&rp_camera_type, ICON_CAMERA},
        {&rp_render_type, ICON_CUBE},         {&rp_light_type, ICON_LIGHT},
        {&rp_sprite_type, ICON_PICTURE},      {&rp_world_text_type, ICON_FONT},
        {&rp_particles_type, ICON_PARTICLES}, {&rp_decal_type, ICON_DECAL},
        {&rp_fog_volume_type, ICON_CLOUD},    {&rp_visual_zone_type, ICON_ZONE},
        {&rp_sound_emitter_type, ICON_SOUND}, {&rp_physics_type, ICON_COLLIDER},
    };
    for (size_t i = 0; i < RP_COUNT(icons); i++) {
        if (rp_stored_has(ed_world(app), actor, icons[i].type)) {
            return icons[i].icon;
        }
    }
    return ICON_EMPTY;
}

void ed_selection_free(ed_app *app) {
    RP_ARRAY_FREE(&app->services->allocator, &app->selection.uids);
    rp_map_free(&app->services->allocator, &app->selection.members);
}

void ed_select_none(ed_app *app) {
    ed_selection_free(app);
    app->selection.version++;
    app->widgets.draft_id = 0; // It was for other actors.
}

static void drop(ed_selection *selection, uint64_t uid) {
    size_t kept = 0;
    for (size_t i = 0; i < selection->uids.count; i++) {
        selection->uids.items[kept] = selection->uids.items[i];
        kept += selection->uids.items[i] != uid;
    }
    selection->uids.count = kept;
    rp_map_remove(&selection->members, uid);
}

void ed_select(ed_app *app, rp_entity actor, ed_selecting how) {
    ed_selection *selection = &app->selection;
    const rp_allocator *allocator = &app->services->allocator;
    uint64_t uid = ed_uid_of(app, actor);
    if (how == ED_SELECT_ONLY) {
        ed_select_none(app);
    }
    selection->version++;
    if (ed_is_selected(app, actor)) {
        if (how == ED_SELECT_TOGGLE) {
            drop(selection, uid);
        }
    } else if (uid && RP_ARRAY_RESERVE(allocator, &selection->uids, selection->uids.count + 1) &&
               rp_map_put(allocator, &selection->members, uid, selection)) {
        selection->uids.items[selection->uids.count++] = uid;
        selection->wants_reveal = true;
    }
}

void ed_select_all(ed_app *app) {
    const rp_editor *editor = app->editor;
    rp_world *world = ed_world(app);
    rp_entities live = {0};
    ed_select_none(app);
    for (const rp_node *node = ed_host(app) ? NULL : editor->document->first; node;
         node = node->next) {
        if (node->is_match || !editor->document->is_filtered) {
            ed_select(app, rp_actor_find(world, node->excerpt->id), ED_SELECT_TOO);
        }
    }
    for (size_t i = 0;
         ed_host(app) && (i > 0 || rp_world_list_actors(world, &live) == RP_OK) && i < live.count;
         i++) {
        if (rp_filter_matches(editor->filter, world, live.items[i], NULL)) {
            ed_select(app, live.items[i], ED_SELECT_TOO);
        }
    }
    RP_ARRAY_FREE(&app->services->allocator, &live);
    app->selection.wants_reveal = false;
}

bool ed_is_selected(const ed_app *app, rp_entity actor) {
    uint64_t uid = ed_uid_of(app, actor);
    return uid && rp_map_get(&app->selection.members, uid);
}

rp_entity ed_selected_at(const ed_app *app, size_t index) {
    const ed_selection *selection = &app->selection;
    return rp_actor_find_uid(ed_world(app),
                             selection->uids.items[selection->uids.count - 1 - index]);
}

rp_entity ed_primary(const ed_app *app) {
    // After deleting a great many, looking through all of them would be paid for in every frame.
    const size_t most_tried = 64;
    rp_entity actor = {0};
    for (size_t i = 0;
         i < RP_MIN(app->selection.uids.count, most_tried) && rp_entity_is_null(actor); i++) {
        actor = ed_selected_at(app, i);
    }
    return actor;
}

bool ed_has_selected_ancestor(const ed_app *app, rp_entity actor) {
    while (!rp_entity_is_null(actor = rp_actor_parent(ed_world(app), actor))) {
        if (ed_is_selected(app, actor)) {
            return true;
        }
    }
    return false;
}

const char **ed_selected_ids(ed_app *app, const rp_type *type, size_t *count) {
    size_t all = app->selection.uids.count;
    const char **ids = (const char **)rp_arena_zeroed(&app->arena, all + 1, sizeof *ids);
    *count = 0;
    for (size_t i = all; ids && i-- > 0;) {
        rp_entity actor = ed_selected_at(app, i);
        if (!rp_entity_is_null(actor) && (!type || rp_stored_has(ed_world(app), actor, type))) {
            ids[(*count)++] = ed_id_of(app, actor);
        }
    }
    return ids;
}

const char *ed_selected_json(ed_app *app, const rp_type *type) {
    size_t count;
    const char **ids = ed_selected_ids(app, type, &count);
    rp_buffer json = {.allocator = app->arena.allocator};
    rp_buffer_append_text(&json, "[");
    for (size_t i = 0; i < count; i++) {
        rp_buffer_append_text(&json, i ? ", " : "");
        rp_json_put_string(&json, ids[i]);
    }
    rp_buffer_append_text(&json, "]");
    return ed_keep(app, &json);
}
