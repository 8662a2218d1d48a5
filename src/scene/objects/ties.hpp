#pragma once

#include "physics/constraints/joint.hpp"
#include "scene/objects/builder.hpp"

namespace sweeplab {

/// What the name under `key` stands for. `can_hold` says what may be named, for the error.
Builder::Handle named_handle(const Builder& builder, const Section& tie, const std::string& key,
                             std::string_view can_hold);

/// Refuses a tie whose ends are one body, or both fixed.
void check_ends(const Builder& builder, const Section& tie, int a, int b);

/// Its two bodies do not collide.
Joint& add_joint(Builder& builder, int a, int b, const JointConstraint& constraint);

/// For a joint that starts at a point of the world, with `axis` as it then points.
JointFrame frame_between(const Builder& builder, int a, int b, const Vec3& at,
                         const Vec3& axis = {1, 0, 0});

}  // namespace sweeplab
