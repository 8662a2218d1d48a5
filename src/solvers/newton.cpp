#include <cstdio>
#include <cstdlib>

#include "base/cancel.hpp"
#include "solvers/conditions.hpp"
#include "solvers/linearised.hpp"
#include "solvers/table.hpp"
namespace sweeplab {
namespace {
double P(const char* n, double d) {
  const char* v = getenv(n);
  return v ? atof(v) : d;
}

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

/// Row i's condition as one equation F_i = 0, linearised at the present forces.
RowEquation linearise(const Problem& problem, int i, double tau) {
  const Row& row = problem.rows[i];
  const double c = problem.c[i];
  const double y = problem.residual(i) * force_per_residual(problem, i);
  if (row.kind == RowKind::equality) return {0, 1, 0, -y};
  if (row.kind == RowKind::normal) {
    const Phi phi = fischer_burmeister(c, y, tau);
    return {phi.by_a, phi.by_b, 0, -phi.value};
  }
  const double cone = row.mu * problem.c[row.normal];
  const Phi upper = fischer_burmeister(cone - c, -y, tau);
  const Phi lower = fischer_burmeister(cone + c, -upper.value, tau);
  return {lower.by_a + lower.by_b * upper.by_a, lower.by_b * upper.by_b,
          row.mu * (lower.by_a - lower.by_b * upper.by_a), -lower.value};
}

/// Fills in every row's equation, and returns the merit ½ ‖F‖².
double linearise_all(const Problem& problem, double tau, std::vector<RowEquation>& equations) {
  double merit = 0;
  for (int i = 0; i < problem.size(); ++i) {
    equations[i] = linearise(problem, i, tau);
    merit += square(equations[i].right) / 2;
  }
  return merit;
}

Outcome solve_newton(const Solve& solve) {
  static const double D0 = P("D0", 1e-10), T0 = P("T0", 0), TS = P("TS", 0.2), TUP = P("TUP", 1),
                      STALL = P("STALL", 0.1), NM = P("NM", 1), V = P("V", 0), DR = P("DR", 0),
                      DUP = P("DUP", 1), HALV = P("HALV", 12), TR = P("TR", 1);
  Problem& problem = solve.problem;
  LinearisedRows linear(problem, solve.workspace);
  std::vector<RowEquation> equations(problem.size());
  double residual = relative_residual(problem);
  double previous = infinity;
  double tau = T0 * residual * force_scale(problem);
  double delta = D0;
  int k = 0;
  for (; k < solve.settings.sweeps && !at_rounding(residual, previous); ++k) {
    const double merit = linearise_all(problem, tau, equations);
    const std::vector<double> start = problem.c;
    double step = 0;
    double after = merit;
    if (linear.factorise(equations, std::max(delta, DR * residual))) {
      const auto change = linear.solve(equations);
      step = 1;
      for (int n = 0;; ++n, step /= 2) {
        problem.set_forces(moved(start, step, change));
        after = linearise_all(problem, tau, equations);
        if (after <= (NM - 1e-4 * step) * merit) break;
        if (n >= HALV) {
          step = 0;
          after = merit;
          problem.set_forces(start);
          break;
        }
      }
    }
    previous = residual;
    residual = relative_residual(problem);
    if (V != 0)
      printf("k %d step %g merit %g -> %g tau %g delta %g res %g\n", k, step, merit, after, tau,
             delta, residual);
    const double rms = std::sqrt(2 * after / problem.size());
    if (step < STALL) {
      tau = std::max(2 * tau, TUP * std::sqrt(2 * after));
      delta = std::min(1.0, delta * DUP);
    } else if (rms < TR * tau) {
      tau = std::max(rms * 0.1, tau * 1e-3) < TS * tau ? std::max(rms * 0.1, tau * TS * TS)
                                                       : tau * TS;
      delta = std::max(D0, delta / 10);
    }
  }
  return {k, residual <= convergence_tolerance};
}

}  // namespace

const RowSolver solvers::newton{
    .name = "newton",
    .title = "Semismooth Newton",
    .summary = "Newton's method on the whole complementarity system, friction included.",
    .style = RowSolver::Style::iterating,
    .default_sweeps = 100,
    .settings = "",
    .solve = solve_newton};

}  // namespace sweeplab
