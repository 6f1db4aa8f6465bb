// What can be wrong with a body or a joint.
#pragma once

/// Saves store these numbers.
typedef enum rp_body_problem {
    RP_PROBLEM_NONE,
    RP_PROBLEM_CHOICE,
    RP_PROBLEM_POSE,
    RP_PROBLEM_SIZE_NOT_FINITE,
    RP_PROBLEM_MESH,
    RP_PROBLEM_SIZE,
    RP_PROBLEM_MASS,
    RP_PROBLEM_NUMBER,
    RP_PROBLEM_VELOCITY,
    RP_PROBLEM_NO_COLLIDER,
    RP_PROBLEM_PART,
    RP_PROBLEM_POINTS,
    RP_PROBLEM_TRIANGLES,
    RP_PROBLEM_NO_TRIANGLES,
    RP_PROBLEM_FLAT,
    RP_PROBLEM_TOO_DETAILED,
    RP_PROBLEM_FORCE,
    // The rest are of joints.
    RP_PROBLEM_JOINT_CHOICE,
    RP_PROBLEM_JOINT_BODY,
    RP_PROBLEM_JOINT_OTHER,
    RP_PROBLEM_JOINT_PLACE,
    RP_PROBLEM_JOINT_LIMITS,
    RP_PROBLEM_JOINT_NUMBER,
    RP_PROBLEM_JOINT_TORN,
} rp_body_problem;

/// What follows an actor's name in a warning: the cause, what was done about it, and the fix.
const char *rp_body_problem_text(rp_body_problem problem);
