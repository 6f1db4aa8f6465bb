// What other layers need of the tag catalogue.
#pragma once

#include "base/text.h"
#include "reprise/tag.h"

#define RP_TAG_PREFIX "tag."

/// Of a catalogue's file. Despawning an entity that has attachments takes a step for each tag.
enum {
    RP_MAX_TAGS = 4096
};

/// `type` is the world's description, or one from a save.
static inline bool rp_type_is_tag(const rp_type *type) {
    return type->size == 0 && rp_text_starts_with(type->name, RP_TAG_PREFIX);
}

/// Why `id` cannot be a new tag's id or former id, to follow it in a message. Null if it can.
const char *rp_tag_id_problem(const rp_world *world, const char *id);

/// What to do about an unknown tag, to end a message with. Start `suggestion` with its id.
const char *rp_tag_hint(const rp_world *world, rp_suggestion *suggestion);

/// Refuses each marker from RP_TAG whose tag is not in the catalogue, which is at `place`.
rp_status rp_tags_check_declared(const rp_world *world, rp_place place);

/// Stands in a term for a tag that was reported as unknown, so that its query fails quietly.
extern const rp_type rp_unknown_tag_type;
