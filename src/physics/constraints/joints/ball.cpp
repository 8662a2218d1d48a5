#include "physics/constraints/joint.hpp"

namespace sweeplab::joints {
namespace {

void draw_ball(const JointConstraint& joint, const Ends& ends, Pen& pen) {
  pen.dot(pen.pixel(joint.place3(ends)), pen.size, Pen::Ink::plain);
  pen.dot(pen.pixel(joint.place3(ends)), 0.55 * pen.size, Pen::Ink::paper);
}

}  // namespace

// A point of each body is pinned, and all three turns are left free.
extern const JointType ball{.name = "ball",
                            .held = {&measure::pin_x, &measure::pin_y, &measure::pin_z},
                            .draw = draw_ball,
                            .in_space = &ball};

}  // namespace sweeplab::joints
