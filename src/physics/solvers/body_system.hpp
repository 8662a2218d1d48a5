#pragma once

#include "base/sparse/sparse_system.hpp"
#include "physics/constraints/problem.hpp"

namespace sweeplab {

/// The matrix M + Jᵀ G J, with three unknowns for each body that has a row.
class BodySystem {
 public:
  BodySystem(const Problem& problem, SparseSystem& workspace);

  /// Starts again from M.
  void begin(SparseSystem::Symmetry symmetry);
  /// Adds `weight` · leftᵀ right, for two rows between the same two bodies. They must come in the
  /// order of the problem's rows.
  void add(const RowOfJ& left, const RowOfJ& right, double weight) {
    if (pair_ != std::pair{left.first, left.second}) {
      put_in_sums();
      pair_ = {left.first, left.second};
    }
    const std::array pushes{weight * left.axis.x, weight * left.axis.y, weight * left.turn_a,
                            weight * left.turn_b};
    const std::array moves{right.axis.x, right.axis.y, right.turn_a, right.turn_b};
    for (int j = 0; j < 4; ++j)
      for (int i = 0; i < 4; ++i) sums_[j][i] += pushes[i] * moves[j];
  }
  bool factorise() {
    put_in_sums();
    return system_.factorise();
  }
  /// After `factorise`: the same as having added `weight` · rowᵀ row before it, at less than the
  /// cost of a solve. If it fails, begin again.
  bool update(const RowOfJ& row, double weight);
  /// Replaces a force for each body with the solution.
  void solve(std::vector<Twist>& twists);

 private:
  void put_in_sums();

  const Problem& problem_;
  SparseSystem& system_;
  std::vector<int> block_of_;  // −1 for a body that is fixed or has no row.
  std::vector<int> bodies_;
  std::vector<SparseSystem::Coupling> couplings_;
  // Rows come in runs between the same two bodies. A row of J has only four different numbers, so a
  // run's products are summed here first.
  std::pair<int, int> pair_;
  std::array<std::array<double, 4>, 4> sums_{};
  int next_coupling_ = 0;
  std::vector<double> values_;
};

}  // namespace sweeplab
