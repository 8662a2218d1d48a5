#include <cmath>

#include "physics/constraints/joint.hpp"

namespace sweeplab {
namespace {

/// e
Vec3 separation(const JointFrame& frame, const Ends& ends) {
  return (ends.state.position_of(ends.b) + ends.arm(ends.b, frame.anchor_b)) -
         (ends.state.position_of(ends.a) + ends.arm(ends.a, frame.anchor_a));
}

template <int Axis>
Vec3 world_axis(const JointFrame& /*frame*/, const Ends& /*ends*/) {
  return world_axes[Axis];
}
Vec3 own_axis(const JointFrame& frame, const Ends& ends) {
  return ends.arm(ends.a, frame.axis_in_a);
}
Vec3 left_of_axis(const JointFrame& frame, const Ends& ends) {
  return perp(in_plane(own_axis(frame, ends)));
}
template <int Which>
Vec3 own_tangent(const JointFrame& frame, const Ends& ends) {
  return ends.arm(ends.a, frame.tangents_in_a[Which]);
}
/// u′
Vec3 axis_of_b(const JointFrame& frame, const Ends& ends) {
  return ends.arm(ends.b, frame.in_b(frame.axis_in_a));
}

RowOfJ3 row_about(const Vec3& axis, const Ends& ends) { return {ends.a, ends.b, {}, axis, axis}; }

/// The part of e in a direction.
template <auto Direction, bool Slides>
constexpr JointMeasure distance_measure(std::string_view name, std::string_view set = {}) {
  return {{name},
          Slides,
          [](const JointFrame& frame, const Ends& ends) {
            return dot(Direction(frame, ends), separation(frame, ends));
          },
          [](const JointFrame& frame, const Ends& ends, double sign) -> RowOfJ3 {
            const auto [arm_a, arm_b] = frame.arms(ends, Slides);
            return ends.row_along(sign * Direction(frame, ends), arm_a, arm_b, {});
          },
          set};
}

template <int Which>
constexpr JointMeasure tilt_measure(std::string_view name) {
  return {{name, /*is_torque=*/true},
          false,
          [](const JointFrame& frame, const Ends& ends) {
            return dot(own_tangent<Which>(frame, ends), axis_of_b(frame, ends));
          },
          [](const JointFrame& frame, const Ends& ends, double sign) {
            return row_about(sign * cross(axis_of_b(frame, ends), own_tangent<Which>(frame, ends)),
                             ends);
          },
          "tilt"};
}

template <int Axis>
constexpr JointMeasure lock_measure(std::string_view name) {
  return {{name, /*is_torque=*/true},
          false,
          [](const JointFrame& frame, const Ends& ends) {
            const Quaternion wanted = ends.state.orientation_of(ends.a) * frame.first_turn;
            return rotation_vector_of(ends.state.orientation_of(ends.b) * inverse_of(wanted))[Axis];
          },
          [](const JointFrame&, const Ends& ends, double sign) {
            return row_about(sign * world_axes[Axis], ends);
          },
          "lock"};
}

// Two orientations do not tell how many times a hinge has gone round, so it is given the number of
// turns that brings it nearest its last angle.
double angle_about_axis(const JointFrame& frame, const Ends& ends) {
  const Vec3 from = own_tangent<0>(frame, ends);
  const Vec3 to = ends.arm(ends.b, frame.in_b(frame.tangents_in_a[0]));
  const double angle =
      elementary::atan2(dot(own_axis(frame, ends), cross(from, to)), dot(from, to));
  const double last = ends.travel != nullptr ? ends.travel->angle : 0;
  return angle + 2 * pi * std::round((last - angle) / (2 * pi));
}

}  // namespace

const JointMeasure measure::angle{
    {"angle", /*is_torque=*/true},
    false,
    [](const JointFrame& frame, const Ends& ends) {
      return ends.state.bodies[ends.b].angle - ends.state.bodies[ends.a].angle - frame.first_angle;
    },
    [](const JointFrame&, const Ends& ends, double sign) { return row_about({0, 0, sign}, ends); }};
const JointMeasure measure::pin_x = distance_measure<world_axis<0>, false>("pin x", "pin");
const JointMeasure measure::pin_y = distance_measure<world_axis<1>, false>("pin y", "pin");
const JointMeasure measure::pin_z = distance_measure<world_axis<2>, false>("pin z", "pin");
const JointMeasure measure::along = distance_measure<own_axis, true>("along");
const JointMeasure measure::across = distance_measure<left_of_axis, true>("across");

const JointMeasure measure::across_1 =
    distance_measure<own_tangent<0>, true>("across s₁", "across");
const JointMeasure measure::across_2 =
    distance_measure<own_tangent<1>, true>("across s₂", "across");
const JointMeasure measure::turn{{"angle", /*is_torque=*/true},
                                 false,
                                 angle_about_axis,
                                 [](const JointFrame& frame, const Ends& ends, double sign) {
                                   return row_about(sign * own_axis(frame, ends), ends);
                                 }};
const JointMeasure measure::tilt_1 = tilt_measure<0>("tilt s₁");
const JointMeasure measure::tilt_2 = tilt_measure<1>("tilt s₂");
const JointMeasure measure::lock_x = lock_measure<0>("lock x");
const JointMeasure measure::lock_y = lock_measure<1>("lock y");
const JointMeasure measure::lock_z = lock_measure<2>("lock z");

JointFrame::JointFrame(const BodyState& a, const BodyState& b, Vec2 at, Vec2 axis)
    : anchor_a(rotation(-a.angle) * (at - a.position)),
      anchor_b(rotation(-b.angle) * (at - b.position)),
      axis_in_a(rotation(-a.angle) * unit(axis)),
      first_angle(b.angle - a.angle) {}

JointFrame::JointFrame(const BodyState3& a, const BodyState3& b, const Vec3& at, const Vec3& axis)
    : anchor_a(inverse_of(a.orientation) * (at - a.position)),
      anchor_b(inverse_of(b.orientation) * (at - b.position)),
      axis_in_a(inverse_of(a.orientation) * unit(axis)),
      tangents_in_a(tangents_of(unit(axis))),
      first_turn(inverse_of(a.orientation) * b.orientation) {
  for (Vec3& tangent : tangents_in_a) tangent = inverse_of(a.orientation) * tangent;
}

std::array<Vec3, 2> JointFrame::arms(const Ends& ends, bool slides) const {
  const Vec3 arm_b = ends.arm(ends.b, anchor_b);
  if (!slides) return {ends.arm(ends.a, anchor_a), arm_b};
  return {ends.state.position_of(ends.b) + arm_b - ends.state.position_of(ends.a), arm_b};
}

}  // namespace sweeplab
