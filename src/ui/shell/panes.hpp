#pragma once

#include "app/app.hpp"
#include "ui/panels/shell.hpp"

namespace sweeplab::ui {

// What the window's layouts have in common.

/// An error, a stop, a notice or a task in hand, across the top. Returns its height.
double draw_banner(Widgets& ui, App& app, const Bounds& area);
/// The picture, under any banner and perhaps over the timeline.
void draw_picture_pane(Shell& shell, App& app, const Bounds& area, bool with_timeline);

Panel open_side_panel(Widgets& ui, const Bounds& area, const char* id, bool fits);
void draw_side_tabs(Widgets& ui, App& app, bool has_left_panel);

}  // namespace sweeplab::ui
