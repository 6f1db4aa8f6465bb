// Listing what a project has.
#include "edit/catalogue.h"

#include "base/files.h"
#include "base/report.h"
#include "present/assets.h"
#include "reprise/prefab.h"
#include "world/tags.h"

static bool add(rp_items *items, rp_item item) {
    return item.name && RP_ARRAY_PUSH(items->arena.allocator, &items->list, item);
}

static bool add_assets(const rp_catalog *catalog, rp_asset_kind kind, rp_items *items) {
    bool is_whole = true;
    for (const rp_built_in_asset *asset = rp_built_in_assets; asset->address; asset++) {
        is_whole &=
            asset->kind != kind || add(items, (rp_item){(int)kind, asset->address, true, false});
    }
    for (size_t i = 0; catalog && i < catalog->entries.count; i++) {
        const rp_catalog_entry *entry = &catalog->entries.items[i];
        is_whole &=
            entry->kind != kind ||
            add(items,
                (rp_item){(int)kind,
                          rp_arena_format(&items->arena, RP_ADDRESS_SCHEME "./%s", entry->path),
                          false, entry->id == 0});
    }
    return is_whole;
}

static bool add_files(const rp_editor *editor, int kind, const char *folder, const char *ending,
                      rp_items *items) {
    rp_services quiet = rp_services_quiet(editor->services);
    const char *path =
        folder[0] ? rp_path_join(&items->arena, editor->folder, folder) : editor->folder;
    rp_paths found = {0};
    uint32_t passed_over = 0;
    bool is_whole = path && rp_folder_find_readable(&quiet, &items->arena, path, ending, &found,
                                                    &passed_over) != RP_OUT_OF_MEMORY;
    for (size_t i = 0; i < found.count; i++) {
        is_whole &= add(
            items, (rp_item){.kind = kind, .name = found.items[i] + strlen(editor->folder) + 1});
    }
    return is_whole;
}

rp_status rp_editor_list_items(const rp_editor *editor, rp_items *items) {
    rp_items_free(items);
    items->arena.allocator = &editor->services->allocator;
    bool is_whole = true;
    for (rp_asset_kind kind = 0; kind < RP_ASSET_SCENE; kind++) {
        is_whole &= add_assets(editor->stage->project->catalog, kind, items);
    }
    is_whole &= editor->is_lone || add_files(editor, RP_ASSET_SCENE, "scenes", ".json", items);
    const char *name;
    for (size_t i = 0; (name = rp_prefab_name_at(editor->stage->world, i)); i++) {
        is_whole &= add(items, (rp_item){.kind = RP_ITEM_PREFAB,
                                         .name = rp_arena_text(&items->arena, name, strlen(name))});
    }
    // The folder of a lone scene may be anything, such as a home folder.
    static const char *const folders[] = {"", ".reprise/faults", ".reprise/play"};
    for (size_t i = editor->is_lone; i < RP_COUNT(folders); i++) {
        is_whole &= add_files(editor, RP_ITEM_RECORDING, folders[i], ".rec", items);
    }
    return is_whole ? RP_OK : rp_report_out_of_memory(editor->services);
}

void rp_items_free(rp_items *items) {
    if (items->arena.allocator) {
        RP_ARRAY_FREE(items->arena.allocator, &items->list);
        rp_arena_free(&items->arena);
    }
}

const char *rp_item_kind_name(int kind) {
    return kind == RP_ITEM_PREFAB      ? "prefab"
           : kind == RP_ITEM_RECORDING ? "recording"
           : kind == RP_ASSET_GRAPH    ? "graph"
                                       : rp_asset_kind_name((rp_asset_kind)kind);
}

rp_asset_kind rp_field_asset_kind(const rp_field *field) {
    if (field->widget >= RP_WIDGET_MODEL) {
        return (rp_asset_kind)(RP_ASSET_MODEL + field->widget - RP_WIDGET_MODEL);
    }
    rp_asset_kind kind = 0;
    while (kind < RP_ASSET_SCENE && strcmp(field->name, rp_item_kind_name((int)kind)) != 0) {
        kind++;
    }
    return kind < RP_ASSET_SCENE ? kind : RP_ANY_ASSET;
}

bool rp_type_is_authorable(const rp_type *type) {
    return !type->managed && !type->runtime_only && type->storage != RP_STORAGE_ROWS &&
           !rp_type_is_tag(type);
}
