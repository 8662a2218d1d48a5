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
/// In joint coordinates, marks each tie that was cut from a loop.
void draw_cuts(Canvas& canvas, const Viewport& viewport, const State& state);
void draw_bodies(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer);
/// The grounds and the shapes of a world in space.
void draw_ground_in_space(Canvas& canvas, const Viewport& viewport, const State& state);
void draw_shapes_in_space(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer);
/// The world's x, y and z, in a corner of the picture.
void draw_world_axes(Canvas& canvas, const Viewport& viewport);
/// A few bodies' own axes, with their spins and their angular momenta.
void draw_body_axes(Canvas& canvas, const Viewport& viewport, const State& state);
/// Only which way a body's constant force and torque act, and not how hard.
void draw_load(Canvas& canvas, const Viewport& viewport, const State& state, int body);
void draw_solids(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer);
/// Anticlockwise if `sign` is positive. It is all in pixels.
void draw_turning_arrow(Canvas& canvas, Vec2 centre, double radius, double sign, Colour colour);
/// The scene's own for this object, unless lanes share the picture.
Colour object_colour(const Shot& shot, int object, Layer layer);

/// Where the bodies, or only the chosen one, have been of late.
void draw_trails(Canvas& canvas, const Viewport& viewport, const Session& session, int lane,
                 int chosen_body);
/// An arrow shows where its body would coast to in this many seconds.
inline constexpr double arrow_seconds = 0.25;
void draw_velocity_arrows(Canvas& canvas, const Viewport& viewport, const State& state);
/// Every force on the chosen body or, with none, on the first that can move.
void draw_free_body(Canvas& canvas, const Viewport& viewport, const Shot& shot,
                    const Record& latest, int chosen_body);

/// A dot in the colour of the row's group, with the group's number if there is room. It is pale
/// while another group is being swept.
void draw_group_badge(Canvas& canvas, Vec2 at, double radius, const Shot& shot, int row);
int draw_rows(Canvas& canvas, const Viewport& viewport, const Shot& shot, const Overlays& overlays,
              std::optional<Vec2> pointer);

/// Where a point of a column's world is drawn. Its boxes may be narrower than they are tall.
Vec2 pixel_in_column(const Look& look, const Viewport& viewport, const Shot& shot, Vec2 point);
/// A column's boxes, or a matrix's rows, with a bar for each force.
int draw_force_bars(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer,
                    std::optional<Vec2> pointer);

}  // namespace sweeplab
