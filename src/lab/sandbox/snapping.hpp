#pragma once

#include "base/round_step.hpp"
#include "lab/sandbox/object_list.hpp"

namespace sweeplab {

/// Brings what the mouse points at onto round numbers and, if it is on, onto what is there.
struct Snapper {
  const State& state;
  double reach = 0;  ///< About ten pixels.
  bool is_on = true;

  /// With snapping off, the grid is as fine as a pixel.
  double grid() const { return round_step(is_on ? 1.05 * reach : reach / 10); }
  Vec2 to_grid(Vec2 point) const;
  /// A corner, else the nearest surface, else the grid. `ignored` objects are passed over.
  Vec2 to_surface(Vec2 point, const Selection& ignored = {}) const;
  /// For a tie: a body's centre, a corner or the middle of a side, else as `to_surface`.
  Vec2 to_feature(Vec2 point) const;
  /// A shift that leaves these objects touching whatever they have come near, or sunk a little
  /// into.
  Vec2 shift_to_touch(const Selection& moved, Vec2 shift) const;
  /// The same for the centre of a shape that is about to be added.
  Vec2 centre_to_touch(Form form, const Shape& shape, Vec2 centre) const;
};

}  // namespace sweeplab
