#include "physics/solvers/smoothing_newton.hpp"

#include <array>

#include "base/cancel.hpp"
#include "base/text.hpp"
#include "physics/problem/islands.hpp"
#include "physics/settings/shared.hpp"
#include "physics/solvers/alart_curnier.hpp"
#include "physics/solvers/by_islands.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/least_forces.hpp"
#include "physics/solvers/path_search.hpp"

namespace sweeplab {
namespace {

// A smoothing Newton method on Alart and Curnier's F(c) = 0. Each iteration is
//
//     solve F′ Δc = −F,    c ← c + α Δc
//
// where α is halved from 1 until ‖F‖ falls. The iterations come in stages, each of which solves a
// smoothed F roughly. The schedule is ours: with s = 1 at first, a stage has σ = s max|Δ⁻¹ b| and
// ε = s / 100. It succeeds once no entry of F is over 0.3 σ, and then s is halved. If twelve
// iterations do not get there, s is doubled.
class SmoothingNewton {
 public:
  /// ε / s for each fresh start. The later ones solve some problems that defeat the first.
  static constexpr std::array tie_shares{1e-2, 1e-4, 1.0};
  static constexpr int iterations_of_a_start = 300;

  SmoothingNewton(const Solve& solve, bool has_safeguards) : solve_(solve) {
    for (int i = 0; i < problem_.size() && has_safeguards; ++i)
      scale_ = worst(scale_, std::abs(problem_.rows[i].b) * force_per_residual(problem_, i));
    if (has_safeguards) scale_ = std::min(scale_, tolerances::leverage * largest_need(problem_));
    // A warm start needs only as much smoothing as it has error.
    if (scale_ > 0 && max_abs(problem_.c) > 0)
      s_ = std::min(1.0, force_residual(problem_) / scale_);
    begin_stage();
  }

  IterationReport iterate() {
    constexpr int iterations_of_a_stage = 12;
    constexpr double near_enough = 0.3;
    if (scale_ > 0 && ++iterations_ % iterations_of_a_start == 0) start_again();
    for (int skipped = 0; skipped < 64 && max_abs(f_.values) < near_enough * f_.sigma; ++skipped) {
      s_ /= 2;
      begin_stage();
    }
    const IterationReport report = step();
    if (scale_ > 0 && max_abs(f_.values) >= near_enough * f_.sigma &&
        (++in_stage_ == iterations_of_a_stage || report.step_length == 0)) {
      s_ = std::min(1.0, 2 * s_);
      begin_stage();
    }
    return report;
  }

 private:
  void begin_stage() {
    const double tie_share = tie_shares[iterations_ / iterations_of_a_start % tie_shares.size()];
    f_.centre = problem_.c;
    f_.sigma = s_ * scale_;
    f_.epsilon = scale_ > 0 ? s_ * tie_share : 0;
    merit_ = f_.linearise();
    in_stage_ = 0;
  }

  void start_again() {
    problem_.set_forces(std::vector<double>(problem_.size()));
    s_ = 1;
    begin_stage();
  }

  IterationReport step() {
    constexpr int most_halvings = 10;
    IterationReport report{.work = 1, .step_length = 0, .smoothing = f_.sigma};
    for (const RowEquation& equation : f_.equations)
      report.active.push_back(equation.on_y > equation.on_c);
    const std::vector<double> start = problem_.c;
    const std::vector<double> values = f_.values;
    const double first_merit = merit_;
    std::vector<double> change(start.size());
    std::vector<Vec2> trials;
    if (linear_.factorise(f_.equations, LinearisedRows::least_delta)) {
      change = linear_.solve(f_.equations);
      for (int k = 0; k <= most_halvings && report.step_length == 0; ++k) {
        trials.push_back({std::ldexp(1.0, -k), merit_at(start, std::ldexp(1.0, -k), change)});
        if (trials.back().y < first_merit) report.step_length = trials.back().x;
      }
    }
    report.objective = merit_ =
        report.step_length > 0 ? trials.back().y : merit_at(start, 0, start);
    report.work += count(trials) + linear_.take_work();
    solve_.explain([&] { return Worksheets{explain(start, values, change, first_merit, trials)}; });
    return report;
  }

  double merit_at(const std::vector<double>& start, double alpha, std::span<const double> change) {
    problem_.set_forces(moved(start, alpha, change));
    return f_.linearise();
  }

  Worksheet explain(std::span<const double> start, std::span<const double> values,
                    std::span<const double> change, double first_merit,
                    const std::vector<Vec2>& trials) const;

  const Solve& solve_;
  Problem& problem_ = solve_.problem;
  LinearisedRows linear_{problem_, solve_.workspace};
  AlartCurnier f_{problem_};
  double scale_ = 0;  // max|Δ⁻¹ b|, or zero with no safeguards.
  double s_ = 1;
  double merit_ = 0;
  int iterations_ = 0;
  int in_stage_ = 0;
};

/// Adds up the work of a solve that nobody steps through.
struct SmoothingWork final : RowRecorder {
  void iteration_done(const Problem& /*problem*/, const IterationReport& report) override {
    sweeps += report.work;
  }

  double sweeps = 0;
};

Outcome iterate_by_smoothing(const Solve& solve, bool has_safeguards, bool minds_redundancy) {
  Problem& problem = solve.problem;
  BestForces best(problem);
  if (best.converged()) return {0, true};
  SmoothingNewton newton(solve, has_safeguards);
  Outcome outcome;
  for (bool done = solve.settings[setting::sweeps] == 0; !done;) {
    throw_if_cancelled();
    IterationReport report = newton.iterate();
    // The merit belongs to the smoothed F, so the best iterate is kept by its true residual.
    if (outcome.iterations++ == 0) best = BestForces(problem);
    best.keep_if_better(problem);
    if (!has_safeguards && report.step_length == 0)
      outcome.failure = report.failure = "its line search found no step that lowers the merit";
    done = best.converged() || !report.failure.empty() ||
           outcome.iterations == solve.settings[setting::sweeps];
    if (done) {
      problem.set_forces(best.c);
      const bool gave_up =
          !best.converged() && outcome.iterations >= newton_iterations_before_path_search;
      outcome.least_forces = report.least_forces =
          minds_redundancy && prefer_least_forces(problem, gave_up);
    }
    if (solve.recorder != nullptr) solve.recorder->iteration_done(problem, report);
  }
  outcome.converged = best.converged() && !outcome.least_forces;
  return outcome;
}

// The rest of this namespace is what the window shows.

Worksheet SmoothingNewton::explain(std::span<const double> start, std::span<const double> values,
                                   std::span<const double> change, double first_merit,
                                   const std::vector<Vec2>& trials) const {
  WorkedTable table(problem_.size());
  table.add("$c$", start).add("$F$", values).add("$Δc$", change).add("new $c$", problem_.c);
  return {.name = "",
          .formula = R"(F &= c - Π(c - w / Λ) \\ F′ Δc &= -F, \quad c ← c + α Δc)",
          .values = {{"merit", merit_}, {"alpha", merit_ < first_merit ? trials.back().x : 0}},
          .notes = {"$F$ is what one sweep would take from each force, so it is zero only at an "
                    "answer. A normal row divides by $A_{ii}$ in place of $Λ$."},
          .table = table};
}

}  // namespace

Outcome solve_by_smoothing(const Solve& solve, bool has_safeguards) {
  return iterate_by_smoothing(solve, has_safeguards, has_safeguards);
}

double search_by_smoothing(Problem& problem) {
  const Settings settings = Settings().set(
      setting::sweeps,
      count(SmoothingNewton::tie_shares) * SmoothingNewton::iterations_of_a_start - 1);
  double cost = 0;
  solve_by_islands(problem, Islands(problem), [&](Problem& island) {
    SparseSystem workspace;
    SmoothingWork work;
    iterate_by_smoothing({island, settings, workspace, &work}, true, false);
    cost += work.sweeps * island.sweep_cost();
    return true;
  });
  return cost / problem.sweep_cost();
}

}  // namespace sweeplab
