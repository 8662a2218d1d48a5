#pragma once

#include "physics/constraints/jacobian.hpp"
#include "physics/trees/tree_operators.hpp"

namespace sweeplab {

/// J and M written out in full, for display. Their columns are the bodies' own velocities or, in
/// joint coordinates, the joints' speeds.
class Unknowns {
 public:
  /// The problem must be of a world that moves, and it and the state must outlast this.
  Unknowns(const Problem& problem, const State& state);

  int size() const { return trees_ != nullptr ? trees_->freedoms() : count(freedoms_); }
  /// "x₀", "y₀", "θ₀" and so on, or "q₀".
  std::vector<std::string> names() const;
  /// The column of a place in the operators' vectors, if it has one.
  std::optional<int> column_of(int place) const;
  double j(int row, int column) const;
  /// One row of M.
  std::vector<double> masses(int column) const;

 private:
  const RigidRows& rows_;
  const State& state_;
  const TreeOperators* trees_;
  std::vector<std::pair<int, int>> freedoms_;  // In body coordinates.
};

}  // namespace sweeplab
