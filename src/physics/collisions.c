// Keeps the list of bodies that touch, and queues on_collision for the pairs that join it.
#include "physics/module.h"

#include "sim/engine.h"

static uint64_t key_of(rp_touch touch) {
    return (uint64_t)touch.first << 32 | touch.second;
}

// A pair has at most one new contact in a step, since every shape is convex.
static int compare_contacts(const void *left, const void *right) {
    const rp_contact *a = left, *b = right;
    int order = RP_COMPARE(key_of(a->slots), key_of(b->slots));
    return order ? order : RP_COMPARE(a->step, b->step);
}

static bool has_body(const rp_physics_module *physics, uint32_t slot) {
    return slot < physics->in_jolt.count && physics->in_jolt.items[slot].exists;
}

// Bodies that sleep go on touching.
static bool still_touch(const rp_physics_module *physics, rp_touch touch) {
    if (!has_body(physics, touch.first) || !has_body(physics, touch.second)) {
        return false;
    }
    bool moved = rp_slot_set_has(&physics->moved, touch.first) ||
                 rp_slot_set_has(&physics->moved, touch.second);
    return !moved || !rp_jolt_are_apart(physics->jolt, touch);
}

static void keep_if_touching(rp_physics_module *physics, rp_touch touch) {
    if (still_touch(physics, touch)) {
        physics->touches.items[physics->touches.count++] = touch;
    }
}

// Merges the old touches and the contacts into `touches`, and leaves in `contacts` only the first
// of each pair that did not touch before.
static void merge(rp_physics_module *physics, const rp_touch *old, size_t old_count) {
    rp_contact *contacts = physics->contacts.items;
    size_t next_old = 0, new_count = 0;
    physics->touches.count = 0;
    for (size_t i = 0; i < physics->contacts.count; i++) {
        uint64_t key = key_of(contacts[i].slots);
        while (next_old < old_count && key_of(old[next_old]) < key) {
            keep_if_touching(physics, old[next_old++]);
        }
        bool known = (next_old < old_count && key_of(old[next_old]) == key) ||
                     (new_count > 0 && key_of(contacts[new_count - 1].slots) == key);
        if (!known) {
            keep_if_touching(physics, contacts[i].slots);
            contacts[new_count++] = contacts[i];
        }
    }
    while (next_old < old_count) {
        keep_if_touching(physics, old[next_old++]);
    }
    physics->contacts.count = new_count;
}

// Leaves the rows before the first difference alone, so that checkpoints can share them.
static rp_status store_touches(rp_physics_module *physics, const rp_touch *old, size_t old_count) {
    const rp_touch *touches = physics->touches.items;
    size_t count = physics->touches.count, same = 0;
    while (same < RP_MIN(count, old_count) && key_of(old[same]) == key_of(touches[same])) {
        same++;
    }
    if (count != old_count) {
        RP_TRY(rp_rows_resize(physics->world, &rp_touch_type, count));
    }
    if (same < count) {
        memcpy(rp_rows_edit(physics->world, &rp_touch_type, same, count - same), touches + same,
               (count - same) * sizeof *touches);
    }
    return RP_OK;
}

static void turn_around(rp_contact *contact) {
    contact->slots = (rp_touch){contact->slots.second, contact->slots.first};
    contact->normal = rp_vec3_subtract(rp_vec3_make(0, 0, 0), contact->normal);
}

static rp_status queue_for_second(rp_physics_module *physics, const rp_contact *contact) {
    const rp_body_config *other = &physics->in_jolt.items[contact->slots.first];
    const rp_body_config *self = &physics->in_jolt.items[contact->slots.second];
    rp_collision collision = {
        .other = other->entity,
        .point = contact->point,
        .normal = contact->normal,
        .speed = RP_MAX(contact->speed, 0),
        .is_trigger = self->is_trigger || other->is_trigger,
    };
    return rp_sim_queue_collision(physics->sim, self->entity, &collision);
}

// Games know entities and not slots, so the order goes by the index in their handles.
static rp_status queue_all(rp_physics_module *physics) {
    rp_contact *contacts = physics->contacts.items;
    for (size_t i = 0; i < physics->contacts.count; i++) {
        rp_touch slots = contacts[i].slots;
        contacts[i].slots = (rp_touch){physics->in_jolt.items[slots.first].entity.index,
                                       physics->in_jolt.items[slots.second].entity.index};
        if (contacts[i].slots.first > contacts[i].slots.second) {
            turn_around(&contacts[i]);
        }
    }
    RP_ARRAY_SORT(&physics->contacts, compare_contacts);
    for (size_t i = 0; i < physics->contacts.count; i++) {
        rp_contact contact = contacts[i];
        contact.slots = (rp_touch){physics->slot_of_entity.items[contact.slots.first],
                                   physics->slot_of_entity.items[contact.slots.second]};
        rp_contact turned = contact;
        turn_around(&turned);
        RP_TRY(queue_for_second(physics, &turned));
        RP_TRY(queue_for_second(physics, &contact));
    }
    return RP_OK;
}

rp_status rp_collisions_report(rp_physics_module *physics) {
    if (!physics->touches_may_change) {
        return RP_OK;
    }
    physics->touches_may_change = false;
    size_t old_count;
    const rp_touch *old = rp_rows_get(physics->world, &rp_touch_type, &old_count);
    if (!RP_ARRAY_RESERVE(physics->allocator, &physics->touches,
                          old_count + physics->contacts.count)) {
        return rp_world_fail(physics->world);
    }
    RP_ARRAY_SORT(&physics->contacts, compare_contacts);
    merge(physics, old, old_count);
    RP_TRY(store_touches(physics, old, old_count));
    return queue_all(physics);
}
