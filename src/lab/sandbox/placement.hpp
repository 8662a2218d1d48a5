#pragma once

#include "lab/sandbox/object_list.hpp"

namespace sweeplab {

/// A stretch and a turn about a pivot, and then a shift.
struct Placement {
  Vec2 shift = {};
  Vec2 pivot = {};
  double turn = 0;
  Vec2 scale{1, 1};
  double scale_angle = 0;  ///< Of the axes that it stretches along.

  Vec2 operator()(Vec2 point) const;
  bool resizes() const { return scale != Vec2{1, 1}; }
};

/// Whether an object's width and height can change apart.
bool can_stretch(const Section& object);
bool can_turn(const Section& object);
bool can_be_thrown(const Section& object);

/// With every shape that hangs from them: the `b` of each joint whose `a` is among them, and so on.
Selection with_attached(const Section& scene, Selection selection);
/// Where the one selected shape is hinged, if it is.
std::optional<Vec2> pivot_of(const Section& scene, const Selection& selection);

/// Joints and the anchors of links go with the shapes that they are on.
Document with_placement(const Document& document, const Selection& selection,
                        const Placement& placement);
Document with_velocity(const Document& document, const Selection& selection, Vec2 velocity);
/// Pins the node nearest to a point, or frees it if it is pinned. Throws InputError if none is
/// within reach.
Document with_pin_toggled(const Document& document, Vec2 point, double reach);
Document without_kept_state(const Document& document, int object);

}  // namespace sweeplab
