// The shim over Jolt: constraints. The first body of each is the joint's other, or the world.
#include "physics/jolt_recorder.h"
#include "physics/jolt_state.h"
#include "physics/jolt_winch.h"

#include <Jolt/Physics/Constraints/FixedConstraint.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SliderConstraint.h>

using namespace JPH;
using namespace shim;

template <class Settings>
static Settings settings_for(const rp_joint_config &joint, const Body &other, const Body &body) {
    Settings settings;
    settings.mSpace = EConstraintSpace::LocalToBodyCOM;
    settings.mPoint1 = to_jolt(joint.other_point) - other.GetShape()->GetCenterOfMass();
    settings.mPoint2 = to_jolt(joint.point) - body.GetShape()->GetCenterOfMass();
    // Among equals Jolt goes by the order of adding and removing, which a restore does not repeat.
    settings.mConstraintPriority = joint.entity.index;
    return settings;
}

static TwoBodyConstraint *make_constraint(rp_jolt *jolt, const rp_joint_config &joint) {
    Body &body = *jolt->bodies[joint.slot];
    Body &other =
        joint.other_slot == RP_NO_SLOT ? Body::sFixedToWorld : *jolt->bodies[joint.other_slot];
    Quat first = to_jolt(joint.other_frame), second = to_jolt(joint.frame);
    auto set_axes = [&](Vec3 &x1, Vec3 &y1, Vec3 &x2, Vec3 &y2) {
        x1 = first.RotateAxisX();
        y1 = first.RotateAxisY();
        x2 = second.RotateAxisX();
        y2 = second.RotateAxisY();
    };
    if (joint.joint_type == RP_JOINT_HINGE) {
        auto hinge = settings_for<HingeConstraintSettings>(joint, other, body);
        set_axes(hinge.mHingeAxis1, hinge.mNormalAxis1, hinge.mHingeAxis2, hinge.mNormalAxis2);
        return hinge.Create(other, body);
    }
    if (joint.joint_type == RP_JOINT_SLIDER) {
        auto slider = settings_for<SliderConstraintSettings>(joint, other, body);
        set_axes(slider.mSliderAxis1, slider.mNormalAxis1, slider.mSliderAxis2,
                 slider.mNormalAxis2);
        return slider.Create(other, body);
    }
    if (joint.joint_type == RP_JOINT_DISTANCE) {
        return new Winch(other, body, settings_for<DistanceConstraintSettings>(joint, other, body));
    }
    auto fixed = settings_for<FixedConstraintSettings>(joint, other, body);
    set_axes(fixed.mAxisX1, fixed.mAxisY1, fixed.mAxisX2, fixed.mAxisY2);
    return fixed.Create(other, body);
}

static void tune(const Joint &joint) {
    constexpr EMotorState states[] = {EMotorState::Off, EMotorState::Velocity,
                                      EMotorState::Position};
    const rp_joint_config &config = joint.config;
    MotorSettings motor(config.frequency, config.damping, config.max_force, config.max_force);
    joint.constraint->SetEnabled(true);
    if (config.joint_type == RP_JOINT_HINGE) {
        auto &hinge = static_cast<HingeConstraint &>(*joint.constraint);
        hinge.SetLimits(max(config.min, -JPH_PI), min(config.max, JPH_PI));
        hinge.GetMotorSettings() = motor;
        hinge.SetMotorState(states[config.motor]);
        hinge.SetTargetAngularVelocity(config.target);
        hinge.SetTargetAngle(config.target);
    } else if (config.joint_type == RP_JOINT_SLIDER) {
        auto &slider = static_cast<SliderConstraint &>(*joint.constraint);
        slider.SetLimits(config.min, config.max);
        slider.GetMotorSettings() = motor;
        slider.SetMotorState(states[config.motor]);
        slider.SetTargetVelocity(config.target);
        slider.SetTargetPosition(config.target);
    } else if (config.joint_type == RP_JOINT_DISTANCE) {
        auto &winch = static_cast<Winch &>(*joint.constraint);
        winch.rope.SetDistance(config.min, config.max);
        winch.motor = motor;
        winch.state = states[config.motor];
        winch.target = config.target;
    }
}

static bool can_keep(const rp_jolt *jolt, const Joint &held, const rp_joint_config &wanted) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what gets hashed.
    return memcmp(&held.config, &wanted, offsetof(rp_joint_config, min)) == 0 &&
           jolt->put_at[wanted.slot] <= held.made_at &&
           (wanted.other_slot == RP_NO_SLOT || jolt->put_at[wanted.other_slot] <= held.made_at);
}

static void list_joined(rp_jolt *jolt) {
    jolt->joined.clear();
    for (const Joint &joint : jolt->joints) {
        if (!joint.config.bodies_collide && joint.config.other_slot != RP_NO_SLOT) {
            jolt->joined.push_back(pair_key(joint.config.slot, joint.config.other_slot));
        }
    }
    std::sort(jolt->joined.begin(), jolt->joined.end());
}

void rp_jolt_match_joints(rp_jolt *jolt, const rp_joint_config *joints, size_t count) {
    bool any_came_or_went = false;
    Joint *held = jolt->joints.begin();
    for (const rp_joint_config *wanted = joints; count > 0; wanted++, count--) {
        if (!wanted->is_connected) {
            continue;
        }
        while (held != jolt->joints.end() && held->config.entity.index < wanted->entity.index) {
            held++;
        }
        Joint joint = {*wanted, nullptr, jolt->puts};
        if (held != jolt->joints.end() && can_keep(jolt, *held, *wanted)) {
            joint.constraint = std::move(held->constraint);
        } else {
            joint.constraint = make_constraint(jolt, *wanted);
            jolt->system.AddConstraint(joint.constraint);
            any_came_or_went = true;
        }
        tune(joint);
        jolt->next_joints.push_back(std::move(joint));
    }
    for (const Joint &joint : jolt->joints) {
        if (joint.constraint) {
            jolt->system.RemoveConstraint(joint.constraint);
            any_came_or_went = true;
        }
    }
    jolt->joints.swap(jolt->next_joints);
    jolt->next_joints.clear();
    if (any_came_or_went) {
        list_joined(jolt);
    }
}

float rp_jolt_joint_position(const rp_jolt *jolt, size_t index) {
    const Joint &joint = jolt->joints[index];
    switch (joint.config.joint_type) {
    case RP_JOINT_HINGE:
        return static_cast<const HingeConstraint &>(*joint.constraint).GetCurrentAngle();
    case RP_JOINT_SLIDER:
        return static_cast<const SliderConstraint &>(*joint.constraint).GetCurrentPosition();
    case RP_JOINT_DISTANCE:
        return static_cast<const Winch &>(*joint.constraint).length();
    default:
        return 0;
    }
}

void rp_jolt_save_joints(const rp_jolt *jolt, rp_buffer *buffer) {
    Recorder recorder(buffer);
    for (const Joint &joint : jolt->joints) {
        joint.constraint->SaveState(recorder);
    }
}

void rp_jolt_restore_joints(rp_jolt *jolt, rp_reader *reader) {
    Recorder recorder(reader);
    for (const Joint &joint : jolt->joints) {
        joint.constraint->RestoreState(recorder);
        tune(joint); // Jolt also saves some settings, but only those of the record were checked.
    }
}
