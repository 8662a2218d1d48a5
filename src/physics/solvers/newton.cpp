#include "physics/solvers/newton.hpp"

#include "physics/solvers/iterate.hpp"
#include "physics/solvers/smoothing_newton.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {

// Semismooth Newton. The rows' conditions are one system F(c) = 0, so
//
//     solve F′ Δc = −F,    c ← c + α Δc
//
// where α is the longest step, from 1 down, that keeps the merit ½‖F‖² low enough. With σ = δ = 0
// this is the method of the textbooks. newton_safeguards.cpp chooses other values.
IterationReport newton_iteration(const Solve& solve, FischerBurmeister& f, LinearisedRows& linear,
                                 const LineSearch& search) {
  NewtonStep step{solve.problem.c, f.sigma};
  const double first_merit = f.linearise(-search.cut * square(step.sigma));
  IterationReport report{.work = 1, .step_length = 0, .smoothing = step.sigma};
  for (const RowEquation& equation : f.equations)
    report.active.push_back(equation.on_y > equation.on_c);

  const auto merit_at = [&](double alpha, std::span<const double> change) {
    solve.problem.set_forces(moved(step.start, alpha, change));
    f.sigma = step.sigma * std::sqrt(1 - alpha * search.cut);
    return f.linearise();
  };
  if (linear.factorise(f.equations, LinearisedRows::least_delta)) {
    step.change = linear.solve(f.equations);
    for (double alpha = 1; alpha >= search.shortest && !step.accepted; alpha *= search.backoff) {
      const double merit = merit_at(alpha, step.change);
      step.trials.push_back({alpha, merit});
      step.accepted = merit <= search.ceiling(first_merit, alpha) ||
                      f.typical_error(merit) < search.nearness * f.sigma;
    }
  }
  report.step_length = step.accepted ? step.trials.back().x : 0;
  report.objective = step.accepted ? step.trials.back().y : merit_at(0, step.start);
  report.work += count(step.trials) + linear.take_work();
  solve.explain([&] { return explain_newton(solve.problem, f, search, step); });
  return report;
}

namespace {

constexpr Setting<bool> safeguards{true,
                                   {.key = "safeguards",
                                    .label = "safeguards",
                                    .help = "Steers Newton's method round its kinks. Without them "
                                            "it is the textbook method, which may stall.",
                                    .place_on_panel = 5}};

// Armijo's backtracking, and nothing else. It stalls where F′ turns singular, since Δc is then huge
// and almost level on the merit. Ours: the linear solve still adds up to 10⁻¹⁰ to its diagonal, or
// a box at rest on two corners would make F′ singular.
Outcome solve_plain_newton(const Solve& solve) {
  LinearisedRows linear(solve.problem, solve.workspace);
  FischerBurmeister f(solve.problem);
  return iterate(solve, Assumes::nothing, [&] {
    IterationReport report =
        newton_iteration(solve, f, linear, {.armijo = 1e-4, .shortest = 0x1p-20});
    if (report.step_length == 0)
      report.failure = "its line search found no step that lowers the merit";
    return report;
  });
}

Outcome solve_newton(const Solve& solve) {
  // A cone has no lower and upper limit for φ, so it needs another F.
  if (solve.problem.has_cones()) return solve_by_smoothing(solve, solve.settings[safeguards]);
  return solve.settings[safeguards] ? solve_newton_with_safeguards(solve)
                                    : solve_plain_newton(solve);
}

}  // namespace

const RowSolver solvers::newton{
    .name = "newton",
    .title = "Semismooth Newton",
    .summary = "Newton's method on the whole complementarity system, friction included.",
    .family = &family::exact,
    .style = SolveStyle::iterating,
    .default_sweeps = 100,
    .settings = {&safeguards, &setting::geometric_stiffness},
    .wording = {"F′ Δc = −F", "c ← c + α Δc", R"(\text{merit} = \frac12 ‖F‖²)"},
    .quantities = "merit alpha",
    .solve = solve_newton};

}  // namespace sweeplab
