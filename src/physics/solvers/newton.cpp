#include "base/cancel.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/linearised.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

struct Phi {
  double value;
  double by_a;
  double by_b;
};

/// The Fischer–Burmeister function. With τ = 0 it vanishes exactly when 0 ≤ a ⊥ b ≥ 0.
Phi fischer_burmeister(double a, double b, double tau) {
  const double root = std::sqrt(a * a + b * b + 2 * tau * tau);
  if (root == 0) return {0, 0, 1};  // On the boundary, count the row as holding.
  // The first form loses nothing when one of a and b is much the larger.
  const double value = a + b > 0 ? 2 * (a * b - tau * tau) / (a + b + root) : a + b - root;
  return {value, 1 - a / root, 1 - b / root};
}

/// All the rows' conditions as one system F(c) = 0. With y = w / A_ii and φ as above,
///
///     link: y        contact: φ(c, y)        otherwise: φ(c − lower, −φ(upper − c, −y))
///
/// Redundant rows and friction give ½‖F‖² kinks that trap a plain Newton method, so there are two
/// safeguards, and both fade to nothing as it converges: τ rounds off the corners of φ, and δ adds
/// δ (c − centre) to y, which ties the forces to a recent iterate (the proximal point method).
class System {
 public:
  explicit System(const Problem& problem)
      : equations(problem.size()),
        tau(first_smoothing * relative_residual(problem) * force_scale(problem)),
        problem_(problem) {
    recentre();
  }

  /// Linearises F at the present forces, and returns the merit ½‖F‖².
  double linearise() {
    double merit = 0;
    for (int i = 0; i < problem_.size(); ++i) {
      equations[i] = equation_of(i);
      equations[i].on_c += delta_ * equations[i].on_y;
      merit += square(equations[i].right) / 2;
    }
    return merit;
  }

  /// Eases the safeguards after a good step, and tightens them after one that stalled.
  void adapt(double step, double merit) {
    const double typical = std::sqrt(2 * merit / problem_.size());  // |F_i|, like τ, is a force.
    const bool stalled = step < stalled_step;
    if (stalled)
      tau = std::max(tau, typical);  // Round the corners off as widely as the error.
    else if (typical < near_smoothed_answer * tau)
      tau = std::clamp(typical / easing, tau / square(easing), tau / easing);

    if (!stalled && merit > merit_share_to_recentre * merit_at_centre_) return;
    delta_ =
        stalled ? std::clamp(tightening * delta_, weakest_tie, strongest_tie) : delta_ / easing;
    recentre();
  }

  std::vector<RowEquation> equations;
  double tau;

 private:
  // These affect how soon it converges, and never the answer.
  /// τ starts at this share of the largest error.
  static constexpr double first_smoothing = 0.3;
  /// A step shorter than this, which is six halvings, has run into a kink.
  static constexpr double stalled_step = 0.02;
  /// Once the typical |F_i| is within this many τ, most of the error left is the smoothing's own.
  static constexpr double near_smoothed_answer = 3;
  /// The centre moves once ‖F‖ has fallen to a fifth of what it was there.
  static constexpr double merit_share_to_recentre = 0.04;
  /// A safeguard is eased by one factor, and δ is tightened by a larger one, so that good and bad
  /// steps by turns cannot keep it weak.
  static constexpr double easing = 10;
  static constexpr double tightening = 30;
  /// After a stall, δ is between these shares of a row's own diagonal.
  static constexpr double weakest_tie = 1e-3;
  static constexpr double strongest_tie = 10;

  void recentre() {
    centre_ = problem_.c;
    merit_at_centre_ = linearise();
  }

  RowEquation equation_of(int i) const {
    const Row& row = problem_.rows[i];
    const double c = problem_.c[i];
    const double y =
        problem_.residual(i) * force_per_residual(problem_, i) + delta_ * (c - centre_[i]);
    if (row.kind == RowKind::equality) return {0, 1, 0, -y};
    if (row.kind == RowKind::normal) {
      const Phi phi = fischer_burmeister(c, y, tau);
      return {phi.by_a, phi.by_b, 0, -phi.value};
    }
    const Limits limits = problem_.limits(i);
    const Phi upper = fischer_burmeister(limits.upper - c, -y, tau);
    const Phi lower = fischer_burmeister(c - limits.lower, -upper.value, tau);
    return {lower.by_a + lower.by_b * upper.by_a, lower.by_b * upper.by_b,
            row.mu * (lower.by_a - lower.by_b * upper.by_a), -lower.value};
  }

  const Problem& problem_;
  double delta_ = 0;
  std::vector<double> centre_;
  double merit_at_centre_ = 0;
};

/// Halves the step until the merit is below `ceiling`. Returns the step, or 0 if none would do.
double search_line(Problem& problem, System& system, std::span<const double> change,
                   double ceiling) {
  const std::vector<double> start = problem.c;
  for (int halvings = 0; halvings <= 8; ++halvings) {
    const double step = std::ldexp(1, -halvings);
    problem.set_forces(moved(start, step, change));
    if (system.linearise() <= ceiling) return step;
  }
  problem.set_forces(start);
  return 0;
}

// Semismooth Newton: solve F′ Δc = −F, and search along Δc. The search is not monotone: the merit
// may rise fourfold, which carries the iterate over most kinks. So the best iterate is kept, and is
// the answer if the budget runs out.
Outcome solve_newton(const Solve& solve) {
  Problem& problem = solve.problem;
  LinearisedRows linear(problem, solve.workspace);
  System system(problem);
  BestForces best(problem);
  int k = 0;
  for (bool done = best.residual <= 1e-14 || solve.settings[setting::sweeps] == 0; !done;) {
    throw_if_cancelled();
    IterationReport report{.step_length = 0, .smoothing = system.tau};
    const double merit = system.linearise();
    for (const RowEquation& equation : system.equations)
      report.active.push_back(equation.on_y > equation.on_c);
    if (linear.factorise(system.equations, LinearisedRows::least_delta))
      report.step_length = search_line(problem, system, linear.solve(system.equations), 4 * merit);
    report.objective = system.linearise();
    report.work = linear.take_work() + 2 - std::log2(std::max(*report.step_length, 0x1p-8));
    system.adapt(*report.step_length, *report.objective);

    const double residual = relative_residual(problem);
    done = ++k == solve.settings[setting::sweeps] || residual <= 1e-14 ||
           (best.converged() && !(residual < best.residual / 2));
    if (k == 1 || residual < best.residual) best.keep(problem, residual);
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
    .wording = {"F′ Δc = −F", "c ← c + α Δc", "merit ½‖F‖²"},
    .solve = solve_newton};

}  // namespace sweeplab
