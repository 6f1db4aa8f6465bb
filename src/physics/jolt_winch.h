// Jolt's distance constraint, with the motor that it lacks. C++, for the shim only.
#pragma once

#include "physics/jolt_types.h"

#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Constraints/MotorSettings.h>
#include <Jolt/Physics/StateRecorder.h>

class Winch final : public JPH::TwoBodyConstraint {
public:
    JPH_OVERRIDE_NEW_DELETE

    JPH::DistanceConstraint rope;
    JPH::MotorSettings motor;
    JPH::EMotorState state = JPH::EMotorState::Off;
    float target = 0; ///< A length or a speed, by `state`.

    Winch(JPH::Body &first, JPH::Body &second, const JPH::DistanceConstraintSettings &settings)
        : TwoBodyConstraint(first, second, settings), rope(first, second, settings) {
    }

    float length() const {
        return (second_end() - first_end()).Length();
    }

    void SetupVelocityConstraint(float dt) override {
        rope.SetupVelocityConstraint(dt);
        JPH::Vec3 end = second_end(), way = end - first_end();
        JPH::Vec3 arm1 = end - mBody1->GetCenterOfMassPosition();
        JPH::Vec3 arm2 = end - mBody2->GetCenterOfMassPosition();
        direction = way.NormalizedOr(JPH::Vec3::sAxisY());
        if (state == JPH::EMotorState::Velocity) {
            drive.CalculateConstraintProperties(*mBody1, arm1, *mBody2, arm2, direction, -target);
        } else if (state == JPH::EMotorState::Position) {
            drive.CalculateConstraintPropertiesWithSettings(dt, *mBody1, arm1, *mBody2, arm2,
                                                            direction, 0, way.Length() - target,
                                                            motor.mSpringSettings);
        } else {
            drive.Deactivate();
        }
    }

    void WarmStartVelocityConstraint(float ratio) override {
        drive.WarmStart(*mBody1, *mBody2, direction, ratio);
        rope.WarmStartVelocityConstraint(ratio);
    }

    bool SolveVelocityConstraint(float dt) override {
        float most = dt * motor.mMaxForceLimit;
        bool driven = drive.IsActive() &&
                      drive.SolveVelocityConstraint(*mBody1, *mBody2, direction, -most, most);
        return rope.SolveVelocityConstraint(dt) || driven;
    }

    bool SolvePositionConstraint(float dt, float baumgarte) override {
        return rope.SolvePositionConstraint(dt, baumgarte);
    }

    void ResetWarmStart() override {
        rope.ResetWarmStart();
        drive.Deactivate();
    }

    void SaveState(JPH::StateRecorder &stream) const override {
        rope.SaveState(stream);
        drive.SaveState(stream);
    }

    void RestoreState(JPH::StateRecorder &stream) override {
        rope.RestoreState(stream);
        drive.RestoreState(stream);
    }

    void NotifyShapeChanged(const JPH::BodyID &body, JPH::Vec3Arg shift) override {
        rope.NotifyShapeChanged(body, shift);
    }

    JPH::EConstraintSubType GetSubType() const override {
        return JPH::EConstraintSubType::User1;
    }

    JPH::Ref<JPH::ConstraintSettings> GetConstraintSettings() const override {
        return rope.GetConstraintSettings();
    }

    JPH::Mat44 GetConstraintToBody1Matrix() const override {
        return rope.GetConstraintToBody1Matrix();
    }

    JPH::Mat44 GetConstraintToBody2Matrix() const override {
        return rope.GetConstraintToBody2Matrix();
    }

private:
    JPH::Vec3 first_end() const {
        return mBody1->GetCenterOfMassTransform() * GetConstraintToBody1Matrix().GetTranslation();
    }

    JPH::Vec3 second_end() const {
        return mBody2->GetCenterOfMassTransform() * GetConstraintToBody2Matrix().GetTranslation();
    }

    JPH::AxisConstraintPart drive;
    JPH::Vec3 direction = JPH::Vec3::sAxisY();
};
