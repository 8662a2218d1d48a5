#pragma once

#include "view/plot/canvas.hpp"

// What is done to the whole picture. All of it needs a current OpenGL context.
namespace sweeplab {

/// A plain area under everything else. Clearing it costs a software renderer far less than drawing
/// it.
struct Backdrop {
  Bounds area;
  Colour colour;
};

void clear_screen(Vec2 size, Colour background, std::span<const Backdrop> backdrops);

/// Keeps drawing inside an area, while the scissor test is on.
void clip_screen_to(const Bounds& area, Vec2 screen_size);

/// What has just been drawn.
Image read_screen(Vec2 size);

/// From now on draws to a picture of this size, since a hidden window's own pixels are undefined.
/// Throws InputError if the driver cannot.
void draw_off_screen(Vec2 size);

}  // namespace sweeplab
