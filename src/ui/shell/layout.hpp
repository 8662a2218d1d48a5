#pragma once

#include "app/app.hpp"
#include "ui/panels/shell.hpp"

namespace sweeplab::ui {

/// Lays the panels out, and draws them.
void draw_window(Shell& shell, App& app);

}  // namespace sweeplab::ui
