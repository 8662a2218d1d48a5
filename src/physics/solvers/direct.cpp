#include "physics/solvers/direct.hpp"

#include <utility>

#include "base/cancel.hpp"
#include "physics/solvers/by_islands.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/least_forces.hpp"
#include "physics/solvers/lemke.hpp"
#include "physics/solvers/linearised.hpp"
#include "physics/solvers/path_search.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

/// Block principal pivoting: guess which rows hold, solve the linear system for that guess, and
/// move every row whose c or w came out with the wrong sign.
class Pivoting {
 public:
  Pivoting(Problem& problem, LinearisedRows& linear)
      : problem_(problem), linear_(linear), supports_(problem.size(), Support::holding) {}

  /// Solves the problem with w_i + δ A_ii (c_i − centre_i) in place of w_i, where the centre is the
  /// present c. False if the guesses cycle or run out.
  bool settle(double delta, int& budget) {
    centre_ = problem_.c;
    delta_ = delta;
    std::vector<std::vector<Support>> tried;
    revise_guess();
    for (int patience = 12, fewest = problem_.size(); budget > 0 && patience > 0;
         --budget, --patience) {
      throw_if_cancelled();
      if (std::ranges::find(tried, supports_) != tried.end()) return false;
      tried.push_back(supports_);
      if (!solve_guess()) return false;
      const int moved_rows = revise_guess();
      if (moved_rows == 0) return true;
      if (moved_rows <= fewest) patience = 6;
      fewest = std::min(fewest, moved_rows);
    }
    return false;
  }

  const std::vector<double>& centre() const { return centre_; }

 private:
  double pull(int i) const { return delta_ * (problem_.c[i] - centre_[i]); }

  bool solve_guess() {
    if (delta_ == 0) return solve_on_support(problem_, linear_, supports_);
    std::vector<RowEquation> equations = support_equations(problem_, supports_);
    for (int i = 0; i < problem_.size(); ++i) {
      RowEquation& equation = equations[i];
      equation.on_c += equation.on_y * delta_;
      equation.right -= equation.on_y * pull(i);
    }
    if (!linear_.factorise(equations, 0)) return false;
    problem_.set_forces(moved(problem_.c, 1, linear_.solve(equations)));
    return true;
  }

  int revise_guess() {
    // A row keeps its support unless its trial force is clearly past a limit, or rounding would
    // flip it for ever.
    const double slack = 1e-11 * force_scale(problem_);
    const std::vector<double> w = problem_.residuals();
    int moved_rows = 0;
    double trial_normal = 0;
    for (int i = 0; i < problem_.size(); ++i) {
      const RowCondition& row = problem_.rows[i];
      const double trial = problem_.c[i] - w[i] * force_per_residual(problem_, i) - pull(i);
      const Support old = supports_[i];
      const double hysteresis = old == Support::holding ? slack : -slack;
      Support guess = Support::holding;
      if (row.kind == RowKind::normal) {
        trial_normal = trial;
        if (trial < -hysteresis) guess = Support::off;
      } else if (row.kind == RowKind::friction) {
        const Support slide = trial > 0 ? Support::at_upper : Support::at_lower;
        // A contact that turns round must stick first, or it flips for ever.
        if (supports_[row.normal] == Support::off)
          guess = Support::off;
        else if (std::abs(trial) > row.mu * std::max(0.0, trial_normal) + hysteresis &&
                 (old == slide || old == Support::holding || old == Support::off))
          guess = slide;
      } else if (row.kind == RowKind::bounded) {
        // Likewise, it holds on its way from one bound to the other.
        if (trial > row.bounds.upper + hysteresis && old != Support::at_lower)
          guess = Support::at_upper;
        if (trial < row.bounds.lower - hysteresis && old != Support::at_upper)
          guess = Support::at_lower;
      }
      moved_rows += guess != old ? 1 : 0;
      supports_[i] = guess;
    }
    return moved_rows;
  }

  Problem& problem_;
  LinearisedRows& linear_;
  std::vector<Support> supports_;
  std::vector<double> centre_;
  double delta_ = 0;
};

/// Lemke's method, with each equality row's force split into a push and a pull.
std::optional<std::vector<double>> solve_by_lemke(const Problem& problem) {
  std::vector<std::pair<int, double>> parts;
  for (int i = 0; i < problem.size(); ++i) {
    parts.emplace_back(i, 1);
    if (problem.rows[i].kind == RowKind::equality) parts.emplace_back(i, -1);
  }
  DenseMatrix m;
  std::vector<double> q;
  for (const auto& [i, sign] : parts) {
    q.push_back(-sign * problem.rows[i].b);
    m.emplace_back();
    for (const auto& [j, other_sign] : parts)
      m.back().push_back(sign * other_sign * problem.entry(i, j));
  }
  const auto z = solve_lemke(m, q);
  if (!z) return std::nullopt;
  std::vector<double> c(problem.size());
  for (int k = 0; k < count(parts); ++k) c[parts[k].first] += parts[k].second * (*z)[k];
  return c;
}

/// Leaves the best forces that it finds. Returns its multiply-adds.
double pivot(Problem& problem, SparseSystem& workspace) {
  LinearisedRows linear(problem, workspace);
  Pivoting pivoting(problem, linear);
  BestForces best(problem);
  double cost = 0;
  double delta = 0;
  bool has_cycled = false;
  for (int budget = 300; budget > 0 && best.residual > 0; --budget) {
    if (pivoting.settle(delta, budget)) {
      best.keep_if_better(problem);
      if (best.converged()) break;
      delta = delta > 1e-8 ? delta / 10 : 0;
      continue;
    }
    problem.set_forces(pivoting.centre());
    delta = std::clamp(30 * delta, 1e-4, 100.0);
    if (std::exchange(has_cycled, true)) continue;
    if (const Islands islands(problem); islands.rows.size() > 1) {
      solve_by_islands(problem, islands, [&](Problem& island) {
        SparseSystem own_workspace;
        cost += pivot(island, own_workspace);
        return true;
      });
      best.keep_if_better(problem);
      break;
    }
  }
  problem.set_forces(std::move(best.c));
  return cost + linear.take_work() * problem.sweep_cost();
}

Outcome solve_direct(const Solve& solve) {
  Problem& problem = solve.problem;
  IterationReport report = search_directly(problem, solve.workspace);
  const bool converged = relative_residual(problem) <= tolerances::converged;
  report.least_forces = prefer_least_forces(problem, /*gave_up=*/!converged);
  if (solve.recorder != nullptr) {
    for (int i = 0; i < problem.size(); ++i)
      report.active.push_back(problem.limits(i).lower < problem.c[i] &&
                              problem.c[i] < problem.limits(i).upper);
    solve.recorder->iteration_done(problem, report);
  }
  return {1, converged && !report.least_forces, report.least_forces};
}

}  // namespace

// All rows at once. Links alone are one sparse LDLᵀ solve of A c = b. With contacts, pivoting
// finds which rows hold. Redundant rows and friction can make pivoting cycle. Each island then goes
// on alone, so that the easy ones need not wait, and one that cycles is tied to its last good
// forces by δ, which is eased off again as it settles (the proximal point method).
// What defeats this too, such as a typed-in matrix with a zero diagonal, goes to Lemke's method.
IterationReport search_directly(Problem& problem, SparseSystem& workspace) {
  const double cost = pivot(problem, workspace);
  BestForces best(problem);
  const bool is_semidefinite = problem.operators->is_semidefinite();
  if (!best.converged() && !is_semidefinite)
    if (auto forces = solve_by_lemke(problem)) {
      problem.set_forces(std::move(*forces));
      best.keep_if_better(problem);
      problem.set_forces(best.c);
    }
  const bool stuck = !best.converged() && is_semidefinite;
  const double extra_work = stuck ? finish_by_path_search(problem) : 0;
  problem.set_forces(projected_forces(problem));
  return {.work = cost / problem.sweep_cost() + extra_work, .searched_path = stuck};
}

const RowSolver solvers::direct{.name = "direct",
                                .alias = "simultaneous",
                                .title = "Simultaneous (direct)",
                                .summary = "All rows at once, by factorising A and pivoting.",
                                .style = SolveStyle::one_shot,
                                .settings = {&setting::geometric_stiffness},
                                .wording = {R"(A c = b \quad \text{on the rows that hold})"},
                                .solve = solve_direct};

}  // namespace sweeplab
