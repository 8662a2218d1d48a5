#pragma once

#include "view/figure/shot.hpp"
#include "view/plot/canvas.hpp"
#include "view/records/record_view.hpp"
#include "view/records/rows/table_cells.hpp"

namespace sweeplab {

/// A or J beside c, b and c*. It shows numbers, a heat map or a pattern, as the size allows.
DrawnTable draw_system(Canvas& canvas, const Shot& shot, SystemTab tab,
                       std::optional<Vec2> pointer);

/// The forces and the error after each of the last sweeps: as many as fit in `room`.
DrawnTable draw_sweep_table(Canvas& canvas, const Shot& shot, bool hide_current, double room);

}  // namespace sweeplab
