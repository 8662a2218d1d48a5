#pragma once

#include "physics/settings/setting.hpp"

namespace sweeplab::setting {

// clang-format off
inline constexpr Setting<bool> relax{true, {
    .key = "relax", .label = "relax", .help = "Sweep again after each move, to take the push-out speed back.",
    .place_on_panel = 4}};
// clang-format on

}  // namespace sweeplab::setting
