// Operations on a scene's partition, and on where its actors are in it.
#include "base/json/number.h"
#include "edit/operating.h"
#include "edit/outline.h"

#include <stdlib.h>

#define GRID_KEYS "cell_size load_radius unload_padding far_radius"

static rp_status set_in_root(rp_operating *op, rp_json_route route, const char *value) {
    return rp_op_change(op, NULL,
                        (rp_json_change){.route = route, .value = value, .kept_steps = 1});
}

// Moves the actors of one grid to another, or with null to the default one.
static rp_status move_actors(rp_operating *op, const char *from, const char *to) {
    for (rp_node *node = op->document->first; node; node = node->next) {
        if (node->excerpt->grid && strcmp(node->excerpt->grid, from) == 0) {
            RP_TRY(rp_op_change(
                op, node, (rp_json_change){.route = RP_ROUTE("partition", "grid"), .value = to}));
        }
    }
    return RP_OK;
}

static rp_status remove_level(rp_operating *op, uint32_t level) {
    RP_TRY(move_actors(op, op->editor->partition.names[level], NULL));
    return set_in_root(op, RP_ROUTE("partition", "grids", rp_op_format(op, "%u", level - 1)), NULL);
}

static rp_status set_grid_count(rp_operating *op) {
    const rp_partition *partition = &op->editor->partition;
    uint64_t count = rp_argument_whole(op->arguments, "value", UINT64_MAX);
    if (count >= RP_MAX_GRIDS) {
        return rp_op_refuse(op, RP_CODE_BAD_PARTITION, "grid_count is a whole number from 0 to %d",
                            RP_MAX_GRIDS - 1);
    }
    for (uint32_t level = partition->level_count - 1; level > count; level--) {
        RP_TRY(remove_level(op, level));
    }
    uint32_t number = partition->level_count - 1, taken;
    for (uint32_t level = partition->level_count; level <= count; level++) {
        const char *name;
        do {
            name = rp_op_format(op, "grid_%u", ++number);
        } while (rp_partition_find_level(partition, name, &taken));
        const char *grid = rp_op_format(
            op, "{\"name\": \"%s\", \"cell_size\": [256, 0, 256], \"load_radius\": 1}", name);
        RP_TRY(level == 1
                   ? set_in_root(op, RP_ROUTE("partition", "grids"), rp_op_format(op, "[%s]", grid))
                   : set_in_root(op, RP_ROUTE("partition", "grids", "end"), grid));
    }
    return RP_OK;
}

static const char *spell_with_axis(rp_operating *op, rp_vec3 size, uint64_t axis,
                                   const char *value) {
    const float parts[] = {size.x, size.y, size.z};
    rp_buffer text = {.allocator = op->arena.allocator};
    for (uint64_t i = 0; i < 3; i++) {
        rp_buffer_append_text(&text, i ? ", " : "[");
        if (i == axis) {
            rp_buffer_append_text(&text, value);
        } else {
            rp_json_put_f32(&text, parts[i]);
        }
    }
    rp_buffer_append_text(&text, "]");
    return rp_op_keep(op, &text);
}

// Finds the level that a path is about, and moves the path on to its key. It uses up the index if
// it needs that.
static bool find_level(const rp_operating *op, const char **path, uint64_t *index,
                       uint64_t *level) {
    *level = 0;
    if (rp_text_starts_with(*path, "grids.")) {
        *level = *index < RP_MAX_GRIDS ? *index + 1 : RP_MAX_GRIDS;
        *index = UINT64_MAX;
        *path += strlen("grids.");
    } else if (rp_text_starts_with(*path, "grids[")) {
        char *end;
        uint64_t number = strtoull(*path + strlen("grids["), &end, 10);
        bool is_whole = end > *path + strlen("grids[") && rp_text_starts_with(end, "].");
        *level = is_whole && number < RP_MAX_GRIDS ? number + 1 : RP_MAX_GRIDS;
        *path = is_whole ? end + 2 : end;
    }
    return *level < op->editor->partition.level_count;
}

static rp_status set_level_key(rp_operating *op, const char *path) {
    const rp_partition *partition = &op->editor->partition;
    const char *key = path, *value = rp_op_spell(op, rp_json_find(op->arguments, "value"));
    uint64_t index = rp_argument_whole(op->arguments, "index", UINT64_MAX), level;
    if (!find_level(op, &key, &index, &level)) {
        return rp_op_refuse(op, RP_CODE_BAD_PARTITION,
                            "\"%.200s\" names none of the scene's %u named grids, counted from 0",
                            path, partition->level_count - 1);
    }
    if (!rp_names_contain(level ? GRID_KEYS " name" : GRID_KEYS " enabled", key)) {
        return rp_op_refuse(op, RP_CODE_UNKNOWN_KEY, "\"%.200s\" is none of: " GRID_KEYS " %s", key,
                            level ? "name" : "enabled grid_count");
    }
    if (index != UINT64_MAX && (index > 2 || strcmp(key, "cell_size") != 0)) {
        return rp_op_refuse(op, RP_CODE_BAD_ARGUMENT,
                            "\"index\" is an axis of a cell_size, from 0 to 2");
    }
    value = index != UINT64_MAX
                ? spell_with_axis(op, partition->levels[level].cell_size, index, value)
                : value;
    RP_TRY(strcmp(key, "name") == 0 ? move_actors(op, partition->names[level], value) : RP_OK);
    return set_in_root(
        op,
        level ? RP_ROUTE("partition", "grids", rp_op_format(op, "%u", (uint32_t)level - 1), key)
              : RP_ROUTE("partition", key),
        value);
}

rp_status rp_op_set_partition(rp_operating *op) {
    const char *path = rp_argument_text(op->arguments, "path", "");
    const rp_json *root = rp_op_read(op, op->document->root);
    RP_TRY(root ? RP_OK : RP_OUT_OF_MEMORY);
    // A block switches streaming on just by being there.
    RP_TRY(rp_json_find(root, "partition")
               ? RP_OK
               : set_in_root(op, RP_ROUTE("partition", "enabled"), "false"));
    return strcmp(path, "grid_count") == 0 ? set_grid_count(op) : set_level_key(op, path);
}

static rp_status find_grid(const rp_operating *op, const char *name, uint32_t *level) {
    *level = 0;
    return !name[0] || rp_partition_find_level(&op->editor->partition, name, level)
               ? RP_OK
               : rp_op_refuse(op, RP_CODE_BAD_PARTITION, "the scene has no grid \"%.200s\"", name);
}

rp_status rp_op_remove_grid(rp_operating *op) {
    uint32_t level;
    RP_TRY(find_grid(op, rp_argument_text(op->arguments, "grid", ""), &level));
    return level ? remove_level(op, level)
                 : rp_op_refuse(op, RP_CODE_BAD_PARTITION, "the default grid cannot be removed");
}

rp_status rp_op_set_pinned(rp_operating *op) {
    bool is_pinned = rp_argument_bool(op->arguments, "pinned", false);
    return rp_op_set(op, RP_ROUTE("partition", "pinned"), is_pinned ? "true" : NULL, 0);
}

static rp_status set_on_root(rp_operating *op, const char *key, const char *value) {
    return value && !rp_node_is_root(op->node)
               ? rp_op_refuse(op, RP_CODE_BAD_PARTITION,
                              "\"%.200s\" goes with its root, so set that on \"%.200s\"", op->id,
                              rp_node_root(op->node)->excerpt->id)
               : rp_op_set(op, RP_ROUTE("partition", key), value, 0);
}

rp_status rp_op_set_grid(rp_operating *op) {
    const char *name = rp_argument_text(op->arguments, "grid", "");
    uint32_t level;
    RP_TRY(find_grid(op, name, &level));
    return set_on_root(op, "grid", level ? rp_op_spell_text(op, name) : NULL);
}

rp_status rp_op_set_persist(rp_operating *op) {
    return set_on_root(op, "persist",
                       rp_argument_bool(op->arguments, "persist", true) ? NULL : "false");
}
