// The baseline of physics: Jolt's step alone, with no listeners and nothing read back. The bodies
// have the engine's settings and order, so both sides end with the same bits.
#include "baselines/side.h"
#include "workload.h"

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <vector>

using namespace JPH;

namespace {

constexpr ObjectLayer STATIC_LAYER = 0, MOVING_LAYER = 1;
constexpr uint PAIRS_PER_BOX = 8, SCRATCH_BYTES_PER_BOX = 16384, SCRATCH_BYTES = 1 << 20;

Vec3 to_jolt(rp_vec3 v) {
    return {v.x, v.y, v.z};
}

rp_vec3 from_jolt(Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}

struct Layers final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override {
        return 2;
    }

    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override {
        return BroadPhaseLayer(BroadPhaseLayer::Type(layer));
    }
};

/// Starts Jolt, unless the engine has.
struct Library {
    Library() {
        if (!Factory::sInstance) {
            RegisterDefaultAllocator();
            Factory::sInstance = new Factory();
            RegisterTypes();
        }
    }
};

struct Yard : Library {
    explicit Yard(size_t size)
        : scratch(SCRATCH_BYTES + size * SCRATCH_BYTES_PER_BOX),
          jobs(cMaxPhysicsJobs, cMaxPhysicsBarriers, PHYSICS_THREADS - 1) {
        auto count = static_cast<uint>(size);
        system.Init(count + 1, 0, count * PAIRS_PER_BOX + 4096, count * PAIRS_PER_BOX, layers,
                    any_broad_phase_layer, any_object_layer);
        BodyInterface &bodies = system.GetBodyInterfaceNoLock();

        BodyCreationSettings floor(new BoxShape(to_jolt(FLOOR_SIZE) / 2), to_jolt(FLOOR_POSITION),
                                   Quat::sIdentity(), EMotionType::Static, STATIC_LAYER);
        floor.mFriction = 0;
        bodies.CreateAndAddBody(floor, EActivation::DontActivate);

        BodyCreationSettings box(new BoxShape(Vec3::sReplicate(0.5f)), Vec3::sZero(),
                                 Quat::sIdentity(), EMotionType::Dynamic, MOVING_LAYER);
        box.mFriction = 0.5f;
        box.mLinearDamping = 0;
        box.mLinearVelocity = to_jolt(BOX_VELOCITY);
        box.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
        box.mMassPropertiesOverride.mMass = 1;
        for (size_t i = 0; i < size; i++) {
            box.mPosition = to_jolt(box_position_of(i, size));
            boxes.push_back(bodies.CreateAndAddBody(box, EActivation::Activate));
        }
        system.OptimizeBroadPhase();
    }

    void prepare(uint32_t) {
        BENCH_REQUIRE(system.GetNumActiveBodies(EBodyType::RigidBody) == boxes.size());
    }

    void run() {
        BENCH_REQUIRE(system.Update(TICK_SECONDS, 1, &scratch, &jobs) == EPhysicsUpdateError::None);
    }

    uint64_t digest() {
        const BodyInterface &bodies = system.GetBodyInterfaceNoLock();
        uint64_t sum = 0;
        for (BodyID id : boxes) {
            sum += hash_mover(from_jolt(bodies.GetCenterOfMassPosition(id)),
                              from_jolt(bodies.GetLinearVelocity(id)));
        }
        return sum;
    }

    Layers layers;
    ObjectVsBroadPhaseLayerFilter any_broad_phase_layer;
    ObjectLayerPairFilter any_object_layer;
    TempAllocatorImpl scratch;
    JobSystemThreadPool jobs;
    PhysicsSystem system;
    std::vector<BodyID> boxes;
};

} // namespace

const bench_side jolt_physics = side_of<Yard>();
