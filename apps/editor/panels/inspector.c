// The inspector: who the selected actor is, and its components.
#include "edit/operations.h"
#include "editor/panels/fields.h"
#include "editor/panels/panels.h"
#include "reprise/reprise.h"
#include "world/engine.h"
#include "world/lifecycle.h"
#include "world/tags.h"

#include <inttypes.h>

static void edit_selection(ed_app *app, const char *operation, const char *key, const char *value) {
    ed_edit(app, operation, "\"id\": %s, \"%s\": %s", ed_selected_json(app, NULL), key, value);
}

static void show_name(ed_app *app, rp_entity actor) {
    const rp_actor *identity = RP_GET(ed_world(app), actor, rp_actor);
    gui_align_text();
    gui_text(GUI_DIM, ed_icon_of(app, actor));
    gui_same_line(gui_em() / 2);
    if (app->wants_rename) {
        app->wants_rename = false;
        gui_focus_next();
    }
    app->widgets.row = "Name";
    gui_set_width(ed_value_width());
    gui_begin_disabled(!ed_is_editing(app));
    const char *name = ed_edit_text(app, "text", ed_name_of(app, actor),
                                    rp_string_text(ed_world(app), identity->name), 1);
    gui_end_disabled();
    if (name) {
        edit_selection(app, "set_name", "name", ed_quote(app, name));
    }
}

// One of a component's switches, which also has a row among its fields.
static void show_switch(ed_app *app, rp_entity actor, const char *label, const char *path,
                        const char *tip) {
    rp_path resolved;
    rp_path_problem problem;
    rp_variant value;
    if (rp_path_resolve(ed_world(app), path, &resolved, &problem) != RP_OK ||
        !rp_stored_has(ed_world(app), actor, resolved.type) ||
        rp_path_read(ed_world(app), actor, &resolved, &value, &problem) != RP_OK) {
        return;
    }
    bool is_own = resolved.type->managed;
    if (!is_own) {
        gui_same_line(gui_em());
    }
    bool has_changed = gui_checkbox(label, &value.as_bool);
    ed_mark(app, "switch", label);
    gui_tooltip(tip);
    if (has_changed && is_own && !ed_host(app)) {
        edit_selection(app, "set_active", "active", ed_bool_json(value.as_bool));
    } else if (has_changed) {
        ed_set_value(app, &(ed_owner){.actor = actor, .type = resolved.type}, resolved.field->name,
                     ed_bool_json(value.as_bool));
    }
}

static void show_switches(ed_app *app, rp_entity actor) {
    show_switch(app, actor, "Active", "actor.active",
                "Off, the actor and its descendants do nothing and are not drawn");
    show_switch(app, actor, "Physics", "physics.is_active",
                "Off, its body leaves the simulation and all else goes on");
    show_switch(app, actor, "Visible", "render.is_visible",
                "Off, it is not drawn and all else goes on");
    if (RP_GET(ed_world(app), actor, rp_actor)->active &&
        !rp_actor_is_active(ed_world(app), actor)) {
        gui_wrapped_text(GUI_WARNING, "An ancestor is switched off.");
    }
}

static void show_id(ed_app *app, rp_entity actor) {
    ed_label(app, GUI_DIM, "Id",
             "What code and other actors know it by. Changing it changes every place in the scene "
             "that names it.");
    const char *id =
        ed_edit_text(app, "text", ed_format(app, "none; uid %" PRIu64, ed_uid_of(app, actor)),
                     ed_id_of(app, actor), 1);
    if (id) {
        ed_edit(app, "set_id", "\"id\": %s, \"new_id\": %s", ed_quote(app, ed_id_of(app, actor)),
                ed_quote(app, id));
        app->requests.select_afterwards = id;
    }
}

static void show_origin(ed_app *app, rp_entity actor) {
    const rp_world *world = ed_world(app);
    const rp_instance *instance = RP_GET(world, actor, rp_instance);
    const char *present = rp_string_text(
        world, instance ? instance->prefab : RP_GET(world, actor, rp_actor)->archetype);
    if (instance) {
        ed_label(app, GUI_DIM, "Prefab",
                 "Edits here are overrides. Open it to change all its instances.");
        if (ed_button(app, "Open", NULL)) {
            app->requests.opened_prefab = ed_format(app, "%s", present);
        }
        gui_same_line(gui_em() / 2);
        gui_text(GUI_TEXT, present);
        return;
    }
    ed_label(app, GUI_DIM, "Archetype", "The components and values that it starts from");
    if (ed_begin_picker(app, present)) {
        const rp_archetype *archetype;
        for (size_t i = 0; (archetype = rp_archetype_at(world, i)); i++) {
            if (ed_option(app, NULL, archetype->name, NULL,
                          strcmp(archetype->name, present) == 0)) {
                edit_selection(app, "set_archetype", "archetype", ed_quote(app, archetype->name));
            }
        }
        ed_end_options(app);
        gui_end_popup();
    }
}

static void show_joint(ed_app *app, rp_entity actor) {
    const rp_world *world = ed_world(app);
    rp_entity parent = rp_actor_parent(world, actor);
    const char *present = rp_actor_parent_joint(world, actor), *joint;
    if (rp_entity_is_null(parent) || (!present[0] && !rp_actor_joint_at(world, parent, 0))) {
        return;
    }
    ed_label(app, GUI_DIM, "Attach to joint",
             "A joint of the parent's model, which it then moves with");
    if (!ed_begin_picker(app, present[0] ? present : "None")) {
        return;
    }
    const char *picked = ed_option(app, NULL, "None", NULL, !present[0]) ? "" : NULL;
    for (size_t i = 0; (joint = rp_actor_joint_at(world, parent, i)); i++) {
        picked = ed_option(app, NULL, joint, NULL, strcmp(joint, present) == 0) ? joint : picked;
    }
    if (picked) {
        edit_selection(app, "set_joint", "joint", ed_quote(app, picked));
    }
    ed_end_options(app);
    gui_end_popup();
}

static void show_identity(ed_app *app, rp_entity actor) {
    static const char *const domains[] = {"Both", "Client", "Server", NULL};
    bool is_inner = !rp_document_find(app->editor->document, ed_id_of(app, actor));
    int domain = RP_GET(ed_world(app), actor, rp_actor)->domain;
    gui_begin_disabled(!ed_is_editing(app) || is_inner);
    show_id(app, actor);
    show_origin(app, actor);
    show_joint(app, actor);
    gui_end_disabled();
    gui_begin_disabled(!ed_is_editing(app));
    ed_label(app, GUI_DIM, "Domain", "The side of a network on which it runs");
    if (ed_edit_choice(app, domains, &domain)) {
        edit_selection(app, "set_domain", "domain", ed_quote(app, domains[domain]));
    }
    ed_show_actor_tags(app);
    gui_end_disabled();
}

static void show_component(ed_app *app, const ed_owner *owner, bool can_remove) {
    const rp_type *type = owner->type;
    const char *title = ed_title(app, type->name);
    bool is_open = ed_section(app, title, true);
    gui_tooltip(type->doc);
    gui_push_id(rp_hash_text(type->name));
    app->widgets.row = title;
    if (can_remove && ed_row_button(app, "Remove component", "×", GUI_DIM)) {
        ed_edit(app, "remove_component", "\"id\": %s, \"component\": %s",
                ed_selected_json(app, type), ed_quote(app, type->name));
    }
    gui_pop_id();
    if (is_open && type->field_count > 0) {
        ed_show_fields(app, owner);
    }
}

static void show_components(ed_app *app, rp_entity actor, const rp_json *stated) {
    const rp_world *world = ed_world(app);
    const rp_type *transform = rp_world_find_type(world, "transform"), *type;
    const rp_json *components = rp_json_find(stated, "components");
    show_component(app,
                   &(ed_owner){actor, transform, rp_stored_get(world, actor, transform),
                               rp_json_find(stated, "transform")},
                   false);
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        bool is_component = type->storage <= RP_STORAGE_ATTACHABLE && !type->managed &&
                            !type->message && !rp_type_is_tag(type);
        if (is_component && type != transform && rp_stored_has(world, actor, type)) {
            ed_owner owner = {actor, type, rp_stored_get(world, actor, type),
                              rp_stated_component(world, components, type)};
            show_component(app, &owner, ed_is_editing(app));
        }
    }
    for (uint32_t i = 0; components && components->type == RP_JSON_OBJECT && i < components->count;
         i++) {
        const char *name = components->items[i].key;
        if (rp_world_find_type(world, name) || rp_json_is_remark(name)) {
            continue;
        }
        gui_push_id(i);
        ed_label(app, GUI_DANGER, name, "No code declares this component. The scene keeps it.");
        if (ed_button(app, "Remove", NULL)) {
            ed_edit(app, "remove_component", "\"id\": %s, \"component\": %s",
                    ed_quote(app, ed_id_of(app, actor)), ed_quote(app, name));
        }
        gui_pop_id();
    }
}

static void add_component(ed_app *app, const rp_type *type) {
    for (size_t i = 0; i < app->selection.uids.count; i++) {
        rp_entity actor = ed_selected_at(app, i);
        if (!rp_entity_is_null(actor) && !rp_stored_has(ed_world(app), actor, type)) {
            ed_edit(app, "add_component", "\"id\": %s, \"component\": %s",
                    ed_quote(app, ed_id_of(app, actor)), ed_quote(app, type->name));
        }
    }
}

static void show_add_component(ed_app *app, rp_entity actor) {
    if (gui_button(ICON_ADD " Add component", (rp_vec2){gui_room().x, 0}, GUI_RAISED, GUI_TEXT)) {
        gui_drop_popup("components");
    }
    ed_mark(app, "button", "Add component");
    if (!ed_begin_popup_picker(app, "components")) {
        return;
    }
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(ed_world(app), i)); i++) {
        if (!rp_type_is_authorable(type) || type->storage == RP_STORAGE_RESOURCE || type->message ||
            rp_stored_has(ed_world(app), actor, type)) {
            continue;
        }
        size_t shown = app->widgets.options;
        if (ed_option(app, NULL, ed_title(app, type->name), type->script, false)) {
            add_component(app, type);
        }
        gui_tooltip(app->widgets.options > shown ? type->doc : NULL);
    }
    ed_end_options(app);
    gui_end_popup();
}

void ed_show_inspector(ed_app *app) {
    rp_entity actor = ed_primary(app);
    size_t count = app->selection.uids.count;
    if (rp_entity_is_null(actor)) {
        ed_placeholder(count > 0 && ed_host(app) ? "It is not alive at this tick."
                                                 : "Select an actor.");
        return;
    }
    gui_begin_disabled(app->editor->play.state == RP_PLAY_STARTING);
    if (ed_host(app)) {
        gui_wrapped_text(GUI_GOOD, ed_format(app, "At tick %" PRIu64 ". Changes end with Play.",
                                             rp_host_tick(ed_host(app))));
    } else if (count > 1) {
        gui_wrapped_text(GUI_ACCENT,
                         ed_format(app, "%zu actors. An edit goes to all of them.", count));
    }
    gui_begin_scroller("actor", (rp_vec2){0, ed_host(app) ? 0 : -1.25f * gui_row_height()}, false);
    show_name(app, actor);
    show_switches(app, actor);
    show_identity(app, actor);
    show_components(app, actor, ed_stated_actor(app));
    if (!ed_host(app)) {
        ed_show_actor_home(app);
    }
    gui_end_scroller();
    if (!ed_host(app)) {
        show_add_component(app, actor);
    }
    gui_end_disabled();
}
