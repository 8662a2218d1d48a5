#pragma once

#include "figure/stage.hpp"

namespace sweeplab {

enum class SystemTab { matrix, jacobian, unscaled_jacobian, impulses };

/// A drawing that is as tall as it needs to be, and the row under the pointer, or −1.
struct DrawnTable {
  double height = 0;
  int row_at_pointer = -1;
};

/// A or J beside c, b and c*. It shows numbers, a heat map or a pattern, as the size allows.
DrawnTable draw_system(Canvas& canvas, const Shot& shot, SystemTab tab,
                       std::optional<Vec2> pointer);

/// The forces and the error after each of the last sweeps: as many as fit in `room`.
DrawnTable draw_sweep_table(Canvas& canvas, const Shot& shot, bool hide_current, double room);

}  // namespace sweeplab
