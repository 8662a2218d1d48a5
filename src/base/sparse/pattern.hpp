#pragma once

#include <span>
#include <utility>
#include <vector>

namespace sweeplab {

/// Where a square matrix of blocks may be non-zero. It is symmetric, and has all of its diagonal.
struct Pattern {
  Pattern() = default;
  /// Block i is given the number `place[i]`.
  Pattern(std::span<const std::pair<int, int>> couplings, std::span<const int> place);

  int size() const { return static_cast<int>(starts.size()) - 1; }
  /// In ascending order.
  std::span<const int> column(int j) const {
    return std::span(rows).subspan(starts[j], starts[j + 1] - starts[j]);
  }

  std::vector<int> starts{0};  ///< Of each column, among the rows.
  std::vector<int> rows;
};

/// What eliminating the blocks in their order will do.
struct EliminationTree {
  explicit EliminationTree(const Pattern& pattern);

  std::vector<int> parent;  ///< The first block below the diagonal in each column of L, or −1.
  std::vector<int> height;  ///< The blocks in each column of L, with the diagonal's.
};

}  // namespace sweeplab
