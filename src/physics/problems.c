// The words for what can be wrong with a body or a joint.
#include "physics/problems.h"

const char *rp_body_problem_text(rp_body_problem problem) {
    switch (problem) {
    case RP_PROBLEM_CHOICE:
        return "has no body: its body_type, collider_shape or locked_rotation is none of the "
               "choices";
    case RP_PROBLEM_POSE:
        return "has no body: its transform is not finite, or is over 10,000 km from the origin";
    case RP_PROBLEM_SIZE_NOT_FINITE:
        return "has no body: the size of its collider, times its scale, is not finite";
    case RP_PROBLEM_MESH:
        return "gets a box, since its Mesh or Convex collider has no geometry; give the actor a "
               "collision_mesh with points, or a render with a model or a mesh";
    case RP_PROBLEM_SIZE:
        return "has a collider that is not between 1 mm and 100 km across, once scaled; "
               "the nearest such size is used";
    case RP_PROBLEM_MASS:
        return "is dynamic, so its mass must be between 0.001 and 1e9 kg; the nearest is used";
    case RP_PROBLEM_NUMBER:
        return "has a friction, restitution, damping or gravity_scale out of range; "
               "the nearest value is used, or 0 for NaN";
    case RP_PROBLEM_VELOCITY:
        return "was given a velocity over 500 m/s or 100 rad/s, which is capped, "
               "or one that is not finite, which counts as 0";
    case RP_PROBLEM_NO_COLLIDER:
        return "has no body: its collider_shape is None, and no descendant has a collider";
    case RP_PROBLEM_PART:
        return "has a collider whose shape is none of the choices, or whose size or place is not "
               "finite or is over 50 km away; that part is left out";
    case RP_PROBLEM_POINTS:
        return "has collision_mesh points that are not finite or, once scaled, are over 50 km "
               "away; "
               "they are left out, and with none left the collider is a box";
    case RP_PROBLEM_TRIANGLES:
        return "has collision_mesh triangles that are incomplete, repeat, have no area, or name a "
               "point "
               "that is missing; they are left out";
    case RP_PROBLEM_NO_TRIANGLES:
        return "has a Mesh collider with no usable triangles, so it gets the hull of its points; "
               "list triangles, or use Convex";
    case RP_PROBLEM_FLAT:
        return "has a hull with no volume, since its points lie in one plane; it is made 1 cm "
               "thick";
    case RP_PROBLEM_TOO_DETAILED:
        return "has more parts and triangles than one body can, so only its first part is used; "
               "give its large meshes bodies of their own";
    case RP_PROBLEM_FORCE:
        return "was given a force or torque over 1e10, which is capped, "
               "or one that is not finite, which counts as 0";
    case RP_PROBLEM_JOINT_CHOICE:
        return "has a joint that holds nothing: its joint_type or motor is none of the choices";
    case RP_PROBLEM_JOINT_BODY:
        return "has a joint that holds nothing: give it or an ancestor a physics component";
    case RP_PROBLEM_JOINT_OTHER:
        return "has a joint that holds nothing: \"other\" must be another actor with a physics "
               "component, or none for the world";
    case RP_PROBLEM_JOINT_PLACE:
        return "has a joint that holds nothing: its axis is zero, or its axis or an anchor is not "
               "finite or is too far away";
    case RP_PROBLEM_JOINT_LIMITS:
        return "has a joint whose min_limit is above its max_limit; both are taken as min_limit";
    case RP_PROBLEM_JOINT_NUMBER:
        return "has a joint with a limit or a motor setting out of range; "
               "the nearest value is used, or 0 for NaN";
    case RP_PROBLEM_JOINT_TORN:
        return "has a joint that could not be solved, so its is_active is now false; look for "
               "joints that contradict each other, or a joined body that was teleported alone";
    case RP_PROBLEM_NONE:
        break;
    }
    return "";
}
