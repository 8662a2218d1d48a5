#include "base/cancel.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/fischer_burmeister.hpp"
#include "physics/solvers/path_search.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

// Semismooth Newton: solve F′ Δc = −F, and search along Δc. It goes boldly while that works, and
// carefully from its first stall. The constants affect how soon it converges, and never the answer.
class Newton {
 public:
  explicit Newton(const Solve& solve)
      : problem_(solve.problem), linear_(problem_, solve.workspace), system_(problem_) {
    system_.tau = first_smoothing * relative_residual(problem_) * force_scale(problem_);
  }

  IterationReport iterate() { return careful_ ? careful_step() : bold_step(); }
  bool is_careful() const { return careful_; }

 private:
  /// τ starts at this share of the largest error.
  static constexpr double first_smoothing = 0.3;
  /// A shorter step than this has run into a kink.
  static constexpr double stalled_step = 0.02;
  static constexpr int most_bold_steps = 25;

  struct Search {
    double cut = 0;       // The share of τ² that a whole step takes away.
    double backoff = 0;   // The step shrinks by this factor,
    double rise = 1;      // until the merit has grown by no more than this one,
    double nearness = 0;  // or the typical error is within this many τ.
  };

  /// Holds τ through the step, and then cuts it by 10 to 100 if it is most of the error. The merit
  /// may rise fourfold, which carries the iterate over most kinks.
  IterationReport bold_step() {
    const IterationReport report = newton_step({.backoff = 0.5, .rise = 4});
    const double error = system_.typical_error(report.objective.value_or(0));
    double& tau = system_.tau;
    careful_ = report.step_length < stalled_step || ++bold_steps_ == most_bold_steps;
    if (careful_)
      tau = std::max(tau, first_smoothing * std::sqrt(error * force_scale(problem_)));
    else if (error < 3 * tau)
      tau = std::clamp(error / 10, tau / 100, tau / 10);
    return report;
  }

  /// Nearly redundant rows leave their forces to be decided by tiny differences in w, and each
  /// factor of ten in τ² settles some of them. So this follows the smoothed answer closely, with τ²
  /// as one more unknown that falls along the step. Friction can fold that path back on itself, and
  /// δ carries the iterate past the fold.
  IterationReport careful_step() {
    constexpr double short_step = 0.2;
    constexpr double long_step = 0.6;
    constexpr double stiffening = 5;
    const double scale = force_scale(problem_);
    double& tau = system_.tau;
    system_.centre = problem_.c;
    system_.delta = square(tau / scale) + extra_delta_;
    const double share_left = std::max(0.1, 0.8 * square(1 - confidence_));
    const IterationReport report =
        newton_step({.cut = 1 - share_left, .backoff = 0.7, .nearness = 0.3});

    const double step = report.step_length.value_or(0);
    const bool near_path = system_.typical_error(report.objective.value_or(0)) <= tau;
    confidence_ = near_path ? step : std::min(step, short_step);
    if (step < short_step)
      extra_delta_ =
          std::min(1.0, std::max(stiffening * extra_delta_, 0.1 * relative_residual(problem_)));
    if (step > long_step) extra_delta_ /= stiffening;
    if (step < stalled_step) tau = std::min(2 * tau, first_smoothing * scale);
    return report;
  }

  IterationReport newton_step(const Search& search) {
    constexpr double shortest = 0x1p-8;
    const double tau = system_.tau;
    const std::vector<double> start = problem_.c;
    const double ceiling = search.rise * system_.linearise(-search.cut * square(tau));
    IterationReport report{.work = 1, .step_length = 0, .smoothing = tau};
    for (const RowEquation& equation : system_.equations)
      report.active.push_back(equation.on_y > equation.on_c);

    const auto merit_at = [&](double step, std::span<const double> change) {
      problem_.set_forces(moved(start, step, change));
      system_.tau = tau * std::sqrt(1 - step * search.cut);
      return system_.linearise();
    };
    if (linear_.factorise(system_.equations, LinearisedRows::least_delta)) {
      const std::vector<double> change = linear_.solve(system_.equations);
      for (double step = 1; step >= shortest && report.step_length == 0; step *= search.backoff) {
        const double merit = merit_at(step, change);
        report.objective = merit;
        ++report.work;
        if (merit <= ceiling || system_.typical_error(merit) < search.nearness * system_.tau)
          report.step_length = step;
      }
    }
    if (report.step_length == 0) report.objective = merit_at(0, start);
    report.work += linear_.take_work();
    return report;
  }

  Problem& problem_;
  LinearisedRows linear_;
  FischerBurmeister system_;
  bool careful_ = false;
  int bold_steps_ = 0;
  double confidence_ = 0.5;  // From 0 to 1: how well the last careful step went.
  double extra_delta_ = 0;
};

// The merit does not always fall, so the best iterate is kept, and is the answer if the budget runs
// out. Where friction has folded the path too often, one iteration searches along the broken line
// that Newton's direction makes as it turns at each kink, instead of along a straight one.
Outcome solve_newton(const Solve& solve) {
  constexpr double rounding = 1e-14;
  Problem& problem = solve.problem;
  Newton newton(solve);
  BestForces best(problem);
  int k = 0;
  for (bool done = best.residual <= rounding || solve.settings[setting::sweeps] == 0; !done;) {
    throw_if_cancelled();
    IterationReport report;
    if (k++ == newton_iterations_before_path_search) {
      problem.set_forces(best.c);
      report = {.work = finish_by_path_search(problem), .searched_path = true};
    } else {
      report = newton.iterate();
    }

    // Once it has converged, it goes on for as long as that is quick.
    const double residual = relative_residual(problem);
    done = k == solve.settings[setting::sweeps] || residual <= rounding ||
           (best.converged() && !(residual < best.residual / 2));
    if (k == 1 || residual < best.residual) best.keep(problem, residual);
    done = done || (best.converged() && newton.is_careful());
    if (done) problem.set_forces(best.c);
    if (solve.recorder != nullptr) solve.recorder->iteration_done(problem, report);
  }
  return {k, best.converged()};
}

}  // namespace

const RowSolver solvers::newton{
    .name = "newton",
    .title = "Semismooth Newton",
    .summary = "Newton's method on the whole complementarity system, friction included.",
    .style = SolveStyle::iterating,
    .default_sweeps = 100,
    .settings = {&setting::geometric_stiffness},
    .wording = {"F′ Δc = −F", "c ← c + α Δc", R"(\text{merit} = \frac12 ‖F‖²)"},
    .solve = solve_newton};

}  // namespace sweeplab
