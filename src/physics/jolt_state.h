// What a Jolt system is made of, shared between the files of the shim that change it. C++ only.
#pragma once

#include "physics/jolt_jobs.h"
#include "physics/jolt_types.h"
#include "reprise/joint.h"

#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyActivationListener.h>
#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>

namespace shim {

constexpr JPH::ObjectLayer STATIC_LAYER = 0, MOVING_LAYER = 1;
constexpr float NEAR = JPH::PhysicsSettings().mSpeculativeContactDistance;

inline JPH::AABox bounds_near(const JPH::Body &body, float distance) {
    JPH::AABox bounds = body.GetWorldSpaceBounds();
    bounds.ExpandBy(JPH::Vec3::sReplicate(distance));
    return bounds;
}

/// The same for both orders.
inline uint64_t pair_key(uint32_t a, uint32_t b) {
    return uint64_t(JPH::min(a, b)) << 32 | JPH::max(a, b);
}

/// Call it before anything of Jolt's is made.
void set_up_once();

/// Valid until the next call.
const JPH::Shape *shape_of(rp_shapes *shapes, const rp_body_config *body);
bool has_mesh(const rp_shapes *shapes, const rp_body_config *body);
JPH::EAllowedDOFs freedom_of(const rp_body_config *body);

struct Layers final : JPH::BroadPhaseLayerInterface {
    JPH::uint GetNumBroadPhaseLayers() const override {
        return 2;
    }
    JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(JPH::BroadPhaseLayer::Type(layer));
    }
};

/// Sees every pair that the broad phase finds, and counts those that it lets through. A body's user
/// data is its layer above its mask.
struct PairFilter final : JPH::GroupFilter {
    const rp_jolt *jolt = nullptr;
    uint32_t limit = 0;
    alignas(JPH_CACHE_LINE_SIZE) mutable std::atomic<uint64_t> count{0};

    bool CanCollide(const JPH::CollisionGroup &first,
                    const JPH::CollisionGroup &second) const override;
};

/// Called on many threads at once.
struct Listener final : JPH::ContactListener, JPH::BodyActivationListener {
    rp_jolt *jolt = nullptr;
    const rp_jolt_step *step = nullptr;
    std::atomic<uint32_t> contact_count{0};
    std::atomic<bool> changed{true};

    void OnContactAdded(const JPH::Body &a, const JPH::Body &b,
                        const JPH::ContactManifold &manifold, JPH::ContactSettings &) override;
    void OnContactPersisted(const JPH::Body &a, const JPH::Body &b,
                            const JPH::ContactManifold &manifold, JPH::ContactSettings &) override;
    void OnContactRemoved(const JPH::SubShapeIDPair &) override;
    void OnBodyActivated(const JPH::BodyID &id, JPH::uint64) override;
    void OnBodyDeactivated(const JPH::BodyID &id, JPH::uint64) override;
};

struct Joint {
    rp_joint_config config;
    JPH::Ref<JPH::TwoBodyConstraint> constraint;
    uint64_t made_at; ///< The system's `puts` then. A body put later is not the one that it holds.
};

} // namespace shim

struct rp_jolt {
    JPH_OVERRIDE_NEW_DELETE

    shim::PairFilter pair_filter;
    shim::Layers layers;
    JPH::ObjectVsBroadPhaseLayerFilter any_broad_phase_layer;
    JPH::ObjectLayerPairFilter any_object_layer;
    shim::Listener listener;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorImplWithMallocFallback scratch;
    JPH::Ref<PoolJobs> jobs;
    rp_shapes *shapes = nullptr;

    // A vacant slot keeps a body that is in no broad phase. Jolt would put its id on a free list,
    // which CreateBodyWithID searches from the start.
    JPH::Array<JPH::Body *> bodies;
    JPH::Array<JPH::BodyID> joining[2]; ///< Asleep and awake.
    JPH::Array<uint64_t> put_at;        ///< By slot, `puts` when its body was made.
    uint64_t puts = 0;
    uint32_t added_since_step = 0;
    JPH::Array<uint32_t>
        woken_by_sweeps; ///< In the last step, too late to look for contacts. Sorted.

    JPH::Array<shim::Joint> joints, next_joints; ///< By entity index.
    JPH::Array<uint64_t> joined;                 ///< Sorted keys of pairs that do not collide.

    rp_jolt(rp_jobs *pool, JPH::uint scratch_size)
        : scratch(scratch_size), jobs(new PoolJobs(pool)) {
    }

    JPH::BodyInterface &interface() {
        return system.GetBodyInterfaceNoLock();
    }
};
