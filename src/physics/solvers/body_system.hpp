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
  /// Adds `weight` · leftᵀ right, for two rows between the same two bodies.
  void add(const RowOfJ& left, const RowOfJ& right, double weight);
  bool factorise() { return system_.factorise(); }
  /// Replaces a force for each body with the solution.
  void solve(std::vector<Twist>& twists);

 private:
  /// Its `first` is null for a fixed body, or in the triangle that is not read.
  SparseSystem::Block block_at(int row, int column);

  const Problem& problem_;
  SparseSystem& system_;
  std::vector<int> block_of_;  // −1 for a body that is fixed or has no row.
  std::vector<int> bodies_;
  std::vector<SparseSystem::Coupling> couplings_;
  std::pair<int, int> last_pair_;  // Rows come in runs, so their four blocks are looked up once.
  std::array<SparseSystem::Block, 4> last_blocks_{};
  std::vector<SparseSystem::Block> diagonal_blocks_;
  std::vector<double> values_;
};

}  // namespace sweeplab
