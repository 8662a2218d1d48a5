#pragma once

#include "view/figure/shot.hpp"
#include "view/plot/canvas.hpp"

namespace sweeplab {

/// Where a lane was drawn, and the row under the pointer there.
struct DrawnLane {
  Bounds panel;
  Viewport viewport;
  int row_at_pointer = -1;
};

/// Every lane, side by side or overlaid, with its heading.
std::vector<DrawnLane> draw_stage(Canvas& canvas, const Bounds& area, const Session& session,
                                  const StageView& view, std::optional<Vec2> pointer = {});

}  // namespace sweeplab
