// Casts and overlaps against Jolt's bodies.
//
// The bounds in Jolt's broad phase, and the order in which it offers bodies, follow its history. So
// it only proposes, with a wide margin. Each body is then judged by itself, from its pose and
// shape alone, and the verdicts are put in a total order.
#include "physics/search.h"

#include "physics/jolt_types.h"
#include "reprise/world.h"

#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include <algorithm>
#include <optional>

using namespace JPH;

namespace {

constexpr float POINT_RADIUS = 1e-4f;   // Of the sphere that stands for a point in an overlap.
constexpr float SAME_FACE = 0.9995f;    // The cosine of 1.8 degrees.
constexpr float LEAST_APPROACH = 1e-3f; // The sine of the shallowest angle that blocks sliding.

bool is_before(const rp_hit &a, const rp_hit &b) {
    return a.distance != b.distance ? a.distance < b.distance : a.entity.index < b.entity.index;
}

// Jolt finds the normal between two shapes by iteration, to a degree or so. A face's own is exact.
Vec3 normal_of(const TransformedShape &body, const CollideShapeResult &contact, Vec3 origin,
               Vec3 fallback) {
    Vec3 normal = (-contact.mPenetrationAxis).NormalizedOr(fallback);
    Vec3 face =
        body.GetWorldSpaceSurfaceNormal(contact.mSubShapeID2, origin + contact.mContactPointOn2);
    float agreement = face.Dot(normal);
    return agreement > SAME_FACE ? face : agreement < -SAME_FACE ? -face : normal;
}

rp_entity part_of(const rp_search &search, const TransformedShape &body, SubShapeID id) {
    return rp_body_actor_at(&search, body.mBodyID.GetIndex(), id.GetValue());
}

// Keeps the first contact of a shape cast with one body, which may have many parts.
struct FirstContact final : CastShapeCollector {
    const rp_search *search = nullptr;
    const TransformedShape *body = nullptr;
    std::optional<rp_hit> hit;

    void AddHit(const ShapeCastResult &contact) override {
        Vec3 origin = to_jolt(search->origin), direction = to_jolt(search->direction);
        Vec3 normal = normal_of(*body, contact, origin, -direction);
        bool is_passing = search->is_sliding && normal.Dot(direction) > -LEAST_APPROACH;
        if (is_passing || contact.GetEarlyOutFraction() >= GetEarlyOutFraction()) {
            return;
        }
        UpdateEarlyOutFraction(contact.GetEarlyOutFraction());
        float depth = contact.mFraction > 0 ? 0 : max(0.0f, contact.mPenetrationDepth);
        hit = {{},
               from_jolt(origin + contact.mContactPointOn2),
               from_jolt(normal),
               contact.mFraction * search->distance,
               depth,
               part_of(*search, *body, contact.mSubShapeID2)};
    }
};

// A search, with what Jolt needs for it. Nothing here allocates.
class Searcher {
public:
    explicit Searcher(const rp_search *wanted)
        : search(*wanted), system(rp_jolt_system(search.jolt)), origin(to_jolt(search.origin)),
          way(to_jolt(search.direction) * search.distance),
          margin(0.005f + 4e-6f * (origin.Abs().ReduceMax() + search.distance)) {
        shape = make_shape(search.volume);
        if (shape) {
            shape->SetEmbedded();
            Mat44 turn = Mat44::sRotation(to_jolt(search.volume.rotation));
            extent = shape->GetWorldSpaceBounds(turn, Vec3::sOne()).GetExtent();
        }
    }

    // Calls `take` with each hit. It returns the distance beyond which no more are wanted.
    template <class Take> void run(Take take) const {
        struct Proposals final : CastShapeBodyCollector {
            const Searcher &searcher;
            Take &take;

            Proposals(const Searcher &owner, Take &taker) : searcher(owner), take(taker) {
            }

            void AddHit(const BroadPhaseCastResult &proposal) override {
                std::optional<rp_hit> hit = searcher.judge(proposal.mBodyID);
                float limit = hit ? take(*hit) + searcher.margin : FLT_MAX;
                if (limit < searcher.search.distance) {
                    UpdateEarlyOutFraction(
                        min(GetEarlyOutFraction(), limit / searcher.search.distance));
                }
            }
        } proposals(*this, take);
        Vec3 reach = extent + Vec3::sReplicate(2 * margin);
        AABoxCast swept = {AABox(origin - reach, origin + reach), way};
        system.GetBroadPhaseQuery().CastAABox(swept, proposals);
    }

private:
    const Shape *make_shape(const rp_volume &volume) {
        float straight = volume.height / 2 - volume.radius;
        if (volume.kind == RP_VOLUME_POINT) {
            return search.distance > 0 ? nullptr : &sphere.emplace(POINT_RADIUS);
        }
        if (volume.kind == RP_VOLUME_BOX) {
            return &box.emplace(to_jolt(volume.size) / 2, 0.0f);
        }
        if (volume.kind == RP_VOLUME_CAPSULE && straight > POINT_RADIUS) {
            return &capsule.emplace(straight, volume.radius);
        }
        return &sphere.emplace(volume.radius);
    }

    bool counts(const rp_body_config &config, const Body &body) const {
        return (config.layer & search.mask) && (!search.layer || (config.mask & search.layer)) &&
               (search.triggers || !config.is_trigger) &&
               !(search.skips_dynamic && body.IsDynamic() &&
                 !rp_entity_equals(config.entity, search.ridden)) &&
               !rp_entity_equals(config.entity, search.ignore[0]) &&
               !rp_entity_equals(config.entity, search.ignore[1]);
    }

    std::optional<rp_hit> judge(BodyID id) const {
        const Body &body = *system.GetBodyLockInterfaceNoLock().TryGetBody(id);
        const rp_body_config &config = search.configs[id.GetIndex()];
        if (!counts(config, body)) {
            return {};
        }
        AABox bounds = body.GetWorldSpaceBounds();
        bounds.ExpandBy(extent + Vec3::sReplicate(margin));
        float entry = RayAABox(origin, RayInvDirection(way), bounds.mMin, bounds.mMax);
        if (entry > 1 || !rp_entity_is_alive(search.world, config.entity)) {
            return {};
        }
        TransformedShape target = body.GetTransformedShape();
        std::optional<rp_hit> hit = !shape                ? cast_ray(target)
                                    : search.distance > 0 ? cast_shape(target)
                                                          : overlap(target);
        if (hit) {
            hit->entity = config.entity;
            // No rounding may put a hit before the bounds by which the broad phase skips bodies.
            hit->distance = max(hit->distance, max(0.0f, entry) * search.distance);
        }
        return hit;
    }

    std::optional<rp_hit> cast_ray(const TransformedShape &body) const {
        RayCastResult result;
        if (!body.CastRay(RRayCast(origin, way), result)) {
            return {};
        }
        Vec3 point = origin + way * result.mFraction;
        Vec3 normal = -to_jolt(search.direction);
        if (result.mFraction > 0) {
            Vec3 face = body.GetWorldSpaceSurfaceNormal(result.mSubShapeID2, point);
            normal = face.Dot(way) > 0 ? -face : face; // A triangle has two sides.
        }
        return rp_hit{{},
                      from_jolt(point),
                      from_jolt(normal),
                      result.mFraction * search.distance,
                      0,
                      part_of(search, body, result.mSubShapeID2)};
    }

    std::optional<rp_hit> cast_shape(const TransformedShape &body) const {
        ShapeCastSettings settings;
        settings.mReturnDeepestPoint = true;
        settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
        settings.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
        FirstContact first;
        first.search = &search;
        first.body = &body;
        body.CastShape(RShapeCast(shape, Vec3::sOne(), pose(), way), settings, origin, first);
        return first.hit;
    }

    std::optional<rp_hit> overlap(const TransformedShape &body) const {
        CollideShapeSettings settings;
        settings.mActiveEdgeMode = EActiveEdgeMode::CollideWithAll;
        settings.mBackFaceMode = EBackFaceMode::CollideWithBackFaces;
        ClosestHitCollisionCollector<CollideShapeCollector> deepest;
        body.CollideShape(shape, Vec3::sOne(), pose(), settings, origin, deepest);
        if (!deepest.HadHit()) {
            return {};
        }
        return rp_hit{{},
                      from_jolt(origin + deepest.mHit.mContactPointOn2),
                      from_jolt(normal_of(body, deepest.mHit, origin, Vec3::sAxisY())),
                      0,
                      max(0.0f, deepest.mHit.mPenetrationDepth),
                      part_of(search, body, deepest.mHit.mSubShapeID2)};
    }

    Mat44 pose() const {
        return Mat44::sRotationTranslation(to_jolt(search.volume.rotation), origin);
    }

    const rp_search &search;
    const PhysicsSystem &system;
    Vec3 origin, way, extent = Vec3::sZero();
    float margin; // More than any rounding at these distances.
    const Shape *shape = nullptr;
    std::optional<SphereShape> sphere;
    std::optional<BoxShape> box;
    std::optional<CapsuleShape> capsule;
};

} // namespace

size_t rp_search_all(const rp_search *search, rp_hit *hits, size_t capacity) {
    size_t count = 0; // `hits` is a heap, with the last in order on top.
    Searcher(search).run([&](const rp_hit &hit) {
        if (count < capacity) {
            hits[count] = hit;
            std::push_heap(hits, hits + count + 1, is_before);
        } else if (capacity > 0 && is_before(hit, hits[0])) {
            std::pop_heap(hits, hits + capacity, is_before);
            hits[capacity - 1] = hit;
            std::push_heap(hits, hits + capacity, is_before);
        }
        count++;
        return FLT_MAX;
    });
    std::sort_heap(hits, hits + min(count, capacity), is_before);
    return count;
}

bool rp_search_nearest(const rp_search *search, rp_hit *hit) {
    bool found = false;
    Searcher(search).run([&](const rp_hit &next) {
        if (!found || is_before(next, *hit)) {
            *hit = next;
        }
        found = true;
        return hit->distance;
    });
    return found;
}

bool rp_search_deepest(const rp_search *search, rp_hit *hit) {
    bool found = false;
    Searcher(search).run([&](const rp_hit &next) {
        if (!found || next.depth > hit->depth ||
            (next.depth == hit->depth && is_before(next, *hit))) {
            *hit = next;
        }
        found = true;
        return FLT_MAX;
    });
    return found;
}
