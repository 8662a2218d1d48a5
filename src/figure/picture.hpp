#pragma once

#include "figure/shot.hpp"
#include "plot/canvas.hpp"

namespace sweeplab {

/// One of several lanes that share a picture.
struct Layer {
  int index = 0;
  int of = 1;
};

// The parts of a lane's picture. Those that return a row give the one under the pointer, or −1.
void draw_bodies(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer);

int draw_rows(Canvas& canvas, const Viewport& viewport, const Shot& shot, const Overlays& overlays,
              std::optional<Vec2> pointer);

void draw_ipc_search(Canvas& canvas, const Viewport& viewport, const Shot& shot);

void draw_ffd_phase(Canvas& canvas, const Viewport& viewport, const Shot& shot);

/// A column's boxes, or a matrix's rows, with a bar for each force.
int draw_force_bars(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer,
                    std::optional<Vec2> pointer);

/// The body whose resolution is on show at a place in an FFD step.
const FfdRecord::BodyRecord* body_on_show(const Inspection& inspection, Place place,
                                          int chosen_body);

}  // namespace sweeplab
