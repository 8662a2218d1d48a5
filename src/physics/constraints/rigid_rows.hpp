#pragma once

#include <functional>

#include "physics/constraints/row.hpp"
#include "physics/problem/problem.hpp"
#include "physics/world/push.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// Operators whose rows each push two bodies, in the plane or in space. The unknowns may be the
/// bodies' own velocities, or the speeds of their joints. This is all that bounces, probes and the
/// picture ask of them.
class RigidRows : public PrimalOperators {
 public:
  /// Row i of J, in the bodies' own velocities, whatever the unknowns are.
  virtual RowOfJ3 row(int i) const = 0;
  /// Replaces row i or, if there is none yet, adds it. Returns its A_ii.
  virtual double set_row(int i, const RowOfJ3& row) = 0;
  /// The same bodies, with no rows.
  virtual std::unique_ptr<RigidRows> without_rows() const = 0;

  /// How each body moves, if the unknowns have these values.
  virtual std::vector<Twist3> twists_of(std::span<const double> unknowns) const = 0;
  /// Calls `visit(body, change of velocity)` for each body that an impulse of row i may move.
  virtual void for_each_response(int i, double impulse,
                                 const std::function<void(int, const Twist3&)>& visit) const = 0;
  /// What `incidence` calls the thing that a body moves with, or −1.
  virtual int mover_of(int body) const = 0;
  /// Adds the forces in the ties that have no rows, given those of the rows.
  virtual void add_reactions(const State& /*state*/, std::span<const double> /*c*/,
                             std::vector<Push>& /*pushes*/) const {}
};

/// The same, for bodies in the plane.
class PlanarRows : public RigidRows {
 public:
  std::vector<RowOfJ> j;

  RowOfJ3 row(int i) const final { return in_space(j[i]); }
};

/// For the problem of a world that moves.
inline RigidRows& rigid_rows(Problem& problem) {
  return dynamic_cast<RigidRows&>(*problem.operators);
}
inline const RigidRows& rigid_rows(const Problem& problem) {
  return dynamic_cast<const RigidRows&>(*problem.operators);
}

/// What the rows' forces do to each body: M⁻¹ Jᵀ c.
inline std::vector<Twist3> accelerations_of_bodies(const Problem& problem) {
  return rigid_rows(problem).twists_of(problem.accelerations);
}

/// The same bodies, with no rows.
inline Problem without_rows(const Problem& problem) {
  return Problem(rigid_rows(problem).without_rows());
}

/// Puts rows, with their J, into such a problem.
class RowWriter {
 public:
  explicit RowWriter(Problem& problem) : problem_(problem), bodies_(rigid_rows(problem)) {}

  /// It starts a block like this one, unless it is a friction row, which joins the last.
  void add(const Row3& row, const Block& block) {
    if (row.kind != RowKind::friction || problem_.blocks.empty()) problem_.begin_block(block);
    problem_.add_row(row, bodies_.set_row(problem_.size(), row));
  }

  /// Its force stays.
  void replace(int i, Row3 row) {
    row.block = problem_.rows[i].block;
    bodies_.set_row(i, row);
    problem_.rows[i] = row;
    problem_.complete_row(i);
  }

 private:
  Problem& problem_;
  RigidRows& bodies_;
};

}  // namespace sweeplab
