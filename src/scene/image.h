// An image: a scene in the form that loads fastest. It knows no component, so a cook needs no game
// code, and a worker can open it. Loading one gives the same world as loading its JSON.
//
// Actors that differ only in who they are, where they are and some numbers have one shape. Only
// shapes are decoded, and each actor is a copy of its shape with those things filled in.
#pragma once

#include "base/json/document.h"
#include "reprise/scene.h"

// Writing. Any thread. Problems are noted in the document.

typedef struct rp_image_writer rp_image_writer;

/// The document must outlive it. Null on failure.
rp_image_writer *rp_image_writer_create(rp_json_document *document);
void rp_image_writer_destroy(rp_image_writer *writer);

/// Copies an item of "actors". Give them in file order.
rp_status rp_image_writer_add(rp_image_writer *writer, const rp_json *actor);

/// Gives the uid of an id that an actor may name, for when no such actor is loaded.
rp_status rp_image_writer_add_uid(rp_image_writer *writer, const char *id, uint64_t uid);

typedef enum rp_image_scope {
    RP_IMAGE_WHOLE,
    RP_IMAGE_BASE, ///< Of a partitioned scene. It has the root's keys, and a manifest.
    RP_IMAGE_CELL,
} rp_image_scope;

/// Replaces `bytes` with the image. The same input gives the same bytes. Only a base has a
/// `manifest`.
rp_status rp_image_writer_finish(rp_image_writer *writer, rp_image_scope scope,
                                 const rp_buffer *manifest, rp_buffer *bytes);

/// All of that for a document that has just been opened as RP_JSON_STREAMED("actors").
void rp_image_put(rp_json_document *document, rp_buffer *bytes);

// Opening. Any thread.

typedef struct rp_image rp_image;

/// Whether these bytes are meant to be an image.
bool rp_image_starts(const char *bytes, size_t size);

/// Takes over `bytes`, which are an image or a scene's text. Diagnostics call them `name`. Null on
/// failure.
rp_image *rp_image_open(const rp_services *services, const char *name, rp_buffer *bytes);

/// The same for what a file holds.
rp_image *rp_image_open_file(const rp_services *services, const char *path);

/// Null is ignored.
void rp_image_close(rp_image *image);

/// A hash of what it holds. A scene's text and its cooked image have the same one, and lines and
/// spacing make no difference. Never 0.
uint64_t rp_image_id(const rp_image *image);

/// Its distinct asset addresses. Null past the last.
const char *rp_image_address_at(const rp_image *image, size_t index);

/// The id of one of its items. Null past the last.
const char *rp_image_id_at(const rp_image *image, size_t index);

/// Empty unless it is a base.
rp_reader rp_image_manifest(const rp_image *image);

// Spawning. The thread that runs the world, between ticks or in a simulation module's step.

/// As rp_scene_load. A base also gives the world its partition.
rp_status rp_image_load(rp_world *world, const rp_image *image, const rp_scene_checks *checks);

/// An image that has been checked against a world's components, archetypes and prefabs. It holds
/// none of the world's state, so it outlasts any restore.
typedef struct rp_bound_image rp_bound_image;

/// Changes no state of the world. Reports the image's problems, and if any is an error gives null.
/// The image and the world must outlive the result.
rp_bound_image *rp_image_bind(const rp_image *image, rp_world *world,
                              const rp_scene_checks *checks);

/// Null is ignored.
void rp_bound_image_destroy(rp_bound_image *bound);
const rp_image *rp_bound_image_source(const rp_bound_image *bound);

/// Reports and refuses an image in which some actor's parent is in no part of it.
rp_status rp_bound_image_require_parents(const rp_bound_image *bound);

/// An item is an actor, with the inner ones if it is an instance. Each comes after its parent.
uint32_t rp_bound_image_count(const rp_bound_image *bound);

typedef struct rp_item_facts {
    const char *id;
    uint64_t uid;
    uint32_t actors;
    bool has_parent;
    rp_entity parent; ///< Null if it is not there. It may be absent.
    bool persists;    ///< False if its "partition" says "persist": false.
} rp_item_facts;

rp_item_facts rp_bound_image_describe(const rp_bound_image *bound, uint32_t index);

/// Says which inner actors of an instance to leave out, with all below them. It may be zeroed.
typedef struct rp_spawn_filter {
    bool (*skips)(const void *user, const char *id, uint64_t uid);
    const void *user;
} rp_spawn_filter;

/// Spawns an item under `parent`, or else as an inactive root that must be held next. An id or a
/// uid that is taken is a reported RP_REFUSED. Part of an instance may then be left, in `entity`.
rp_status rp_bound_image_spawn(rp_bound_image *bound, uint32_t item, rp_entity parent,
                               rp_spawn_filter filter, rp_entity *entity);

bool rp_bound_image_has_links(const rp_bound_image *bound, uint32_t item);

/// Once all are spawned: sets the entity fields of an item that is there. An actor that is missing,
/// or is held in a roster other than `roster`, gives a stand-in.
rp_status rp_bound_image_link(rp_bound_image *bound, uint32_t item, uint64_t roster);

/// Last: sets the resources, and if it replaces the world also the environment and the partition.
rp_status rp_bound_image_apply_root(rp_bound_image *bound, bool replaces, uint64_t roster);
