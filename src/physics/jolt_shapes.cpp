// The shim over Jolt: shapes. Points and triangles are the one thing that it takes unchecked.
#include "physics/jolt_state.h"

#include <Jolt/Core/UnorderedMap.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

extern "C" {
#include "base/hash.h"
}

using namespace JPH;

namespace {

struct Made {
    RefConst<Shape> shape;
    rp_body_problem problem = RP_PROBLEM_NONE;

    void note(rp_body_problem found) {
        problem = problem == RP_PROBLEM_NONE ? found : problem;
    }
};

// A part with its own share of the body's lists.
struct Source {
    const rp_part &part;
    const rp_vec3 *points;
    const uint32_t *indices;
    bool is_2d;

    Vec3 point(uint32_t index) const {
        return to_jolt(points[index]) * to_jolt(part.scale);
    }

    bool has_point(uint32_t index) const {
        return index < part.point_count &&
               Vec3::sLessOrEqual(point(index).Abs(), Vec3::sReplicate(RP_MAX_HALF_SIZE))
                   .TestAllXYZTrue();
    }
};

} // namespace

struct rp_shapes {
    JPH_OVERRIDE_NEW_DELETE

    const rp_world *world = nullptr;
    UnorderedMap<uint64, Made> meshes; // And hulls.
    size_t prune_at = 0;

    Made last; // Neighbours are often alike, and then share it.
    rp_body_config last_body{};
};

rp_shapes *rp_shapes_create(const rp_world *world) {
    shim::set_up_once();
    auto *shapes = new rp_shapes;
    shapes->world = world;
    return shapes;
}

void rp_shapes_destroy(rp_shapes *shapes) {
    delete shapes;
}

// Corners are rounded by this radius, which must stay small beside the shape.
static float rounding_for(Vec3 half) {
    return min(cDefaultConvexRadius, half.ReduceMin() / 4);
}

static RefConst<Shape> make_primitive(uint32_t shape, Vec3 half) {
    if (shape == RP_COLLIDER_SPHERE) {
        return new SphereShape(half.GetX());
    }
    if (shape == RP_COLLIDER_CAPSULE) {
        return new CapsuleShape(half.GetY(), half.GetX());
    }
    return new BoxShape(half, rounding_for(half));
}

static AABox bounds_of(const Array<Vec3> &points) {
    AABox bounds;
    for (Vec3 point : points) {
        bounds.Encapsulate(point);
    }
    return bounds;
}

// Null if the points enclose nothing.
static RefConst<Shape> try_hull(const Array<Vec3> &points) {
    Shape::ShapeResult result =
        ConvexHullShapeSettings(points, rounding_for(bounds_of(points).GetExtent())).Create();
    bool is_solid = result.IsValid() && result.Get()->GetInnerRadius() > RP_MIN_HALF_SIZE / 4 &&
                    result.Get()->GetVolume() > 0;
    return is_solid ? result.Get().GetPtr() : nullptr;
}

static RefConst<Shape> make_thickened_hull(const Array<Vec3> &points) {
    constexpr float HALF_THICKNESS = 0.005f;
    Array<Vec3> thick;
    for (Vec3 point : points) {
        for (Vec3 axis : {Vec3::sAxisX(), Vec3::sAxisY(), Vec3::sAxisZ()}) {
            thick.push_back(point + HALF_THICKNESS * axis);
            thick.push_back(point - HALF_THICKNESS * axis);
        }
    }
    if (RefConst<Shape> hull = try_hull(thick)) {
        return hull;
    }
    // It is so wide that the thickness is lost in rounding.
    AABox bounds = bounds_of(thick);
    Vec3 half = Vec3::sMax(bounds.GetExtent(), Vec3::sReplicate(HALF_THICKNESS));
    return new RotatedTranslatedShape(bounds.GetCenter(), Quat::sIdentity(),
                                      make_primitive(RP_COLLIDER_BOX, half));
}

// The outline of the points in X and Y. As for a 2D box, it is so deep that the shortest way out of
// an overlap is never along Z.
static Array<Vec3> extrude(const Array<Vec3> &points) {
    Vec3 half = bounds_of(points).GetExtent();
    float depth = min(half.GetX() + half.GetY(), RP_MAX_HALF_SIZE);
    Array<Vec3> prism;
    for (Vec3 point : points) {
        prism.emplace_back(point.GetX(), point.GetY(), -depth);
        prism.emplace_back(point.GetX(), point.GetY(), depth);
    }
    return prism;
}

static void make_hull(const Source &source, Made &made) {
    Array<Vec3> points;
    for (uint32_t i = 0; i < source.part.point_count; i++) {
        if (source.has_point(i)) {
            points.push_back(source.point(i));
        }
    }
    if (source.is_2d && !points.empty()) {
        points = extrude(points);
    }
    if (points.empty()) {
        made.shape = make_primitive(RP_COLLIDER_BOX, to_jolt(source.part.half_size));
    } else if (made.shape = try_hull(points); !made.shape) {
        made.note(RP_PROBLEM_FLAT);
        made.shape = make_thickened_hull(points);
    }
}

static bool is_flat(const MeshShapeSettings &mesh) {
    AABox bounds;
    for (const IndexedTriangle &triangle : mesh.mIndexedTriangles) {
        bounds.Encapsulate(mesh.mTriangleVertices, triangle);
    }
    return bounds.IsValid() && bounds.GetExtent().GetZ() < RP_MIN_HALF_SIZE;
}

// Triangles in the plane of 2D bodies would meet those edge on, so each becomes a solid.
static Shape::ShapeResult make_prisms(const MeshShapeSettings &mesh) {
    StaticCompoundShapeSettings prisms;
    for (const IndexedTriangle &triangle : mesh.mIndexedTriangles) {
        Array<Vec3> corners;
        for (uint32 index : triangle.mIdx) {
            corners.emplace_back(mesh.mTriangleVertices[index]);
        }
        corners = extrude(corners);
        // Not rounded, which would leave a notch wherever two triangles meet.
        Shape::ShapeResult prism = ConvexHullShapeSettings(corners, 0).Create();
        prisms.AddShape(Vec3::sZero(), Quat::sIdentity(),
                        prism.IsValid() ? prism.Get().GetPtr()
                                        : make_thickened_hull(corners).GetPtr());
    }
    return prisms.Create();
}

static void make_mesh(const Source &source, Made &made) {
    MeshShapeSettings settings;
    for (uint32_t i = 0; i < source.part.point_count; i++) {
        Vec3 point = source.has_point(i) ? source.point(i) : Vec3::sZero();
        settings.mTriangleVertices.emplace_back(point.GetX(), point.GetY(), point.GetZ());
    }
    bool is_mirrored = ScaleHelpers::IsInsideOut(to_jolt(source.part.scale));
    for (uint32_t i = 0; i < source.part.index_count / 3; i++) {
        const uint32_t *corners = source.indices + 3 * size_t(i);
        if (source.has_point(corners[0]) && source.has_point(corners[1]) &&
            source.has_point(corners[2])) {
            settings.mIndexedTriangles.emplace_back(corners[0], corners[is_mirrored ? 2 : 1],
                                                    corners[is_mirrored ? 1 : 2], 0);
        }
    }
    settings.Sanitize();
    Shape::ShapeResult result =
        source.is_2d && is_flat(settings) ? make_prisms(settings) : settings.Create();
    if (!result.IsValid()) {
        made.note(RP_PROBLEM_NO_TRIANGLES);
        make_hull(source, made);
        return;
    }
    made.shape = result.Get();
    if (3 * settings.mIndexedTriangles.size() < source.part.index_count) {
        made.note(RP_PROBLEM_TRIANGLES);
    }
}

// Forgets what no body uses, once there is enough of it to pay for the search.
static void prune(rp_shapes *shapes) {
    if (shapes->meshes.size() < shapes->prune_at) {
        return;
    }
    UnorderedMap<uint64, Made> used;
    for (const auto &[key, made] : shapes->meshes) {
        if (made.shape->GetRefCount() > 1) {
            used[key] = made;
        }
    }
    shapes->meshes.swap(used);
    shapes->prune_at = 2 * size_t(shapes->meshes.size()) + 16;
}

static uint64 key_of(const rp_part &part, bool is_2d) {
    return rp_hash_bytes(&part.geometry,
                         offsetof(rp_part, position) - offsetof(rp_part, geometry)) +
           is_2d;
}

static Made make_mesh_or_hull(const Source &source) {
    Made made;
    for (uint32_t i = 0; i < source.part.point_count; i++) {
        made.note(source.has_point(i) ? RP_PROBLEM_NONE : RP_PROBLEM_POINTS);
    }
    if (source.part.shape == RP_COLLIDER_MESH) {
        make_mesh(source, made);
    } else {
        make_hull(source, made);
    }
    return made;
}

struct rp_prepared_shape {
    JPH_OVERRIDE_NEW_DELETE

    Made made;
    rp_part part{};
};

rp_prepared_shape *rp_prepared_shape_create(const rp_part *part, const rp_vec3 *points,
                                            const uint32_t *indices) {
    shim::set_up_once();
    Made made = make_mesh_or_hull({*part, points, indices, false});
    // What it falls back on depends on the part's size, which is not known yet.
    return made.shape->GetType() == EShapeType::Mesh ? new rp_prepared_shape{made, *part} : nullptr;
}

void rp_prepared_shape_destroy(rp_prepared_shape *prepared) {
    delete prepared;
}

void rp_shapes_offer(rp_shapes *shapes, const rp_part *part, const rp_prepared_shape *prepared) {
    if (prepared == nullptr) {
        return;
    }
    rp_part made_for = prepared->part;
    made_for.half_size = part->half_size;
    if (key_of(made_for, false) == key_of(*part, false)) {
        prune(shapes);
        shapes->meshes[key_of(*part, false)] = prepared->made;
    }
}

static Made make_part(rp_shapes *shapes, const Source &source) {
    if (source.part.shape < RP_COLLIDER_MESH) {
        return {make_primitive(source.part.shape, to_jolt(source.part.half_size))};
    }
    uint64 key = key_of(source.part, source.is_2d);
    if (auto found = shapes->meshes.find(key); found != shapes->meshes.end()) {
        return found->second;
    }
    Made made = make_mesh_or_hull(source);
    prune(shapes);
    shapes->meshes[key] = made;
    return made;
}

static Made make_from_parts(rp_shapes *shapes, const rp_body_config *body) {
    size_t count, unused;
    const rp_part *parts = RP_LIST_ITEMS(shapes->world, body->parts, rp_part, &count);
    const rp_vec3 *points = RP_LIST_ITEMS(shapes->world, body->points, rp_vec3, &unused);
    const uint32_t *indices = RP_LIST_ITEMS(shapes->world, body->triangles, uint32_t, &unused);
    Made whole;
    StaticCompoundShapeSettings settings;
    for (uint32_t i = 0; i < count; i++) {
        Made made = make_part(shapes, {parts[i], points, indices, body->is_2d != 0});
        whole.note(made.problem);
        settings.AddShape(to_jolt(parts[i].position), to_jolt(parts[i].rotation), made.shape, i);
        points += parts[i].point_count;
        indices += parts[i].index_count;
    }
    Shape::ShapeResult result = settings.Create();
    if (!result.IsValid()) {
        return {settings.mSubShapes[0].mShapePtr, RP_PROBLEM_TOO_DETAILED};
    }
    // Only a dynamic body turns about its centre of mass. The others turn about their actors.
    Vec3 center = result.Get()->GetCenterOfMass();
    if (body->body_type != RP_BODY_DYNAMIC && center != Vec3::sZero()) {
        return {new OffsetCenterOfMassShape(result.Get(), -center), whole.problem};
    }
    return {result.Get().GetPtr(), whole.problem};
}

const Shape *shim::shape_of(rp_shapes *shapes, const rp_body_config *body) {
    const rp_body_config &last = shapes->last_body;
    Vec3 half = to_jolt(body->half_size);
    if (!shapes->last.shape || last.shape != body->shape || to_jolt(last.half_size) != half ||
        last.parts.key != body->parts.key || last.body_type != body->body_type ||
        last.is_2d != body->is_2d) {
        shapes->last = body->parts.key ? make_from_parts(shapes, body)
                                       : Made{make_primitive(body->shape, half)};
        shapes->last_body = *body;
    }
    return shapes->last.shape;
}

bool shim::has_mesh(const rp_shapes *shapes, const rp_body_config *body) {
    size_t count;
    const rp_part *parts = RP_LIST_ITEMS(shapes->world, body->parts, rp_part, &count);
    return std::any_of(parts, parts + count,
                       [](const rp_part &part) { return part.shape == RP_COLLIDER_MESH; });
}

EAllowedDOFs shim::freedom_of(const rp_body_config *body) {
    if (body->body_type != RP_BODY_DYNAMIC) {
        return EAllowedDOFs::All;
    }
    auto locked = EAllowedDOFs(body->locked_rotation * uint8(EAllowedDOFs::RotationX));
    return (body->is_2d ? EAllowedDOFs::Plane2D : EAllowedDOFs::All) & ~locked;
}

rp_shape_facts rp_shapes_inspect(rp_shapes *shapes, const rp_body_config *body) {
    Vec3 center = shim::shape_of(shapes, body)->GetCenterOfMass();
    return {from_jolt(center), shapes->last.problem};
}

rp_vec3 rp_shapes_spin(rp_shapes *shapes, const rp_body_config *body, rp_quat rotation,
                       rp_vec3 impulse) {
    MassProperties mass = shim::shape_of(shapes, body)->GetMassProperties();
    mass.ScaleToMass(body->mass);
    mass.mInertia(3, 3) = 1;
    MotionProperties motion;
    motion.SetMassProperties(shim::freedom_of(body), mass);
    return from_jolt(
        motion.MultiplyWorldSpaceInverseInertiaByVector(to_jolt(rotation), to_jolt(impulse)));
}

uint32_t rp_jolt_part_at(const rp_jolt *jolt, uint32_t slot, uint32_t sub_shape) {
    const Shape *shape = jolt->bodies[slot]->GetShape();
    if (shape->GetSubType() == EShapeSubType::OffsetCenterOfMass) {
        shape = static_cast<const DecoratedShape *>(shape)->GetInnerShape();
    }
    if (shape->GetType() != EShapeType::Compound) {
        return 0;
    }
    const auto *compound = static_cast<const CompoundShape *>(shape);
    SubShapeID id, rest;
    id.SetValue(sub_shape);
    uint32 index = compound->GetSubShapeIndexFromID(id, rest);
    return index < compound->GetNumSubShapes() ? compound->GetCompoundUserData(index) : 0;
}
