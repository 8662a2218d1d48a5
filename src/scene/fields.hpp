#pragma once

#include <string>
#include <vector>

#include "physics/settings/shared.hpp"
#include "scene/rules.hpp"
#include "scene/tokenizer.hpp"

namespace sweeplab {

inline constexpr int format_version = 1;
inline constexpr int max_lanes = 4;
inline constexpr int max_shapes = 50'000;
inline constexpr int max_particles = 250'000;
inline constexpr int max_matrix_rows = max_row_items;
inline constexpr int max_polygon_points = 1000;

inline constexpr int max_frames = 10'000'000;

/// The whole scene format.
const Rule& scene_format();

}  // namespace sweeplab
