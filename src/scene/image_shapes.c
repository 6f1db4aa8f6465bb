// A shape's key is a hash of all of an actor but its identity, its transform and its slots'
// numbers.
#include "scene/image_shapes.h"

#include "base/hash.h"
#include "base/json/number.h"
#include "base/json/stream.h"
#include "scene/schema.h"

enum {
    // No two numbers that are spelt so briefly are the same double, so a double tells all of one.
    LONGEST_SLOT_NUMBER = 15,
};

static uint64_t hash_value(const rp_json *value) {
    uint64_t hash = value->type;
    if (value->type >= RP_JSON_ARRAY) {
        RP_JSON_EACH(item, value) {
            hash = rp_hash_pair(hash, hash_value(item) + (item->key ? rp_hash_text(item->key) : 0));
        }
    } else if (value->type >= RP_JSON_NUMBER) {
        size_t size = value->type == RP_JSON_NUMBER ? value->count : strlen(value->text);
        hash = rp_hash_pair(hash, rp_hash_bytes(value->text, size));
    }
    return hash;
}

// False unless a float field would get from the double just what it gets from the text.
static bool read_number(const rp_json *value, double *number) {
    float narrow;
    if (value->type != RP_JSON_NUMBER ||
        rp_json_parse_f64(value->text, value->count, number) != RP_NUMBER_FINE ||
        rp_json_parse_f32(value->text, value->count, &narrow) != RP_NUMBER_FINE) {
        return false;
    }
    // Tools write all of a float's digits. A number that is not whole as a double is not as text.
    bool is_fraction = *number > -1e15 && *number < 1e15 && *number != (double)(int64_t)*number;
    bool is_exact = value->count <= LONGEST_SLOT_NUMBER &&
                    (*number != 0 || !memchr(value->text, 'e', value->count));
    return (is_fraction || (is_exact && *number > -1e15 && *number < 1e15)) &&
           narrow == (float)*number;
}

// Four numbers may be a quaternion, which no witness could show to be all zero.
static bool read_slot(const rp_json *value, rp_found_slot *slot) {
    *slot = (rp_found_slot){.width = rp_slot_width(value),
                            .offsets = {value->offset, value->offset, value->offset}};
    double square = 0;
    for (uint32_t i = 0; i < slot->width; i++) {
        if (!read_number(value->type == RP_JSON_ARRAY ? &value->items[i] : value,
                         &slot->first[i])) {
            return false;
        }
        square += slot->first[i] * slot->first[i];
    }
    for (size_t i = 0; i < RP_WITNESSES; i++) {
        slot->slot.witnesses[i] = slot->first[0];
    }
    return slot->width > 0 && (slot->width < 4 || (square > 1e-6 && square < 1e18));
}

static bool hash_components(rp_shapes_found *found, const rp_json *components, uint64_t *hash) {
    for (uint32_t c = 0; c < components->count; c++) {
        const rp_json *component = &components->items[c];
        bool has_fields = component->type == RP_JSON_OBJECT;
        *hash = rp_hash_pair(*hash, rp_hash_text(component->key) +
                                        (has_fields ? 0 : hash_value(component)));
        for (uint32_t f = 0; has_fields && f < component->count; f++) {
            const rp_json *field = &component->items[f];
            rp_found_slot slot;
            bool is_slot = read_slot(field, &slot);
            slot.slot.component = c;
            slot.slot.field = f;
            uint64_t form = is_slot ? (uint64_t)slot.width << 8 | field->type : hash_value(field);
            *hash = rp_hash_pair(*hash, rp_hash_pair(rp_hash_text(field->key), form));
            if (is_slot && !RP_ARRAY_PUSH(found->arena.allocator, &found->slots, slot)) {
                return false;
            }
        }
    }
    return true;
}

// RP_ACTOR_KEY_COUNT for an unknown one.
static int key_number(const rp_json *member) {
    int key = 0;
    while (key < RP_ACTOR_KEY_COUNT && !rp_json_key_is(member, rp_actor_keys[key])) {
        key++;
    }
    return key;
}

static bool is_left_out(const rp_json *member, int key) {
    return key == RP_ACTOR_ID || key == RP_ACTOR_UID || key == RP_ACTOR_NAME ||
           key == RP_ACTOR_TRANSFORM || key == RP_ACTOR_PARTITION || rp_json_is_remark(member->key);
}

static bool hash_actor(rp_shapes_found *found, const rp_json *actor, uint64_t *hash) {
    found->slots.count = 0;
    RP_JSON_EACH(member, actor) {
        int key = key_number(member);
        if (is_left_out(member, key)) {
            continue;
        }
        *hash = rp_hash_pair(*hash, rp_hash_text(member->key) + member->type);
        if (key == RP_ACTOR_COMPONENTS && member->type == RP_JSON_OBJECT) {
            if (!hash_components(found, member, hash)) {
                return false;
            }
        } else if (key != RP_ACTOR_PARENT_ID && key != RP_ACTOR_KEY_COUNT) {
            *hash = rp_hash_pair(*hash, hash_value(member));
        }
    }
    return true;
}

static bool add_shape(rp_shapes_found *found, const rp_json *actor, uint32_t flags) {
    rp_json *copy = (rp_json *)rp_json_copy(&found->arena, actor);
    rp_found_slot *slots =
        rp_arena_copy(&found->arena, found->slots.items, found->slots.count * sizeof *slots);
    if (!copy || !slots) {
        return false;
    }
    rp_json *members = (rp_json *)copy->items;
    copy->count = 0;
    for (uint32_t i = 0; i < actor->count; i++) {
        if (!is_left_out(&members[i], key_number(&members[i]))) {
            members[copy->count++] = members[i];
        }
    }
    rp_found_shape shape = {copy, slots, flags, (uint32_t)found->slots.count};
    return RP_ARRAY_PUSH(found->arena.allocator, &found->shapes, shape);
}

static bool is_whole(double number) {
    return number == (double)(int64_t)number;
}

static void witness(rp_found_slot *known, double number, uint32_t offset) {
    double *witnesses = known->slot.witnesses;
    const bool is_new[RP_WITNESSES] = {number<witnesses[0], number> witnesses[1],
                                       !is_whole(number) && is_whole(witnesses[2])};
    for (size_t i = 0; i < RP_WITNESSES; i++) {
        witnesses[i] = is_new[i] ? number : witnesses[i];
        known->offsets[i] = is_new[i] ? offset : known->offsets[i];
    }
}

static bool take_numbers(rp_shapes_found *found, const rp_found_shape *shape) {
    for (uint32_t i = 0; i < shape->slot_count; i++) {
        const rp_found_slot *own = &found->slots.items[i];
        rp_found_slot *known = &shape->slots[i];
        known->varies |=
            memcmp((const char *)own->first, (const char *)known->first, sizeof own->first) != 0;
        for (uint32_t n = 0; n < own->width; n++) {
            witness(known, own->first[n], own->offsets[0]);
            if (!RP_ARRAY_PUSH(found->arena.allocator, &found->numbers, own->first[n])) {
                return false;
            }
        }
    }
    return true;
}

bool rp_shapes_add(rp_shapes_found *found, const rp_json *actor, uint32_t flags, uint32_t *shape) {
    uint64_t key = flags;
    if (!hash_actor(found, actor, &key)) {
        return false;
    }
    uintptr_t number = (uintptr_t)rp_map_get(&found->by_key, key | 1);
    if (!number) {
        number = found->shapes.count + 1;
        if (!add_shape(found, actor, flags) ||
            !rp_map_put(found->arena.allocator, &found->by_key, key | 1, rp_map_number(number))) {
            return false;
        }
    }
    *shape = (uint32_t)number - 1;
    return take_numbers(found, &found->shapes.items[*shape]);
}

void rp_shapes_free(rp_shapes_found *found) {
    const rp_allocator *allocator = found->arena.allocator;
    rp_map_free(allocator, &found->by_key);
    RP_ARRAY_FREE(allocator, &found->shapes);
    RP_ARRAY_FREE(allocator, &found->numbers);
    RP_ARRAY_FREE(allocator, &found->slots);
    rp_arena_free(&found->arena);
}
