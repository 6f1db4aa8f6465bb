// The boxes around what actors look like.
#include "assets/built.h"
#include "assets/store.h"
#include "edit/sight.h"
#include "present/flats/gather.h"
#include "reprise/actor.h"
#include "reprise/flats.h"

rp_box rp_sprite_box(const rp_world *world, const rp_sprite *sprite) {
    rp_vec2 size = rp_sprite_size(world, sprite);
    float left = -sprite->pivot.x * size.x, top = sprite->pivot.y * size.y;
    float depth = sprite->billboard ? size.x / 2 : 0;
    return (rp_box){{left, top - size.y, -depth}, {left + size.x, top, depth}};
}

rp_box rp_actor_look_box(const rp_world *world, rp_entity actor) {
    const rp_sprite *sprite = RP_GET(world, actor, rp_sprite);
    const rp_render *render = RP_GET(world, actor, rp_render);
    const rp_built *built = render ? RP_GET(world, actor, rp_built) : NULL;
    const rp_asset_data *mesh = built ? rp_built_mesh_of(world, built).model : NULL;
    rp_box box =
        mesh ? (rp_box){mesh->model.low, mesh->model.high} : rp_actor_shape_box(world, actor);
    if (!rp_box_is_empty(box)) {
        return box;
    }
    bool is_missing = render && !built && (render->mesh.key || render->model.key);
    return is_missing ? (rp_box){{-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f}}
           : sprite   ? rp_sprite_box(world, sprite)
                      : box;
}

rp_box rp_actor_tree_box(const rp_world *world, rp_entity actor, size_t most) {
    rp_box all = RP_NO_BOX;
    for (rp_entity at = actor; !rp_entity_is_null(at) && most-- > 0;) {
        rp_transform pose = rp_actor_world_transform(world, at);
        rp_box own = rp_box_transform(rp_actor_look_box(world, at), &pose);
        rp_box_include(&all, rp_box_is_empty(own) ? pose.position : own.low);
        rp_box_include(&all, rp_box_is_empty(own) ? pose.position : own.high);
        rp_entity next = rp_actor_first_child(world, at);
        for (; rp_entity_is_null(next) && !rp_entity_equals(at, actor);
             at = rp_actor_parent(world, at)) {
            next = rp_actor_next_sibling(world, at);
        }
        at = next;
    }
    return all;
}
