#pragma once

#include "view/plot/look.hpp"

namespace sweeplab::ui {

/// Makes ImGui's own widgets match the look.
void apply_style(const Look& look);

}  // namespace sweeplab::ui
