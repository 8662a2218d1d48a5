#pragma once

#include <optional>

#include "physics/problem/problem.hpp"

namespace sweeplab {

/// One row's linear equation for a change of all the forces. With y_i = w_i / A_ii, a force:
///
///     on_c Δc_i + on_y Δy_i + on_normal Δc_normal = right
///
/// In a conical block, a friction row's equation has the same two terms for the other friction row.
struct RowEquation {
  double on_c = 0;
  double on_y = 0;
  double on_normal = 0;
  double right = 0;
  double on_other_c = 0;
  double on_other_y = 0;
};

inline int other_friction_row(const Problem& problem, int t) {
  return 2 * problem.rows[t].normal + 3 - t;
}

/// Solves one such equation for every row, all at once.
///
/// Redundant rows make the system singular, so Δy_i is replaced by Δy_i + δ Δc_i. That damps the
/// step but does not move the answer: the right-hand sides, which decide where the steps stop, know
/// nothing of δ.
class LinearisedRows {
 public:
  static constexpr double least_delta = 1e-10;

  LinearisedRows(const Problem& problem, SparseSystem& workspace);

  bool factorise(std::span<const RowEquation> equations, double delta);
  /// Δc, for the factorised coefficients and the right-hand sides of `equations`.
  std::vector<double> solve(std::span<const RowEquation> equations);
  /// The work done since the last call, in sweeps.
  double take_work();

 private:
  bool factorise_rows(SparseSystem::Symmetry symmetry);
  void untangle_cones();
  bool factorise_bodies(SparseSystem::Symmetry symmetry);
  std::vector<double> solve_through_bodies(std::span<const RowEquation> equations);

  const Problem& problem_;
  SparseSystem& system_;
  // The unknowns are the rows' forces where A is thin, as for a chain. Otherwise they are the
  // bodies' accelerations, if the operators can give their system.
  const PrimalOperators* primal_ = problem_.operators_as<PrimalOperators>();
  std::unique_ptr<BodySystem> bodies_;
  std::vector<SparseRow> matrix_;
  std::vector<SparseSystem::Coupling> couplings_;
  std::vector<RowEquation> factorised_;  // With δ and 1 / A_ii folded in.
  std::vector<Mat2> untanglers_;         // By block.
  std::vector<double> row_scales_;
  double cost_ = 0;
};

/// Which of its conditions a row is taken to meet.
enum class Support : char {
  free,      ///< w = 0, and c is whatever that takes.
  off,       ///< c = 0
  at_lower,  ///< c is at its lower limit. For friction, it slides forwards.
  at_upper,  ///< c is at its upper limit.
};

/// The constant part of the force of a row that is not free.
inline double bound_of(const RowCondition& row, Support support) {
  return support == Support::at_lower   ? row.bounds.lower
         : support == Support::at_upper ? row.bounds.upper
                                        : 0;
}

/// The rest of that force is this times the force of its normal row.
inline double slope_of(const RowCondition& row, Support support) {
  return support == Support::at_lower ? -row.mu : support == Support::at_upper ? row.mu : 0;
}

/// The equations that take each row from the present forces to its condition.
std::vector<RowEquation> support_equations(const Problem& problem,
                                           std::span<const Support> supports);

/// Sets the forces so that every row meets its chosen condition, as nearly as rounding allows.
bool solve_on_support(Problem& problem, LinearisedRows& linear, std::span<const Support> supports);

/// c + fraction · change
std::vector<double> moved(std::vector<double> c, double fraction, std::span<const double> change);

}  // namespace sweeplab
