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
    const Vec3 arm = -hinge.frame.anchor_b;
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

/// Its pin, with an arc for where b's centre may go.
void draw_hinge_in_space(const JointConstraint& hinge, const Ends& ends, Pen& pen) {
  const auto& [motor, limits, spring] = hinge.travel;
  const Vec3 at = hinge.place3(ends);
  const Vec3 axis = ends.state.turned(ends.a, hinge.frame.axis_in_a);
  const double size = pen.size / pen.scale;
  pen.line(pen.pixel(at - 3 * size * axis), pen.pixel(at + 3 * size * axis), 0.9 * pen.size,
           Pen::Ink::plain);
  pen.dot(pen.pixel(at), 0.3 * pen.size, Pen::Ink::paper);

  const Vec3 arm = across(hinge.frame.first_turn * -hinge.frame.anchor_b, hinge.frame.axis_in_a);
  const Vec3 spoke =
      ends.state.turned(ends.a, length(arm) > 0 ? unit(arm) : hinge.frame.tangents_in_a[0]);
  const auto round = [&](double angle, double radius) {
    return pen.pixel(at + radius * size * (turn_by(angle * axis) * spoke));
  };
  const auto arc = [&](double from, double to, double radius) {
    constexpr int pieces = 24;
    for (int i = 0; i < pieces; ++i)
      pen.line(round(from + (to - from) * i / pieces, radius),
               round(from + (to - from) * (i + 1) / pieces, radius), pen.stroke(1.2),
               Pen::Ink::plain);
  };
  if (limits) {
    arc(limits->lower, std::min(limits->upper, limits->lower + 2 * pi), 5);
    for (const double end : {limits->lower, limits->upper})
      pen.line(pen.pixel(at), round(end, 5), pen.stroke(1.2), Pen::Ink::plain);
  }
  if (spring && spring->stiffness > 0)
    for (const double radius : {1.5, 2.2}) arc(0, 2 * pi, radius);
  if (!motor || motor->speed == 0) return;
  const double way = std::copysign(1.0, motor->speed);
  arc(0, 3.5 * way, 3.5);
  pen.arrow(round(3.5 * way, 3.5), round(4.3 * way, 3.5), pen.stroke(1.2));
}

// Two more rows keep the two bodies' axes in line.
const JointType hinge_in_space{
    .name = "hinge",
    .free = &measure::turn,
    .held = {&measure::tilt_1, &measure::tilt_2, &measure::pin_x, &measure::pin_y, &measure::pin_z},
    .draw = draw_hinge_in_space};

}  // namespace

// A point of each body is pinned, and the angle is left free. The pin comes last, so that a sweep
// ends with the bodies together.
extern const JointType hinge{.name = "hinge",
                             .free = &measure::angle,
                             .held = {&measure::pin_x, &measure::pin_y},
                             .draw = draw_hinge,
                             .in_space = &hinge_in_space};

}  // namespace sweeplab::joints
