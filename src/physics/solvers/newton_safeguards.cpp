#include "base/cancel.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/least_forces.hpp"
#include "physics/solvers/newton.hpp"
#include "physics/solvers/path_search.hpp"

namespace sweeplab {
namespace {

// Chooses σ, δ and the line search for each of Newton's iterations. It goes boldly while that
// works, and carefully from its first stall. The constants affect how soon it converges, and never
// the answer.
class Safeguards {
 public:
  explicit Safeguards(const Solve& solve)
      : solve_(solve), linear_(problem_, solve.workspace), system_(problem_) {
    system_.sigma = first_smoothing * relative_residual(problem_) * force_scale(problem_);
  }

  IterationReport iterate() { return careful_ ? careful_step() : bold_step(); }
  bool is_careful() const { return careful_; }

 private:
  /// σ starts at this share of the largest error.
  static constexpr double first_smoothing = 0.3;
  /// A shorter step than this has run into a kink.
  static constexpr double stalled_step = 0.02;
  static constexpr int most_bold_steps = 25;

  /// Holds σ through the step, and then cuts it by 10 to 100 if it is most of the error. The merit
  /// may rise fourfold, which carries the iterate over most kinks.
  IterationReport bold_step() {
    const IterationReport report =
        newton_iteration(solve_, system_, linear_, {.backoff = 0.5, .rise = 4});
    const double error = system_.typical_error(report.objective.value_or(0));
    double& sigma = system_.sigma;
    careful_ = report.step_length < stalled_step || ++bold_steps_ == most_bold_steps;
    if (careful_)
      sigma = std::max(sigma, first_smoothing * std::sqrt(error * force_scale(problem_)));
    else if (error < 3 * sigma)
      sigma = std::clamp(error / 10, sigma / 100, sigma / 10);
    return report;
  }

  /// Nearly redundant rows leave their forces to be decided by tiny differences in w, and each
  /// factor of ten in σ² settles some of them. So this follows the smoothed answer closely, with σ²
  /// as one more unknown that falls along the step. Friction can fold that path back on itself, and
  /// δ carries the iterate past the fold.
  IterationReport careful_step() {
    constexpr double short_step = 0.2;
    constexpr double long_step = 0.6;
    constexpr double stiffening = 5;
    const double scale = force_scale(problem_);
    double& sigma = system_.sigma;
    system_.centre = problem_.c;
    system_.delta = square(sigma / scale) + extra_delta_;
    const double share_left = std::max(least_share_, 0.8 * square(1 - confidence_));
    const IterationReport report = newton_iteration(
        solve_, system_, linear_, {.cut = 1 - share_left, .backoff = 0.7, .nearness = 0.3});

    const double step = report.step_length.value_or(0);
    const bool near_path = system_.typical_error(report.objective.value_or(0)) <= sigma;
    // Each whole step after the first lets the next one cut σ² ten times deeper.
    const bool goes_well = near_path && step == 1 && confidence_ == 1;
    least_share_ = goes_well ? std::max(1e-4, least_share_ / 10) : 0.1;
    confidence_ = near_path ? step : std::min(step, short_step);
    if (step < short_step)
      extra_delta_ =
          std::min(1.0, std::max(stiffening * extra_delta_, 0.1 * relative_residual(problem_)));
    if (step > long_step) extra_delta_ /= stiffening;
    if (step < stalled_step) sigma = std::min(2 * sigma, first_smoothing * scale);
    return report;
  }

  const Solve& solve_;
  Problem& problem_ = solve_.problem;
  LinearisedRows linear_;
  FischerBurmeister system_;
  bool careful_ = false;
  int bold_steps_ = 0;
  double confidence_ = 0.5;   // From 0 to 1: how well the last careful step went.
  double least_share_ = 0.1;  // Of σ², that a step leaves.
  double extra_delta_ = 0;
};

}  // namespace

// The merit does not always fall, so the best iterate is kept, and is the answer if the budget runs
// out. Where friction has folded the path too often, one iteration searches along the broken line
// that Newton's direction makes as it turns at each kink, instead of along a straight one.
Outcome solve_newton_with_safeguards(const Solve& solve) {
  Problem& problem = solve.problem;
  Safeguards newton(solve);
  BestForces best(problem);
  int k = 0;
  bool least_forces = false;
  for (bool done = best.residual <= tolerances::rounding || solve.settings[setting::sweeps] == 0;
       !done;) {
    throw_if_cancelled();
    IterationReport report;
    if (k++ == newton_iterations_before_path_search) {
      problem.set_forces(best.c);
      report = {.work = finish_by_path_search(problem), .searched_path = true};
    } else {
      report = newton.iterate();
    }

    // Once it has converged, it goes on for as long as that is quick. What it leaves unsolved comes
    // back in the next step as tiny gaps, and those are slow to settle.
    const double residual = relative_residual(problem);
    done = k == solve.settings[setting::sweeps] || residual <= tolerances::rounding ||
           (best.converged() && !(residual < best.residual / 2));
    if (k == 1 || residual < best.residual) best.keep(problem, residual);
    done = done || (best.converged() && newton.is_careful() && report.step_length < 1);
    if (done) {
      problem.set_forces(best.c);
      const bool gave_up = !best.converged() && k > newton_iterations_before_path_search;
      report.least_forces = least_forces = prefer_least_forces(problem, gave_up);
    }
    if (solve.recorder != nullptr) solve.recorder->iteration_done(problem, report);
  }
  return {k, best.converged() && !least_forces, least_forces};
}

}  // namespace sweeplab
