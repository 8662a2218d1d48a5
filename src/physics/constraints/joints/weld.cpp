#include "physics/constraints/joint.hpp"

namespace sweeplab::joints {
namespace {

void draw_weld(const JointConstraint& weld, const Ends& ends, Pen& pen) {
  const Vec2 at = pen.pixel(weld.place3(ends));
  const Vec2 along = pen.size * flipped(direction(ends.state.bodies[ends.b].angle));
  pen.fill(std::array{at + along + perp(along), at - along + perp(along), at - along - perp(along),
                      at + along - perp(along)});
}

const JointType weld_in_space{.name = "weld",
                              .held = {&measure::lock_x, &measure::lock_y, &measure::lock_z,
                                       &measure::pin_x, &measure::pin_y, &measure::pin_z},
                              .draw = draw_weld};

}  // namespace

// All the motions are held, so the two bodies act as one, as far as the solve converges.
extern const JointType weld{.name = "weld",
                            .held = {&measure::angle, &measure::pin_x, &measure::pin_y},
                            .draw = draw_weld,
                            .in_space = &weld_in_space};

}  // namespace sweeplab::joints
