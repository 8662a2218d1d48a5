#include "physics/constraints/joint.hpp"

namespace sweeplab::joints {
namespace {

/// A clock spring, whose outer end turns with b.
void draw_spiral(Vec2 pin, double angle, Pen& pen) {
  constexpr int pieces = 60;
  const auto point = [&](int i) {
    const double t = 1.0 * i / pieces;
    return pin + pen.size * (1 + 2.2 * t) * flipped(direction(angle + 5 * pi * (t - 1)));
  };
  for (int i = 0; i < pieces; ++i)
    pen.line(point(i), point(i + 1), pen.stroke(1.2), Pen::Ink::plain);
}

void draw_hinge(const JointConstraint& hinge, const Ends& ends, Pen& pen) {
  const auto& [motor, limits, spring] = hinge.travel;
  const Vec2 pin = pen.pixel(hinge.place(ends));
  const bool has_room = pen.size > 2.5;
  if (limits && has_room) {  // The fan is where b's centre may go.
    const Vec2 arm = -hinge.frame.anchor_b;
    const double start =
        ends.state.bodies[ends.a].angle + hinge.frame.first_angle + std::atan2(arm.y, arm.x);
    pen.fan(pen.pixel(ends.state.to_world(ends.a, hinge.frame.anchor_a)), 4.5 * pen.size,
            start + limits->lower, start + limits->upper);
  }
  if (spring && spring->stiffness > 0 && has_room)
    draw_spiral(pin, ends.state.bodies[ends.b].angle, pen);
  if (motor && motor->speed != 0 && has_room)
    pen.turning_arrow(pin, (spring ? 4 : 3) * pen.size, motor->speed);
  pen.dot(pin, pen.size, Pen::Ink::plain);
  pen.dot(pin, 0.55 * pen.size, Pen::Ink::paper);
}

}  // namespace

// A point of each body is pinned, and the angle is left free. The pin comes last, so that a sweep
// ends with the bodies together.
extern const JointType hinge{.name = "hinge",
                             .free = &measure::angle,
                             .held = {&measure::pin_x, &measure::pin_y},
                             .draw = draw_hinge};

}  // namespace sweeplab::joints
