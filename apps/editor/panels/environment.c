// The sky, and the scene's other resources.
#include "edit/operations.h"
#include "editor/panels/fields.h"
#include "editor/panels/panels.h"
#include "reprise/scenery.h"

static ed_owner owner_of(ed_app *app, const rp_json *root, const rp_type *type) {
    const rp_json *environment = rp_json_find(root, "environment");
    const rp_json *stated = rp_stated_component(ed_world(app), environment, type);
    stated = strcmp(type->name, "environment") == 0 ? environment : stated;
    return (ed_owner){.type = type,
                      .value = rp_resource_get(ed_world(app), type),
                      .stated = stated ? stated
                                       : rp_stated_component(
                                             ed_world(app), rp_json_find(root, "resources"), type)};
}

static void show_resource(ed_app *app, const rp_json *root, const rp_type *type) {
    ed_owner owner = owner_of(app, root, type);
    if (owner.value) {
        ed_show_fields(app, &owner);
    }
}

void ed_show_environment(ed_app *app) {
    static const char *const skies[] = {
        [RP_SKY_GRADIENT] = "sky", [RP_SKY_SKYBOX] = "skybox", [RP_SKY_ATMOSPHERE] = "atmosphere"};
    const rp_world *world = ed_world(app);
    const rp_json *root =
        ed_host(app) ? NULL
                     : rp_excerpt_read(app->services, &app->arena, app->editor->document->root);
    uint32_t source = (uint32_t)RP_GET_RESOURCE(world, rp_environment)->source;
    gui_begin_disabled(app->editor->play.state == RP_PLAY_STARTING);
    if (ed_section(app, "Sky", true)) {
        show_resource(app, root, rp_world_find_type(world, "environment"));
        show_resource(app, root,
                      rp_world_find_type(world, skies[source < RP_COUNT(skies) ? source : 0]));
    }
    const rp_type *type;
    for (size_t i = 0; (type = rp_world_type_at(world, i)); i++) {
        if (type->storage != RP_STORAGE_RESOURCE || type->field_count == 0 || type->managed ||
            (type->runtime_only && !ed_host(app)) ||
            rp_names_contain("environment sky skybox atmosphere", type->name)) {
            continue;
        }
        bool is_open = ed_section(app, ed_title(app, type->name), false);
        gui_tooltip(type->doc);
        if (is_open) {
            show_resource(app, root, type);
        }
    }
    gui_end_disabled();
}
