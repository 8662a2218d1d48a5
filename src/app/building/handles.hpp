#pragma once

#include "lab/sandbox/placement.hpp"
#include "lab/sandbox/snapping.hpp"

namespace sweeplab {

struct Handle {
  enum class Kind { corner, turn, velocity };
  Kind kind = Kind::corner;
  Vec2 at;
  Vec2 opposite = {};  ///< The corner that stays where it is.
};

/// The box round a selection, its handles, and what dragging each does.
struct Handles {
  /// `reach` is about ten pixels.
  Handles(const Lane& lane, const State& start, const Selection& selection, double reach);

  std::optional<Handle> nearest_to(Vec2 point, double reach) const;
  Placement resized(const Handle& corner, Vec2 to) const;
  /// By a multiple of `step`, in radians.
  Placement turned(Vec2 from, Vec2 to, double step) const;

  Polygon box;  ///< Empty if there is nothing to resize.
  Vec2 centre;
  Vec2 pivot;  ///< What it turns about: its hinge, if it has one.
  double angle = 0;
  bool stretches = false;
  Vec2 velocity;
  std::vector<Handle> all;
};

}  // namespace sweeplab
