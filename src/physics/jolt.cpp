// The shim over Jolt: its system, its step, and what it saves.
//
// Bare Jolt gives the same results with its default PhysicsSettings, if bodies are created in slot
// order, in a static and a moving layer, with what jolt_bodies.cpp sets.
#include "physics/jolt_recorder.h"
#include "physics/jolt_state.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

using namespace JPH;
using namespace shim;

constexpr EStateRecorderState CONTACT_STATE =
    EStateRecorderState::Global | EStateRecorderState::Contacts;

bool PairFilter::CanCollide(const CollisionGroup &first, const CollisionGroup &second) const {
    const Body &a = *jolt->bodies[first.GetGroupID()];
    const Body &b = *jolt->bodies[second.GetGroupID()];
    if (!(a.GetUserData() >> 32 & b.GetUserData()) || !(b.GetUserData() >> 32 & a.GetUserData()) ||
        std::binary_search(jolt->joined.begin(), jolt->joined.end(),
                           pair_key(first.GetGroupID(), second.GetGroupID()))) {
        return false;
    }
    if (jolt->jobs->is_sweeping) {
        return true;
    }
    // Jolt widens the bounds of whichever body comes first in its list of awake ones. That order
    // follows threads and restores, and the two ways can round differently, so ask for both.
    return bounds_near(a, NEAR).Overlaps(b.GetWorldSpaceBounds()) &&
           bounds_near(b, NEAR).Overlaps(a.GetWorldSpaceBounds()) &&
           count.fetch_add(1, std::memory_order_relaxed) < limit;
}

// Two convex bodies have one contact, which was counted with their pair.
static void count_contact(rp_jolt *jolt, const Body &a, const Body &b) {
    if (a.GetShape()->GetType() != EShapeType::Convex ||
        b.GetShape()->GetType() != EShapeType::Convex || jolt->jobs->is_sweeping) {
        jolt->pair_filter.count.fetch_add(1, std::memory_order_relaxed);
    }
}

static void let_ride(const rp_jolt_step *step, const Body &a, const Body &b,
                     ContactSettings &settings) {
    if (step->ride_count > 0 &&
        std::binary_search(step->rides, step->rides + step->ride_count,
                           pair_key(a.GetID().GetIndex(), b.GetID().GetIndex()))) {
        settings.mIsSensor = true;
    }
}

void Listener::OnContactAdded(const Body &a, const Body &b, const ContactManifold &manifold,
                              ContactSettings &settings) {
    count_contact(jolt, a, b);
    let_ride(step, a, b, settings);
    Vec3 sum = Vec3::sZero();
    uint count = manifold.mRelativeContactPointsOn1.size();
    for (uint i = 0; i < count; i++) {
        sum += manifold.mRelativeContactPointsOn1[i] + manifold.mRelativeContactPointsOn2[i];
    }
    Vec3 point = manifold.mBaseOffset + sum / float(2 * count);
    Vec3 normal = manifold.mWorldSpaceNormal;
    float speed = (a.GetPointVelocity(point) - b.GetPointVelocity(point)).Dot(normal);
    uint32_t slot_a = a.GetID().GetIndex(), slot_b = b.GetID().GetIndex();
    uint32_t at = contact_count.fetch_add(1, std::memory_order_relaxed);
    if (at < step->pair_limit) {
        step->contacts[at] = {{min(slot_a, slot_b), max(slot_a, slot_b)},
                              step->number,
                              jolt->jobs->is_sweeping,
                              false,
                              uint64_t(manifold.mSubShapeID1.GetValue()) << 32 |
                                  manifold.mSubShapeID2.GetValue(),
                              from_jolt(point),
                              from_jolt(slot_a < slot_b ? normal : -normal),
                              speed};
    }
}

void Listener::OnContactPersisted(const Body &a, const Body &b, const ContactManifold &manifold,
                                  ContactSettings &settings) {
    if (jolt->jobs->is_sweeping) {
        OnContactAdded(a, b, manifold, settings);
    } else {
        count_contact(jolt, a, b);
        let_ride(step, a, b, settings);
    }
}

void Listener::OnContactRemoved(const SubShapeIDPair &) {
    changed.store(true, std::memory_order_relaxed);
}

void Listener::OnBodyActivated(const BodyID &id, uint64) {
    changed.store(true, std::memory_order_relaxed);
    if (jolt->jobs->is_sweeping) {
        jolt->woken_by_sweeps.push_back(id.GetIndex()); // Jolt holds a lock here.
    }
}

void Listener::OnBodyDeactivated(const BodyID &id, uint64) {
    if (step) {
        uint32_t slot = id.GetIndex();
        __atomic_fetch_or(&step->fell_asleep->items[slot / 64], rp_slot_bit(slot),
                          __ATOMIC_RELAXED);
    }
}

// The engine's one piece of process-wide state. A program that uses Jolt itself may have done it.
void shim::set_up_once() {
    [[maybe_unused]] static const bool done = [] {
        if (!Factory::sInstance) {
            RegisterDefaultAllocator();
            Factory::sInstance = new Factory();
            RegisterTypes();
        }
        return true;
    }();
}

// What a step needs. Any more comes from malloc.
static uint scratch_size(uint32_t slots, uint32_t pairs) {
    uint constraint_size = UINT32_MAX / PhysicsSystem::cMaxContactConstraintsLimit;
    uint queue_size = PhysicsSettings().mMaxInFlightBodyPairs * sizeof(BodyPair);
    return pairs * (constraint_size + 32) + slots * 64 + queue_size + 32768;
}

const PhysicsSystem &rp_jolt_system(const rp_jolt *jolt) {
    return jolt->system;
}

uint64_t rp_jolt_version() {
    return JPH_VERSION_ID;
}

bool rp_jolt_matches_headers() {
    return VerifyJoltVersionID();
}

rp_jolt *rp_jolt_create(rp_jobs *jobs, rp_shapes *shapes, uint32_t slots, uint32_t pairs) {
    auto *jolt = new rp_jolt(jobs, scratch_size(slots, pairs));
    jolt->shapes = shapes;
    // The number of bodies also sizes the broad phase, which keeps the nodes of removed bodies for
    // a step or two, and aborts when it runs out. The number of pairs also sizes a store that
    // threads take from in blocks, wasting some. Both get room for the worst case.
    jolt->system.Init(4 * slots, 1, 4 * pairs + 4096, pairs, jolt->layers,
                      jolt->any_broad_phase_layer, jolt->any_object_layer);
    jolt->system.SetContactListener(&jolt->listener);
    jolt->system.SetBodyActivationListener(&jolt->listener);
    jolt->pair_filter.SetEmbedded();
    jolt->pair_filter.jolt = jolt->listener.jolt = jolt;
    return jolt;
}

void rp_jolt_destroy(rp_jolt *jolt) {
    delete jolt;
}

rp_jolt_outcome rp_jolt_advance(rp_jolt *jolt, const rp_jolt_step *step) {
    jolt->pair_filter.limit = step->pair_limit;
    jolt->listener.step = step;
    jolt->woken_by_sweeps.clear();
    jolt->added_since_step = 0;
    jolt->system.SetGravity(to_jolt(step->gravity));
    EPhysicsUpdateError error = jolt->system.Update(step->dt, 1, &jolt->scratch, jolt->jobs);
    jolt->listener.step = nullptr;
    jolt->jobs->is_sweeping = false;
    std::sort(jolt->woken_by_sweeps.begin(), jolt->woken_by_sweeps.end());

    auto pairs = uint32_t(min<uint64_t>(jolt->pair_filter.count.exchange(0), UINT32_MAX));
    uint32_t contacts = jolt->listener.contact_count.exchange(0);
    if (error != EPhysicsUpdateError::None || contacts > step->pair_limit) {
        pairs = max(pairs, step->pair_limit + 1);
    }
    // A body that a sweep woke is first looked at in the next step.
    bool changed = jolt->listener.changed.exchange(!jolt->woken_by_sweeps.empty());
    return {pairs, contacts, changed || contacts > 0};
}

static bool was_looked_at(const rp_jolt *jolt, uint32_t slot) {
    return jolt->bodies[slot]->IsActive() &&
           !std::binary_search(jolt->woken_by_sweeps.begin(), jolt->woken_by_sweeps.end(), slot);
}

bool rp_jolt_are_apart(const rp_jolt *jolt, rp_slot_pair slots) {
    return (was_looked_at(jolt, slots.first) || was_looked_at(jolt, slots.second)) &&
           !jolt->system.WereBodiesInContact(jolt->bodies[slots.first]->GetID(),
                                             jolt->bodies[slots.second]->GetID());
}

void rp_jolt_save_body(const rp_jolt *jolt, uint32_t slot, rp_buffer *buffer) {
    Recorder recorder(buffer);
    jolt->system.SaveBodyState(*jolt->bodies[slot], recorder);
}

void rp_jolt_restore_body(rp_jolt *jolt, uint32_t slot, rp_reader *reader) {
    Recorder recorder(reader);
    jolt->system.RestoreBodyState(*jolt->bodies[slot], recorder);
}

void rp_jolt_save_contacts(const rp_jolt *jolt, rp_buffer *buffer) {
    Recorder recorder(buffer);
    jolt->system.SaveState(recorder, CONTACT_STATE);
}

void rp_jolt_restore_contacts(rp_jolt *jolt, rp_reader *reader) {
    Recorder recorder(reader);
    // The first byte says which parts follow.
    if (reader->left == 0 || *reader->next != char(CONTACT_STATE) ||
        !jolt->system.RestoreState(recorder)) {
        reader->failed = true;
    }
}
