// Keeps the list of bodies that touch, and queues hooks for the pairs that join it or leave it.
#include "physics/module.h"

#include "sim/engine.h"

static uint64_t key_of(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

static uint64_t key_of_touch(const rp_touch *touch) {
    return key_of(touch->first, touch->second);
}

static uint64_t key_of_contact(const rp_contact *contact) {
    return key_of(contact->slots.first, contact->slots.second);
}

static int compare_contacts(const void *left, const void *right) {
    const rp_contact *a = left, *b = right;
    int order = RP_COMPARE(key_of_contact(a), key_of_contact(b));
    order = order ? order : RP_COMPARE(key_of(a->step, a->is_swept), key_of(b->step, b->is_swept));
    return order ? order : RP_COMPARE(a->sub_shapes, b->sub_shapes);
}

static int compare_exits(const void *left, const void *right) {
    const rp_touch *a = left, *b = right;
    int order = RP_COMPARE(key_of(a->first_actor.index, a->second_actor.index),
                           key_of(b->first_actor.index, b->second_actor.index));
    return order ? order : RP_COMPARE(key_of_touch(a), key_of_touch(b));
}

static bool has_body(const rp_physics_module *physics, uint32_t slot) {
    return slot < physics->in_jolt.count && physics->in_jolt.items[slot].exists;
}

static bool can_run_into(const rp_body_config *body, const rp_body_config *other) {
    return body->body_type == RP_BODY_DYNAMIC ||
           (body->body_type == RP_BODY_KINEMATIC && other->is_trigger);
}

// Bodies that sleep go on touching.
static bool still_touch(const rp_physics_module *physics, const rp_touch *touch) {
    if (!has_body(physics, touch->first) || !has_body(physics, touch->second)) {
        return false;
    }
    const rp_body_config *a = &physics->in_jolt.items[touch->first];
    const rp_body_config *b = &physics->in_jolt.items[touch->second];
    if (!rp_layers_agree(a, b) || !(can_run_into(a, b) || can_run_into(b, a))) {
        return false;
    }
    bool moved = rp_slot_set_has(&physics->moved, touch->first) ||
                 rp_slot_set_has(&physics->moved, touch->second);
    return !moved || !rp_jolt_are_apart(physics->jolt, (rp_slot_pair){touch->first, touch->second});
}

// Its actors are in the order of their hooks.
static rp_touch touch_between(const rp_physics_module *physics, rp_slot_pair slots) {
    const rp_body_config *a = &physics->in_jolt.items[slots.first];
    const rp_body_config *b = &physics->in_jolt.items[slots.second];
    bool in_order = a->entity.index < b->entity.index;
    return (rp_touch){slots.first, slots.second, in_order ? a->entity : b->entity,
                      in_order ? b->entity : a->entity, a->is_trigger || b->is_trigger};
}

// Sorts the old touches and the contacts into `touches` and `exits`, and leaves in `contacts` only
// the first of each pair that did not touch before.
static void merge(rp_physics_module *physics, const rp_touch *old, size_t old_count,
                  uint32_t last_step) {
    rp_contact *contacts = physics->contacts.items;
    size_t next = 0, next_old = 0, count = physics->contacts.count;
    physics->touches.count = physics->exits.count = physics->contacts.count = 0;
    while (next < count || next_old < old_count) {
        bool is_old =
            next == count || (next_old < old_count &&
                              key_of_touch(&old[next_old]) <= key_of_contact(&contacts[next]));
        rp_touch touch = is_old ? old[next_old++] : touch_between(physics, contacts[next].slots);
        bool stays = still_touch(physics, &touch);
        size_t first = next;
        for (; next < count && key_of_contact(&contacts[next]) == key_of_touch(&touch); next++) {
            // Jolt does not count a sweep's contact until the next step finds it again.
            stays |= contacts[next].is_swept && contacts[next].step == last_step;
        }
        if (stays) {
            physics->touches.items[physics->touches.count++] = touch;
        } else if (is_old) {
            physics->exits.items[physics->exits.count++] = touch;
        }
        if (!is_old) {
            contacts[first].is_over = !stays;
            contacts[physics->contacts.count++] = contacts[first];
        }
    }
}

// Leaves the rows before the first difference alone, so that checkpoints can share them.
static rp_status store_touches(rp_physics_module *physics, const rp_touch *old, size_t old_count) {
    const rp_touch *touches = physics->touches.items;
    size_t count = physics->touches.count, same = 0;
    while (same < RP_MIN(count, old_count) &&
           key_of_touch(&old[same]) == key_of_touch(&touches[same])) {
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
    contact->slots = (rp_slot_pair){contact->slots.second, contact->slots.first};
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

static rp_status queue_exit(rp_physics_module *physics, rp_touch touch) {
    rp_collision collision = {.other = touch.second_actor, .is_trigger = touch.is_trigger};
    RP_TRY(rp_sim_queue_collision_exit(physics->sim, touch.first_actor, &collision));
    collision.other = touch.first_actor;
    return rp_sim_queue_collision_exit(physics->sim, touch.second_actor, &collision);
}

// Games know entities and not slots, so the order goes by the index in their handles.
static rp_status queue_all(rp_physics_module *physics) {
    RP_ARRAY_SORT(&physics->exits, compare_exits);
    for (size_t i = 0; i < physics->exits.count; i++) {
        RP_TRY(queue_exit(physics, physics->exits.items[i]));
    }
    rp_contact *contacts = physics->contacts.items;
    for (size_t i = 0; i < physics->contacts.count; i++) {
        rp_slot_pair slots = contacts[i].slots;
        contacts[i].slots = (rp_slot_pair){physics->in_jolt.items[slots.first].entity.index,
                                           physics->in_jolt.items[slots.second].entity.index};
        if (contacts[i].slots.first > contacts[i].slots.second) {
            turn_around(&contacts[i]);
        }
    }
    RP_ARRAY_SORT(&physics->contacts, compare_contacts);
    for (size_t i = 0; i < physics->contacts.count; i++) {
        rp_contact contact = contacts[i];
        contact.slots = (rp_slot_pair){physics->slot_of_entity.items[contact.slots.first],
                                       physics->slot_of_entity.items[contact.slots.second]};
        rp_contact turned = contact;
        turn_around(&turned);
        RP_TRY(queue_for_second(physics, &turned));
        RP_TRY(queue_for_second(physics, &contact));
        if (contact.is_over) {
            RP_TRY(queue_exit(physics, touch_between(physics, contact.slots)));
        }
    }
    return RP_OK;
}

rp_status rp_collisions_report(rp_physics_module *physics, uint32_t step_count) {
    if (!physics->touches_may_change) {
        return RP_OK;
    }
    physics->touches_may_change = false;
    size_t old_count;
    const rp_touch *old = rp_rows_get(physics->world, &rp_touch_type, &old_count);
    size_t most = old_count + physics->contacts.count;
    if (!RP_ARRAY_RESERVE(physics->allocator, &physics->touches, most) ||
        !RP_ARRAY_RESERVE(physics->allocator, &physics->exits, most)) {
        return rp_world_fail(physics->world);
    }
    RP_ARRAY_SORT(&physics->contacts, compare_contacts);
    merge(physics, old, old_count, step_count - 1);
    RP_TRY(store_touches(physics, old, old_count));
    return queue_all(physics);
}
