#pragma once

#include <optional>

#include "physics/geometry/broad_phase_record.hpp"

namespace sweeplab {

/// The ways to find the pairs of boxes that overlap. The engine runs the first, which is the
/// `SpatialHash`. The others are here to be stepped and counted beside it.
enum class BroadPhase { grid, uniform_grid, all_pairs, sweep_and_prune, tree };

struct BroadPhaseOptions {
  int most_moves = 0;  ///< To keep.
  /// Of the uniform grid. By default it is twice the size of a middling box. It is doubled for as
  /// long as the boxes would need over 200,000 entries.
  std::optional<double> cell_size = {};
};

/// Boxes that touch count as overlapping. All the ways find the same pairs.
BroadPhaseRecord run_broad_phase(BroadPhase way, std::span<const Bounds> boxes,
                                 const BroadPhaseOptions& options = {});

}  // namespace sweeplab
