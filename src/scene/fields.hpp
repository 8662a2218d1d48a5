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

inline constexpr int max_hull_points = 1000;
inline constexpr int max_compound_parts = 100;
inline constexpr int max_frames = 10'000'000;

/// What can be stepped before the solve, in the order of the enums in lab/session/prelude.hpp.
inline constexpr std::string_view prelude_names =
    "solve broad-phase narrow-phase mass-matrix bias accelerations";
inline constexpr std::string_view broad_phase_names =
    "grid uniform-grid all-pairs sweep-and-prune tree";
inline constexpr std::string_view narrow_phase_names = "sat gjk";

/// The whole scene format.
const Rule& scene_format();

}  // namespace sweeplab
