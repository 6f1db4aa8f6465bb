// Matching one actor against the words of a search.
#include "edit/filter.h"

#include "base/text.h"
#include "edit/outline.h"
#include "reprise/prefab.h"
#include "reprise/tag.h"

#include <stdio.h>

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool rp_text_has_folded(const char *text, const char *part) {
    do {
        size_t at = 0;
        while (part[at] && folded(text[at]) == folded(part[at])) {
            at++;
        }
        if (!part[at]) {
            return true;
        }
    } while (*text++);
    return false;
}

// What follows `start` in the word, or null.
static const char *after(const char *word, const char *start) {
    return rp_text_starts_with(word, start) ? word + strlen(start) : NULL;
}

static bool is(const char *what, const rp_world *world, rp_entity actor, const rp_node *node) {
    return strcmp(what, "pinned") == 0     ? node && node->excerpt->is_pinned
           : strcmp(what, "active") == 0   ? RP_GET(world, actor, rp_actor)->active
           : strcmp(what, "inactive") == 0 ? !RP_GET(world, actor, rp_actor)->active
           : strcmp(what, "prefab") == 0
               ? RP_HAS(world, actor, rp_instance)
               : strcmp(what, "root") == 0 && rp_entity_is_null(rp_actor_parent(world, actor));
}

static bool has_type(const rp_world *world, rp_entity actor, const rp_type *type) {
    return type && type->storage < RP_STORAGE_RESOURCE && rp_component_get(world, actor, type);
}

static bool meets(const char *word, const rp_world *world, rp_entity actor, const rp_node *node) {
    const rp_actor *identity = RP_GET(world, actor, rp_actor);
    const char *rest;
    if ((rest = after(word, "is:"))) {
        return is(rest, world, actor, node);
    }
    if ((rest = after(word, "has:"))) {
        return has_type(world, actor, rp_world_find_type(world, rest));
    }
    if ((rest = after(word, "tag:"))) {
        const rp_tag *tag = rp_tag_find(world, rest);
        return tag && has_type(world, actor, tag->type);
    }
    if ((rest = after(word, "grid:"))) {
        const char *grid = node && node->excerpt->grid ? node->excerpt->grid : "default";
        return node && rp_node_is_root(node) && strcmp(grid[0] ? grid : "default", rest) == 0;
    }
    if ((rest = after(word, "archetype:"))) {
        return rp_text_equals_folded(rp_string_text(world, identity->archetype), rest);
    }
    if ((rest = after(word, "prefab:"))) {
        const rp_instance *instance = RP_GET(world, actor, rp_instance);
        return instance && rp_text_has_folded(rp_string_text(world, instance->prefab), rest);
    }
    return rp_text_has_folded(rp_string_text(world, identity->id), word) ||
           rp_text_has_folded(rp_string_text(world, identity->name), word);
}

bool rp_filter_matches(const char *filter, const rp_world *world, rp_entity actor,
                       const rp_node *node) {
    if (!RP_HAS(world, actor, rp_actor)) {
        return false;
    }
    for (size_t length; *(filter += strspn(filter, " ")); filter += length) {
        char word[RP_FILTER_SIZE];
        length = strcspn(filter, " ");
        bool is_negated = filter[0] == '-' && length > 1;
        size_t kept = RP_MIN(length - is_negated, sizeof word - 1);
        memcpy(word, filter + is_negated, kept);
        word[kept] = '\0';
        if (meets(word, world, actor, node) == is_negated) {
            return false;
        }
    }
    return true;
}
