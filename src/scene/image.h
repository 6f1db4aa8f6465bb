// An image: a scene in the form that loads fastest. It knows no component, so a cook needs no game
// code, and a worker can open it. Spawning all of one gives the same world as loading its JSON.
#pragma once

#include "base/json/document.h"
#include "reprise/scene.h"

// Writing. Any thread.

typedef struct rp_image_writer rp_image_writer;

/// `source` is the scene's path in its project, for diagnostics. Null on failure.
rp_image_writer *rp_image_writer_create(const rp_services *services, const char *source);
void rp_image_writer_destroy(rp_image_writer *writer);

/// Copies the keys of a scene's root, other than "actors". A cell has none.
rp_status rp_image_writer_set_root(rp_image_writer *writer, rp_json_document *document,
                                   const rp_json *root);

/// Copies an item of "actors". Give them in file order.
rp_status rp_image_writer_add(rp_image_writer *writer, rp_json_document *document,
                              const rp_json *actor);

/// Makes it a part of a scene, whose references may name actors that are not loaded.
void rp_image_writer_make_part(rp_image_writer *writer);

/// For a part: an actor elsewhere in the scene that states a uid, and that this part may name.
rp_status rp_image_writer_add_foreign(rp_image_writer *writer, const char *id, uint64_t uid);

/// Appends the image. The same input gives the same bytes.
rp_status rp_image_writer_finish(rp_image_writer *writer, rp_buffer *bytes);

// Opening. Any thread.

typedef struct rp_image rp_image;

/// Takes over `bytes`, which are an image or a scene's text. Diagnostics call them `name`. Null on
/// failure.
rp_image *rp_image_open(const rp_services *services, const char *name, rp_buffer *bytes);

/// Null is ignored.
void rp_image_close(rp_image *image);

/// A hash of what it holds. A scene's text and its cooked image have the same one, and lines and
/// spacing make no difference. Never 0.
uint64_t rp_image_id(const rp_image *image);

/// Its distinct asset addresses. Null past the last.
const char *rp_image_address_at(const rp_image *image, size_t index);

// Binding. The thread that runs the world, between ticks or in a simulation module's step.

/// An image that has been checked against a world's components, archetypes and prefabs. It holds
/// none of the world's state, so it outlasts any restore.
typedef struct rp_bound_image rp_bound_image;

/// Changes no state of the world. Reports every problem of the image itself, and then gives null.
/// The image must outlive the result.
rp_bound_image *rp_image_bind(const rp_image *image, rp_world *world,
                              const rp_scene_checks *checks);
void rp_bound_image_destroy(rp_bound_image *bound);

/// Of actors, those inside instances included. They are numbered in order of spawning.
uint32_t rp_bound_image_count(const rp_bound_image *bound);
uint64_t rp_bound_image_uid(const rp_bound_image *bound, uint32_t actor);

typedef struct rp_image_spawn {
    uint32_t first, count; ///< The ones before `first` have been spawned.
    /// Trusted, and added to every actor. With rp_inactive_type among them, all start inactive.
    const rp_component_value *extras;
    size_t extra_count;
} rp_image_spawn;

/// Spawns a range, and writes the handles to `entities` unless that is null. An id or a uid that is
/// taken is a reported RP_REFUSED, after which the actors before it are there.
rp_status rp_bound_image_spawn(rp_bound_image *bound, rp_image_spawn range, rp_entity *entities);

/// An item of an entity field that names an actor outside the image.
typedef struct rp_foreign_reference {
    rp_entity holder; ///< Null for a resource.
    const rp_type *type;
    const rp_field *field;
    uint32_t item;
    uint64_t target; ///< Its uid.
} rp_foreign_reference;

typedef struct rp_foreign_listener {
    rp_status (*found)(void *user, rp_world *world, const rp_foreign_reference *reference);
    void *user;
} rp_foreign_listener;

/// Once all are spawned: sets the entity fields of a range, and ties instances together. A foreign
/// actor that is not there leaves null. `listener.found`, if set, hears of each foreign reference.
rp_status rp_bound_image_link(rp_bound_image *bound, uint32_t first, uint32_t count,
                              rp_foreign_listener listener);

/// Last: sets the resources, and for a whole world also the environment and the partition.
rp_status rp_bound_image_apply_root(rp_bound_image *bound, bool is_whole_world,
                                    rp_foreign_listener listener);

/// An actor as its scene has it, with its archetype and prefab merged in.
typedef struct rp_authored_actor {
    uint64_t uid, parent_uid;
    const char *id, *name, *parent_joint;
    rp_transform transform;
    uint8_t domain;
    bool active;
    bool persists; ///< False if its "partition" says "persist": false.
    /// Tags too. Entity fields have the handles of those that are there now.
    const rp_component_value *components;
    size_t component_count;
} rp_authored_actor;

/// The result lasts until the next call on `bound`.
rp_status rp_bound_image_describe(rp_bound_image *bound, uint32_t actor, rp_authored_actor *out);
