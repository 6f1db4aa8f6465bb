// The shim over Jolt.
//
// Bare Jolt gives the same results with its default PhysicsSettings, if bodies are created in slot
// order, in a static and a moving layer, with what settings_of and rp_jolt_tune set.
#include "physics/jolt.h"

#include "physics/jolt_jobs.h"
#include "physics/jolt_types.h"
#include "reprise/physics.h"
extern "C" {
#include "base/buffer.h"
}

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyActivationListener.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorder.h>
#include <Jolt/RegisterTypes.h>

using namespace JPH;

namespace {

constexpr ObjectLayer STATIC_LAYER = 0, MOVING_LAYER = 1;
constexpr float NEAR = PhysicsSettings().mSpeculativeContactDistance;
constexpr EStateRecorderState CONTACT_STATE =
    EStateRecorderState::Global | EStateRecorderState::Contacts;

AABox bounds_near(const Body &body, float distance) {
    AABox bounds = body.GetWorldSpaceBounds();
    bounds.ExpandBy(Vec3::sReplicate(distance));
    return bounds;
}

struct Layers final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override {
        return 2;
    }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(BroadPhaseLayer::Type(layer));
    }
};

// Sees every pair that the broad phase finds, and counts those that it lets through.
//
// Jolt widens the bounds of whichever body comes first in its list of awake ones. That order
// follows threads and restores, and the two ways can round differently, so ask for both.
struct PairFilter final : GroupFilter {
    const Array<Body *> *bodies = nullptr;
    uint32_t limit = 0;
    alignas(JPH_CACHE_LINE_SIZE) mutable std::atomic<uint64_t> count{0};

    bool CanCollide(const CollisionGroup &first, const CollisionGroup &second) const override {
        const Body &a = *(*bodies)[first.GetGroupID()];
        const Body &b = *(*bodies)[second.GetGroupID()];
        return bounds_near(a, NEAR).Overlaps(b.GetWorldSpaceBounds()) &&
               bounds_near(b, NEAR).Overlaps(a.GetWorldSpaceBounds()) &&
               count.fetch_add(1, std::memory_order_relaxed) < limit;
    }
};

// Called on many threads at once.
struct Listener final : ContactListener, BodyActivationListener {
    const rp_jolt_step *step = nullptr;
    std::atomic<uint32_t> contact_count{0};
    std::atomic<bool> changed{true};

    void OnContactAdded(const Body &a, const Body &b, const ContactManifold &manifold,
                        ContactSettings &) override {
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
                                  from_jolt(point),
                                  from_jolt(slot_a < slot_b ? normal : -normal),
                                  speed};
        }
    }

    void OnContactRemoved(const SubShapeIDPair &) override {
        changed.store(true, std::memory_order_relaxed);
    }

    void OnBodyActivated(const BodyID &, uint64) override {
        changed.store(true, std::memory_order_relaxed);
    }

    void OnBodyDeactivated(const BodyID &id, uint64) override {
        if (step) {
            uint32_t slot = id.GetIndex();
            __atomic_fetch_or(&step->fell_asleep->items[slot / 64], rp_slot_bit(slot),
                              __ATOMIC_RELAXED);
        }
    }
};

// Jolt moves a few bytes a call, where a memcpy of unknown size costs more than the copying.
inline void copy_piece(void *to, const void *from, size_t size) {
    switch (size) {
    case 4:
        memcpy(to, from, 4);
        break;
    case 8:
        memcpy(to, from, 8);
        break;
    case 12:
        memcpy(to, from, 12);
        break;
    case 16:
        memcpy(to, from, 16);
        break;
    default:
        memcpy(to, from, size);
    }
}

struct Recorder final : StateRecorder {
    rp_buffer *buffer = nullptr;
    rp_reader *reader = nullptr;

    explicit Recorder(rp_buffer *output) : buffer(output) {
    }

    explicit Recorder(rp_reader *input) : reader(input) {
    }

    void WriteBytes(const void *bytes, size_t size) override {
        if (void *end = rp_buffer_extend(buffer, size)) {
            copy_piece(end, bytes, size);
        }
    }

    void ReadBytes(void *bytes, size_t size) override {
        if (size > reader->left || (size == sizeof(uint16) && !is_point_count(reader->next))) {
            *reader = {reader->next, 0, true};
            memset(bytes, 0, size);
            return;
        }
        copy_piece(bytes, reader->next, size);
        reader->next += size;
        reader->left -= size;
    }

    bool IsEOF() const override {
        return IsFailed();
    }

    bool IsFailed() const override {
        return reader ? reader->failed : buffer->failed;
    }

    // The only 16-bit value is a manifold's number of points, which Jolt would use unchecked.
    static bool is_point_count(const char *bytes) {
        uint16 count;
        memcpy(&count, bytes, sizeof count);
        return count >= 1 && count <= ContactConstraintManager::MaxContactPoints;
    }
};

// The engine's one piece of process-wide state. A program that uses Jolt itself may have done it.
void set_up_once() {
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
uint scratch_size(uint32_t slots, uint32_t pairs) {
    uint constraint_size = UINT32_MAX / PhysicsSystem::cMaxContactConstraintsLimit;
    uint queue_size = PhysicsSettings().mMaxInFlightBodyPairs * sizeof(BodyPair);
    return pairs * (constraint_size + 32) + slots * 64 + queue_size + 32768;
}

} // namespace

struct rp_jolt {
    JPH_OVERRIDE_NEW_DELETE

    PairFilter pair_filter;
    Layers layers;
    ObjectVsBroadPhaseLayerFilter any_broad_phase_layer;
    ObjectLayerPairFilter any_object_layer;
    Listener listener;
    PhysicsSystem system;
    TempAllocatorImplWithMallocFallback scratch;
    Ref<PoolJobs> jobs;

    // A vacant slot keeps a body that is in no broad phase. Jolt would put its id on a free list,
    // which CreateBodyWithID searches from the start.
    Array<Body *> bodies;
    Array<BodyID> joining[2]; // Asleep and awake.

    RefConst<Shape> last_shape; // Neighbours are often alike, and then share it.
    rp_body_config last_body{};

    rp_jolt(rp_jobs *pool, uint32_t slots, uint32_t pairs)
        : scratch(scratch_size(slots, pairs)), jobs(new PoolJobs(pool)) {
    }

    BodyInterface &interface() {
        return system.GetBodyInterfaceNoLock();
    }
};

const PhysicsSystem &rp_jolt_system(const rp_jolt *jolt) {
    return jolt->system;
}

uint64_t rp_jolt_version() {
    return JPH_VERSION_ID;
}

bool rp_jolt_matches_headers() {
    return VerifyJoltVersionID();
}

rp_jolt *rp_jolt_create(rp_jobs *jobs, uint32_t slots, uint32_t pairs) {
    set_up_once();
    auto *jolt = new rp_jolt(jobs, slots, pairs);
    // The number of bodies also sizes the broad phase, which keeps the nodes of removed bodies for
    // a step or two, and aborts when it runs out. The number of pairs also sizes a store that
    // threads take from in blocks, wasting some. Both get room for the worst case.
    jolt->system.Init(4 * slots, 1, 4 * pairs + 4096, pairs, jolt->layers,
                      jolt->any_broad_phase_layer, jolt->any_object_layer);
    jolt->system.SetContactListener(&jolt->listener);
    jolt->system.SetBodyActivationListener(&jolt->listener);
    jolt->pair_filter.SetEmbedded();
    jolt->pair_filter.bodies = &jolt->bodies;
    return jolt;
}

void rp_jolt_destroy(rp_jolt *jolt) {
    delete jolt;
}

static const Shape *shape_of(rp_jolt *jolt, const rp_body_config *body) {
    Vec3 half = to_jolt(body->half_size);
    const rp_body_config &last = jolt->last_body;
    if (jolt->last_shape && last.shape == body->shape && to_jolt(last.half_size) == half) {
        return jolt->last_shape;
    }
    if (body->shape == RP_COLLIDER_BOX) {
        // Corners are rounded by this radius, which must stay small beside the box.
        jolt->last_shape = new BoxShape(half, min(cDefaultConvexRadius, half.ReduceMin() / 4));
    } else if (body->shape == RP_COLLIDER_SPHERE) {
        jolt->last_shape = new SphereShape(half.GetX());
    } else {
        jolt->last_shape = new CapsuleShape(half.GetY(), half.GetX());
    }
    jolt->last_body = *body;
    return jolt->last_shape;
}

static BodyCreationSettings settings_of(rp_jolt *jolt, uint32_t slot, const rp_body_config *body,
                                        const rp_body_motion *motion) {
    constexpr EMotionType types[] = {EMotionType::Static, EMotionType::Kinematic,
                                     EMotionType::Dynamic};
    BodyCreationSettings settings(shape_of(jolt, body), to_jolt(motion->position),
                                  to_jolt(motion->rotation), types[body->body_type],
                                  body->body_type == RP_BODY_STATIC ? STATIC_LAYER : MOVING_LAYER);
    settings.mIsSensor = body->is_trigger;
    settings.mCollisionGroup = CollisionGroup(&jolt->pair_filter, slot, 0);
    settings.mMaxLinearVelocity = RP_MAX_SPEED;
    settings.mMaxAngularVelocity = RP_MAX_ANGULAR_SPEED;
    settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = body->body_type == RP_BODY_DYNAMIC ? body->mass : 1;
    return settings;
}

void rp_jolt_tune(rp_jolt *jolt, uint32_t slot, const rp_body_config *body) {
    Body &target = *jolt->bodies[slot];
    target.SetFriction(body->friction);
    target.SetRestitution(body->restitution);
    if (MotionProperties *motion = target.GetMotionPropertiesUnchecked()) {
        motion->SetLinearDamping(body->linear_damping);
        motion->SetAngularDamping(body->angular_damping);
        motion->SetGravityFactor(body->gravity_scale);
        target.SetAllowSleeping(to_jolt(body->own_velocity) == Vec3::sZero() &&
                                to_jolt(body->own_angular_velocity) == Vec3::sZero());
    }
}

void rp_jolt_put(rp_jolt *jolt, uint32_t slot, const rp_body_config *body,
                 const rp_body_motion *motion, bool awake) {
    BodyCreationSettings settings = settings_of(jolt, slot, body, motion);
    while (jolt->bodies.size() < slot) {
        BodyID filler(uint32(jolt->bodies.size()), 0);
        jolt->bodies.push_back(jolt->interface().CreateBodyWithID(filler, settings));
    }
    if (slot == jolt->bodies.size()) {
        jolt->bodies.push_back(nullptr);
    } else {
        rp_jolt_remove(jolt, slot);
        jolt->interface().DestroyBody(BodyID(jolt->bodies[slot]->GetID()));
    }
    BodyID id(slot, body->sequence);
    jolt->bodies[slot] = jolt->interface().CreateBodyWithID(id, settings);
    rp_jolt_tune(jolt, slot, body);
    if (awake) {
        rp_jolt_set_velocity(jolt, slot, motion);
    }
    jolt->joining[awake].push_back(id);
}

void rp_jolt_flush(rp_jolt *jolt) {
    for (bool awake : {false, true}) {
        Array<BodyID> &ids = jolt->joining[awake];
        if (int count = int(ids.size())) {
            BodyInterface::AddState state = jolt->interface().AddBodiesPrepare(ids.data(), count);
            jolt->interface().AddBodiesFinalize(ids.data(), count, state,
                                                awake ? EActivation::Activate
                                                      : EActivation::DontActivate);
            ids.clear();
        }
    }
}

void rp_jolt_remove(rp_jolt *jolt, uint32_t slot) {
    if (jolt->bodies[slot]->IsInBroadPhase()) {
        jolt->interface().RemoveBody(jolt->bodies[slot]->GetID());
    }
}

void rp_jolt_set_pose(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion) {
    jolt->interface().SetPositionAndRotation(jolt->bodies[slot]->GetID(), to_jolt(motion->position),
                                             to_jolt(motion->rotation), EActivation::DontActivate);
}

void rp_jolt_set_velocity(rp_jolt *jolt, uint32_t slot, const rp_body_motion *motion) {
    if (MotionProperties *target = jolt->bodies[slot]->GetMotionPropertiesUnchecked()) {
        target->SetLinearVelocity(to_jolt(motion->velocity));
        target->SetAngularVelocity(to_jolt(motion->angular_velocity));
    }
}

void rp_jolt_read(const rp_jolt *jolt, uint32_t slot, rp_body_motion *motion) {
    const Body &body = *jolt->bodies[slot];
    Quat rotation = body.GetRotation();
    // Every shape has its centre of mass at its origin, so this is what rp_jolt_set_pose takes.
    motion->position = from_jolt(body.GetCenterOfMassPosition());
    motion->rotation = {rotation.GetX(), rotation.GetY(), rotation.GetZ(), rotation.GetW()};
    motion->velocity = from_jolt(body.GetLinearVelocity());
    motion->angular_velocity = from_jolt(body.GetAngularVelocity());
}

void rp_jolt_wake(rp_jolt *jolt, uint32_t slot) {
    if (!jolt->bodies[slot]->IsStatic()) {
        jolt->interface().ActivateBody(jolt->bodies[slot]->GetID());
    }
}

void rp_jolt_wake_near(rp_jolt *jolt, uint32_t slot) {
    // The broad phase's own bounds depend on its history, so each hit is checked again.
    struct Waker final : CollideShapeBodyCollector {
        rp_jolt *jolt = nullptr;
        AABox bounds;

        void AddHit(const BodyID &id) override {
            if (bounds.Overlaps(jolt->bodies[id.GetIndex()]->GetWorldSpaceBounds())) {
                rp_jolt_wake(jolt, id.GetIndex());
            }
        }
    } waker;
    waker.jolt = jolt;
    waker.bounds = bounds_near(*jolt->bodies[slot], 2 * NEAR);
    SpecifiedBroadPhaseLayerFilter moving(jolt->layers.GetBroadPhaseLayer(MOVING_LAYER));
    jolt->system.GetBroadPhaseQuery().CollideAABox(waker.bounds, waker, moving);
}

uint32_t rp_jolt_awake_count(const rp_jolt *jolt) {
    return jolt->system.GetNumActiveBodies(EBodyType::RigidBody);
}

void rp_jolt_sleep_all(rp_jolt *jolt) {
    const BodyID *awake = jolt->system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32_t count = rp_jolt_awake_count(jolt); count > 0; count--) {
        jolt->interface().DeactivateBody(BodyID(awake[count - 1]));
    }
}

void rp_jolt_add_awake(const rp_jolt *jolt, rp_slot_set *set) {
    const BodyID *awake = jolt->system.GetActiveBodiesUnsafe(EBodyType::RigidBody);
    for (uint32_t i = 0, count = rp_jolt_awake_count(jolt); i < count; i++) {
        rp_slot_set_put(set, awake[i].GetIndex(), true);
    }
}

rp_jolt_outcome rp_jolt_advance(rp_jolt *jolt, const rp_jolt_step *step) {
    jolt->pair_filter.limit = step->pair_limit;
    jolt->listener.step = step;
    jolt->system.SetGravity(to_jolt(step->gravity));
    EPhysicsUpdateError error = jolt->system.Update(step->dt, 1, &jolt->scratch, jolt->jobs);
    jolt->listener.step = nullptr;

    auto pairs = uint32_t(min<uint64_t>(jolt->pair_filter.count.exchange(0), UINT32_MAX));
    uint32_t contacts = jolt->listener.contact_count.exchange(0);
    if (error != EPhysicsUpdateError::None || contacts > step->pair_limit) {
        pairs = max(pairs, step->pair_limit + 1);
    }
    return {pairs, contacts, jolt->listener.changed.exchange(false) || contacts > 0};
}

bool rp_jolt_are_apart(const rp_jolt *jolt, rp_touch slots) {
    const Body &a = *jolt->bodies[slots.first], &b = *jolt->bodies[slots.second];
    return (a.IsActive() || b.IsActive()) &&
           !jolt->system.WereBodiesInContact(a.GetID(), b.GetID());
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
