#pragma once

#include <string>
#include <vector>

#include "scene/rules.hpp"
#include "scene/tokenizer.hpp"

namespace sweeplab {

inline constexpr int format_version = 1;
inline constexpr int max_lanes = 4;
inline constexpr int max_shapes = 50'000;
inline constexpr int max_particles = 250'000;
inline constexpr int max_matrix_rows = max_row_items;
inline constexpr int max_polygon_points = 1000;
inline constexpr int max_sweeps = 1'000'000;
inline constexpr int max_frames = 10'000'000;

/// The whole scene format. The method names come from the table of methods, in a higher layer.
Rule scene_rule(const std::vector<std::string>& method_names);

}  // namespace sweeplab
