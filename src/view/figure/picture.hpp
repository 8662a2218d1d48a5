#pragma once

#include "view/figure/shot.hpp"
#include "view/plot/canvas.hpp"

namespace sweeplab {

/// One of several lanes that share a picture.
struct Layer {
  int index = 0;
  int of = 1;
};

// The parts of a lane's picture. Those that return a row give the one under the pointer, or −1.
void draw_joints(Canvas& canvas, const Viewport& viewport, const State& state);
void draw_bodies(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer);

int draw_rows(Canvas& canvas, const Viewport& viewport, const Shot& shot, const Overlays& overlays,
              std::optional<Vec2> pointer);

/// A column's boxes, or a matrix's rows, with a bar for each force.
int draw_force_bars(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer,
                    std::optional<Vec2> pointer);

}  // namespace sweeplab
