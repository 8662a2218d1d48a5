#include "physics/constraints/joint.hpp"

namespace sweeplab::joints {
namespace {

/// Two rails along the travel that is allowed, with a stop at each limit.
void draw_prismatic(const JointConstraint& joint, const Ends& ends, Pen& pen) {
  const auto& [motor, limits, spring] = joint.travel;
  const Vec2 on_a = pen.pixel(ends.state.to_world(ends.a, joint.frame.anchor_a));
  const Vec2 on_b = pen.pixel(joint.place3(ends));
  // In space, a metre of the axis may look shorter than one.
  const Vec2 metre =
      pen.pixel(ends.state.to_world(ends.a, joint.frame.anchor_a + joint.frame.axis_in_a)) - on_a;
  const Vec2 axis = unit(metre);
  const double now = dot(on_b - on_a, axis);
  const double spare = 1.6 * length(metre) * ends.state.world->bodies[ends.b].radius();
  const Vec2 low =
      on_a +
      (limits ? length(metre) * limits->lower - pen.size : std::min(0.0, now) - spare) * axis;
  const Vec2 high =
      on_a +
      (limits ? length(metre) * limits->upper + pen.size : std::max(0.0, now) + spare) * axis;
  const Vec2 aside = 1.2 * pen.size * perp(axis);
  const double width = pen.stroke(1.4);

  for (const double side : {-1, 1})
    pen.line(low + side * aside, high + side * aside, width, Pen::Ink::plain);
  for (const Vec2 end : {low, high})
    if (limits) pen.line(end - aside, end + aside, 2 * width, Pen::Ink::plain);
  if (spring && spring->stiffness > 0) {  // A zigzag between the rails, from their low end.
    constexpr int bends = 12;
    const auto point = [&](int i) {
      const double side = i == 0 || i == bends ? 0 : i % 2 == 0 ? 0.7 : -0.7;
      return low + (1.0 * i / bends) * dot(on_b - low, axis) * axis + side * aside;
    };
    for (int i = 0; i < bends; ++i) pen.line(point(i), point(i + 1), width, Pen::Ink::plain);
  }
  pen.line(on_b - pen.size / 2 * axis, on_b + pen.size / 2 * axis, 1.4 * pen.size, Pen::Ink::plain);
  if (motor && motor->speed != 0)
    pen.arrow(on_b + 2 * aside, on_b + 2 * aside + std::copysign(5 * pen.size, motor->speed) * axis,
              width);
}

const JointType prismatic_in_space{.name = "prismatic",
                                   .free = &measure::along,
                                   .held = {&measure::across_1, &measure::across_2,
                                            &measure::lock_x, &measure::lock_y, &measure::lock_z},
                                   .draw = draw_prismatic};

}  // namespace

// b slides along an axis that is fixed in a, and does not turn against it.
extern const JointType prismatic{.name = "prismatic",
                                 .free = &measure::along,
                                 .held = {&measure::across, &measure::angle},
                                 .draw = draw_prismatic,
                                 .in_space = &prismatic_in_space};

}  // namespace sweeplab::joints
