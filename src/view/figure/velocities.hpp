#pragma once

#include <functional>

#include "view/figure/shot.hpp"
#include "view/plot/canvas.hpp"

namespace sweeplab {

/// One body's velocities through an impulse step.
struct StepVelocities {
  Twist3 start;
  Twist3 tentative;
  Twist3 corrected;  ///< By the forces on show.
};
/// For a shot that has a phase.
std::vector<StepVelocities> velocities_of(const Shot& shot);

/// The arrows of the shot's phase. `place` gives a body's pixel.
void draw_step_phase(Canvas& canvas, const Viewport& viewport, const Shot& shot,
                     const std::function<Vec2(int)>& place);

/// An arrow with a marked-up name beyond its tip. Only the name is drawn if it has no length.
void draw_named_arrow(Canvas& canvas, Vec2 from, Vec2 to, std::string_view name, Colour colour);

inline constexpr int most_bodies_with_arrows = 40;

}  // namespace sweeplab
