#pragma once

#include "physics/geometry/broad_phase_record.hpp"
#include "view/plot/canvas.hpp"

namespace sweeplab {

/// A broad phase, part of the way through.
struct BoxMoment {
  const BroadPhaseRecord& record;
  std::span<const BroadPhaseRecord::Move> done;
  std::span<const int> numbers;  ///< Of each box, as the student sees it.

  /// A box's number, or a node's letter.
  std::string label_of(int box) const;
};

/// A square for each pair of boxes, filled in once that pair has been tested.
void draw_pair_table(Canvas& canvas, const Bounds& area, const BoxMoment& moment);
/// The tree, as far as it has been built. What a test has just ruled out is grey.
void draw_box_tree(Canvas& canvas, const Bounds& area, const BoxMoment& moment);

}  // namespace sweeplab
