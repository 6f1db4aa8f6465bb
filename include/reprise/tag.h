// Tags: names from the project's catalogue, configs/gameplay_tags.json, that entities carry.
//
// Each tag is an attachable marker whose type is named "tag." and its id, so checkpoints, saves and
// queries treat it as they do any component. Every function here that takes an id takes a former
// one too, and all but rp_tag_find report one that the catalogue lacks.
#pragma once

#include "reprise/query.h"
#include "reprise/world.h"

typedef struct rp_tag {
    const char *id;      ///< 1 to 100 bytes: letters, digits, and any of _ - . /
    const char *label;   ///< For people to read. By default the id.
    const char *was;     ///< Former ids, separated by commas. Old scenes and saves still load.
    bool retired;        ///< It is no tag any more, and only keeps its ids from being used again.
    const rp_type *type; ///< Filled in by the world.
} rp_tag;

/// Adds to the catalogue, between ticks. The text is copied. No id may be used twice, counting
/// former and retired ones.
RP_API rp_status rp_tag_define(rp_world *world, const rp_tag *tag);

/// The tag with this id. Null, with nothing reported, if there is none or it is retired.
RP_API const rp_tag *rp_tag_find(const rp_world *world, const char *id);

/// The catalogue in order of id, without what is retired. Null past the last.
RP_API const rp_tag *rp_tag_at(const rp_world *world, size_t index);

/// It is no failure to add a tag that the entity has, or to remove one that it lacks.
RP_API rp_status rp_tag_add(rp_world *world, rp_entity entity, const char *id);
RP_API rp_status rp_tag_remove(rp_world *world, rp_entity entity, const char *id);

/// False for a dead entity.
RP_API bool rp_tag_has(const rp_world *world, rp_entity entity, const char *id);

/// How many tags the entity has. The first `capacity` ids, in order, go to `ids`.
RP_API size_t rp_tag_list(const rp_world *world, rp_entity entity, const char **ids,
                          size_t capacity);

/// How many living entities have the tag. The first `capacity` go to `found`, in an order that is
/// part of the world's state. Unlike a query, this sees inactive actors, and what the hooks that
/// are running have changed. It costs a step for each that it finds, and for each such change.
RP_API size_t rp_actor_find_all_tagged(const rp_world *world, const char *id, rp_entity *found,
                                       size_t capacity);

/// The first of those, or null.
RP_API rp_entity rp_actor_find_tagged(const rp_world *world, const char *id);

/// The tag's marker type. Null if the tag is unknown.
RP_API const rp_type *rp_tag_type(const rp_world *world, const char *id);

/// What the macros below give. If the tag is unknown, that is reported, and its query finds
/// nothing.
RP_API rp_term rp_tag_term(const rp_world *world, const char *id, rp_access access);

/// Terms of a query: `RP_EACH(world, RP_WRITE(Health), RP_WITH_TAG(world, "enemy"))`.
#define RP_WITH_TAG(world, id) rp_tag_term(world, id, RP_ACCESS_WITH)
#define RP_WITHOUT_TAG(world, id) rp_tag_term(world, id, RP_ACCESS_WITHOUT)

/// Declares `T` as the marker of a tag in the catalogue, for a system's terms and for RP_HAS:
/// `RP_TAG(Enemy, "enemy");`
#define RP_TAG(T, id) RP_MARKER(T, .name = "tag." id, .storage = RP_STORAGE_ATTACHABLE)
