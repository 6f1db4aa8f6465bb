// What a project has to choose from: its assets, prefabs, scenes and recordings.
#pragma once

#include "edit/editor.h"

/// Those of rp_asset_kind up to RP_ASSET_SCENE, and then these.
enum {
    RP_ITEM_PREFAB = RP_ASSET_KIND_COUNT,
    RP_ITEM_RECORDING,
    RP_ITEM_KIND_COUNT,
};

typedef struct rp_item {
    int kind;
    const char *name; ///< An asset's address, a prefab's name, or a path in the project.
    bool is_built_in, is_broken;
} rp_item;

/// Start one zeroed.
typedef struct rp_items {
    RP_ARRAY(rp_item) list; ///< By kind.
    rp_arena arena;
} rp_items;

/// Replaces the list. It looks at the disk for scenes and recordings.
rp_status rp_editor_list_items(const rp_editor *editor, rp_items *items);
void rp_items_free(rp_items *items);

/// "model", "prefab" and so on.
const char *rp_item_kind_name(int kind);

/// The kind of asset that a field is for, or RP_ANY_ASSET.
rp_asset_kind rp_field_asset_kind(const rp_field *field);

/// Whether an editor offers a component or a resource of this type.
bool rp_type_is_authorable(const rp_type *type);
