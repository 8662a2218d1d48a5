#pragma once

#include <vector>

#include "physics/problem/problem.hpp"

namespace sweeplab {

/// The groups of rows that act on each other through moving bodies. They are separate problems.
struct Islands {
  /// Only primal operators can be taken apart. Any others make one island.
  explicit Islands(const Problem& problem);

  std::vector<std::vector<int>> rows;  ///< Of each island, in order.
  std::vector<int> of_body;            ///< −1 for a body that is fixed or has no row.
};

/// Some of a problem's rows, with their forces, and only the bodies that they need. They must be
/// whole islands.
Problem part_of(const Problem& problem, std::span<const int> rows);

}  // namespace sweeplab
