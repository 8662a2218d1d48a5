#include "physics/solvers/block_pivoting.hpp"

#include "base/cancel.hpp"
#include "physics/solvers/conditions.hpp"

namespace sweeplab {

void BlockPivoting::tie_to_present_forces(double delta) {
  centre_ = problem_.c;
  delta_ = delta;
}

bool BlockPivoting::solve_guess() {
  if (delta_ == 0) return solve_on_support(problem_, linear_, guess);
  std::vector<RowEquation> equations = support_equations(problem_, guess);
  for (int i = 0; i < problem_.size(); ++i) {
    RowEquation& equation = equations[i];
    equation.on_c += equation.on_y * delta_;
    equation.right -= equation.on_y * pull(i);
  }
  if (!linear_.factorise(equations, 0)) return false;
  problem_.set_forces(moved(problem_.c, 1, linear_.solve(equations)));
  return true;
}

// The trial force c_i − w_i / A_ii is what a sweep would give the row before projecting. For a free
// row it is c_i, which may be past a limit. For a row at a limit, it lies inside the limits exactly
// when w_i has the wrong sign. So one test finds both kinds of infeasible row.
Guess BlockPivoting::revised() const {
  // A row keeps its support unless its trial force is clearly past a limit, or rounding would
  // flip it for ever.
  const double slack = 1e-11 * force_scale(problem_);
  const std::vector<double> w = problem_.residuals();
  Guess next = guess;
  double trial_normal = 0;
  for (int i = 0; i < problem_.size(); ++i) {
    const RowCondition& row = problem_.rows[i];
    const double trial = problem_.c[i] - w[i] * force_per_residual(problem_, i) - pull(i);
    const Support old = guess[i];
    const double hysteresis = old == Support::free ? slack : -slack;
    Support& now = next[i];
    now = Support::free;
    if (row.kind == RowKind::normal) {
      trial_normal = trial;
      if (trial < -hysteresis) now = Support::off;
    } else if (row.kind == RowKind::friction) {
      const Support slide = trial > 0 ? Support::at_upper : Support::at_lower;
      // A contact that turns round must stick first, or it flips for ever.
      if (next[row.normal] == Support::off)
        now = Support::off;
      else if (std::abs(trial) > row.mu * std::max(0.0, trial_normal) + hysteresis &&
               (old == slide || old == Support::free || old == Support::off))
        now = slide;
    } else if (row.kind == RowKind::bounded) {
      // Likewise, it is free on its way from one bound to the other.
      if (trial > row.bounds.upper + hysteresis && old != Support::at_lower)
        now = Support::at_upper;
      if (trial < row.bounds.lower - hysteresis && old != Support::at_upper)
        now = Support::at_lower;
      if (row.bounds.lower == row.bounds.upper) now = Support::at_lower;
    }
  }
  return next;
}

std::vector<int> exchanged_rows(const Guess& before, const Guess& after) {
  std::vector<int> rows;
  for (int i = 0; i < count(before); ++i)
    if (before[i] != after[i]) rows.push_back(i);
  return rows;
}

Guess plain_guess(const Problem& problem) {
  Guess guess(problem.size(), Support::free);
  for (int i = 0; i < problem.size(); ++i)
    if (const RowCondition& first = problem.rows[problem.rows[i].normal];
        first.kind == RowKind::normal && first.b < 0)
      guess[i] = Support::off;
  return guess;
}

// Júdice and Pires's rule. Exchanging every infeasible row is quick, but can go round in a circle.
// So it may go on for only three rounds without a new lowest count of such rows. After that, only
// the last of them is exchanged, until the count does fall. That is Murty's rule, which must end if
// A is positive definite and the limits are constant.
bool pivot_in_blocks(BlockPivoting& pivoting, int most_rounds,
                     const std::function<void()>& after_round) {
  constexpr int rounds_of_grace = 3;
  int fewest = count(pivoting.guess) + 1;
  int grace = 0;
  for (int round = 0; round < most_rounds; ++round) {
    throw_if_cancelled();
    if (!pivoting.solve_guess()) return false;
    after_round();
    const Guess next = pivoting.revised();
    const std::vector<int> infeasible = exchanged_rows(pivoting.guess, next);
    if (infeasible.empty()) return true;
    grace = count(infeasible) < fewest ? rounds_of_grace : grace - 1;
    fewest = std::min(fewest, count(infeasible));
    if (grace >= 0)
      pivoting.guess = next;
    else
      pivoting.guess[infeasible.back()] = next[infeasible.back()];
  }
  return false;
}

}  // namespace sweeplab
