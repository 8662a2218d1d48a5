#pragma once

#include "lab/sandbox/object_list.hpp"

namespace sweeplab {

// New objects, from where the mouse has been. Each throws InputError if it makes no sense there.

enum class BlockType { box, lattice, solid };
Document with_block(const Document& document, BlockType block, const Bounds& bounds);
Document with_disc(const Document& document, Vec2 centre, double radius);
/// A polygon if it is closed, and otherwise a polyline.
Document with_outline(const Document& document, const Polygon& points, bool closed);
/// Through two points, or level if they are the same.
Document with_ground(const Document& document, Vec2 from, Vec2 to);

/// A line that was dragged out. Each end takes hold of whatever is within `reach` of it.
struct Stroke {
  Vec2 from;
  Vec2 to;
  double reach = 0;
};
Document with_chain(const Document& document, Stroke stroke);
Document with_link(const Document& document, const Stroke& stroke, bool is_spring);
/// Joins the two shapes at the stroke's start, or the one there to the world. `type` is "hinge",
/// "weld" or "prismatic", which slides along the stroke.
Document with_joint(const Document& document, std::string_view type, const Stroke& stroke);

}  // namespace sweeplab
