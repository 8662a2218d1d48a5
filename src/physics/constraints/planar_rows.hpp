#pragma once

#include <functional>

#include "physics/constraints/row.hpp"
#include "physics/problem/problem.hpp"
#include "physics/world/push.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// Operators whose rows each push two bodies in the plane. The unknowns may be the bodies' own
/// velocities, or the speeds of their joints.
class PlanarRows : public PrimalOperators {
 public:
  std::vector<RowOfJ> j;  ///< In the bodies' own velocities, whatever the unknowns are.

  /// Replaces row i or, if there is none yet, adds it. Returns its A_ii.
  virtual double set_row(int i, const RowOfJ& row) = 0;
  /// The same bodies, with no rows.
  virtual std::unique_ptr<PlanarRows> without_rows() const = 0;

  /// How each body moves, if the unknowns have these values.
  virtual std::vector<Twist> twists_of(std::span<const double> unknowns) const = 0;
  /// Calls `visit(body, change of velocity)` for each body that an impulse of row i may move.
  virtual void for_each_response(int i, double impulse,
                                 const std::function<void(int, const Twist&)>& visit) const = 0;
  /// What `incidence` calls the thing that a body moves with, or −1.
  virtual int mover_of(int body) const = 0;
  /// Adds the forces in the ties that have no rows, given those of the rows.
  virtual void add_reactions(const State& /*state*/, std::span<const double> /*c*/,
                             std::vector<Push>& /*pushes*/) const {}
};

/// For the problem of a world that moves.
inline const PlanarRows& planar_rows(const Problem& problem) {
  return dynamic_cast<const PlanarRows&>(*problem.operators);
}

/// What the rows' forces do to each body: M⁻¹ Jᵀ c.
inline std::vector<Twist> accelerations_of_bodies(const Problem& problem) {
  return planar_rows(problem).twists_of(problem.accelerations);
}

/// The same bodies, with no rows.
inline Problem without_rows(const Problem& problem) {
  return Problem(planar_rows(problem).without_rows());
}

/// Puts rows, with their J, into such a problem.
class RowWriter {
 public:
  explicit RowWriter(Problem& problem)
      : problem_(problem), bodies_(dynamic_cast<PlanarRows&>(*problem.operators)) {}

  /// It starts a block like this one, unless it is a friction row, which joins the last.
  void add(const Row& row, const Block& block) {
    if (row.kind != RowKind::friction || problem_.blocks.empty()) problem_.begin_block(block);
    problem_.add_row(row, bodies_.set_row(problem_.size(), row));
  }

  /// Its force stays.
  void replace(int i, Row row) {
    row.block = problem_.rows[i].block;
    bodies_.set_row(i, row);
    problem_.rows[i] = row;
    problem_.complete_row(i);
  }

 private:
  Problem& problem_;
  PlanarRows& bodies_;
};

}  // namespace sweeplab
