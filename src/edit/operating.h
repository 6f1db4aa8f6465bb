// What operations are written with.
#pragma once

#include "base/json/edit.h"
#include "edit/operations.h"
#include "world/engine.h"
#include "world/prefabs.h"

struct rp_operating {
    rp_editor *editor;
    const rp_services *services;
    rp_document *document;
    rp_world *world; ///< The edit world, as it was before the operation.
    const rp_json *arguments;
    rp_arena arena;
    bool is_out_of_memory; ///< Then nothing more is recorded.
    const rp_node *last_moved;

    // The target, if there is one.
    const char *id;
    rp_node *node;     ///< Its own, or its instance's.
    const char *inner; ///< Its id within that instance, or null.
    rp_entity actor;
};

// operating.c

/// With no arguments and no target. Free its arena afterwards.
rp_operating rp_operating_make(rp_editor *editor);

/// Reports why the edit is refused, and returns RP_BAD_INPUT.
rp_status rp_op_refuse(const rp_operating *op, rp_code code, const char *format, ...)
    RP_PRINTF(3, 4);

/// Makes an actor the target.
rp_status rp_op_aim(rp_operating *op, const char *id, bool may_be_inner);

/// Text in the operation's arena. If memory runs out, each notes that and gives "null".
const char *rp_op_format(rp_operating *op, const char *format, ...) RP_PRINTF(2, 3);
const char *rp_op_spell(rp_operating *op, const rp_json *value);
const char *rp_op_spell_text(rp_operating *op, const char *text);
const char *rp_op_keep(rp_operating *op, rp_buffer *text); ///< It frees the buffer.

/// Both record a delta and apply it to the document. They take over the reference to the new
/// excerpt.
rp_status rp_op_record(rp_operating *op, rp_delta delta);
rp_status rp_op_place(rp_operating *op, uint64_t key, rp_placing placing);

/// Both give an actor another text, or with a null node the root.
rp_status rp_op_replace(rp_operating *op, rp_node *node, const rp_buffer *text);
rp_status rp_op_change(rp_operating *op, rp_node *node, rp_json_change change);

/// For an actor's text that is not in the document: a copy to free, and setting a value in one.
rp_buffer rp_op_text_of(const rp_operating *op, const rp_excerpt *excerpt);
rp_status rp_op_set_key(rp_operating *op, rp_buffer *text, rp_json_route route, const char *value);

/// An excerpt's values, or null on failure.
const rp_json *rp_op_read(rp_operating *op, const rp_excerpt *excerpt);

/// What the document states of the target: its object, or its override. `*stated` may be null.
rp_status rp_op_read_target(rp_operating *op, const rp_json **stated);

/// Changes that. A null value removes, with the containers that this empties but for the first
/// `kept` on the route.
rp_status rp_op_set(rp_operating *op, rp_json_route route, const char *value, size_t kept);

/// What the target is in its prefab. Null if it is of none.
const rp_prefab_part *rp_op_part(const rp_operating *op);

/// Whether the target has a component or a tag from its archetype or its prefab.
bool rp_op_inherits(const rp_operating *op, const rp_type *type);

/// Writes the parts of `wanted` that are asked for as the target's own transform, rounded so that
/// the file stays readable.
typedef struct rp_transform_parts {
    bool position, rotation, scale;
} rp_transform_parts;
rp_status rp_op_write_transform(rp_operating *op, rp_transform wanted, rp_transform_parts parts);

// references.c

/// New ids by the keys of old ones. The empty id stands for an actor that is gone.
typedef struct rp_renaming {
    rp_map ids;
    /// What to do with a reference that `ids` lacks. Null leaves it.
    rp_status (*other)(rp_operating *op, const char *id, const char *field, bool *clears);
} rp_renaming;

/// Adds an actor, and the inner actors that it has if it is an instance of `prefab`.
rp_status rp_renaming_add(rp_operating *op, rp_renaming *renaming, const char *from, const char *to,
                          const char *prefab_name);

/// Rewrites the references, and the parent, in the text of one actor.
rp_status rp_renaming_rewrite(rp_operating *op, const rp_renaming *renaming, rp_buffer *text);

/// The same for an actor of the document, or with null for its root.
rp_status rp_renaming_rewrite_node(rp_operating *op, const rp_renaming *renaming, rp_node *node);

/// Rewrites the references in the root, and in each actor that is not itself among the renamed.
rp_status rp_renaming_apply(rp_operating *op, const rp_renaming *renaming);

// op_actors.c

/// An id that no actor has, and `taken` neither unless it is null, made from `wish`.
const char *rp_op_free_id(rp_operating *op, const char *wish, const rp_map *taken);

/// Parses the text, and adds the actor after another, or with null first.
rp_status rp_op_add_text(rp_operating *op, const rp_buffer *text, const rp_node *after);
rp_status rp_op_note_made(rp_operating *op, const char *id);

/// Removes a node's descendants, and with `with_root` the node.
rp_status rp_op_remove_tree(rp_operating *op, rp_node *root, bool with_root);

/// Sets one key of the target's transform, or with a null value resets it.
rp_status rp_op_set_transform_part(rp_operating *op, const char *key, const char *value);

// op_fields.c

/// Refuses a component, a field or a tag that the project lacks.
rp_status rp_op_check_components(rp_operating *op, const rp_json *components);
rp_status rp_op_find_tag(rp_operating *op, const char *id, const rp_type **type);

// op_project.c

/// Records new contents for a file of the project. `before` is null for one that does not exist.
rp_status rp_op_write_file(rp_operating *op, rp_delta_kind kind, const char *name,
                           const rp_buffer *before, const rp_buffer *after);
rp_status rp_op_require_project(const rp_operating *op);

// The operations of the table.
rp_status rp_op_add(rp_operating *op);
rp_status rp_op_remove(rp_operating *op);
rp_status rp_op_duplicate(rp_operating *op);
rp_status rp_op_paste(rp_operating *op);
rp_status rp_op_set_parent(rp_operating *op);
rp_status rp_op_set_joint(rp_operating *op);
rp_status rp_op_set_id(rp_operating *op);
rp_status rp_op_set_name(rp_operating *op);
rp_status rp_op_set_active(rp_operating *op);
rp_status rp_op_set_domain(rp_operating *op);
rp_status rp_op_set_archetype(rp_operating *op);
rp_status rp_op_set_transform(rp_operating *op);
rp_status rp_op_set_field(rp_operating *op);
rp_status rp_op_add_component(rp_operating *op);
rp_status rp_op_remove_component(rp_operating *op);
rp_status rp_op_add_tag(rp_operating *op);
rp_status rp_op_remove_tag(rp_operating *op);
rp_status rp_op_make_prefab(rp_operating *op);
rp_status rp_op_set_environment(rp_operating *op);
rp_status rp_op_set_partition(rp_operating *op);
rp_status rp_op_remove_grid(rp_operating *op);
rp_status rp_op_set_pinned(rp_operating *op);
rp_status rp_op_set_grid(rp_operating *op);
rp_status rp_op_set_persist(rp_operating *op);
rp_status rp_op_define_tag(rp_operating *op);
rp_status rp_op_delete_tag(rp_operating *op);
rp_status rp_op_set_setting(rp_operating *op);
