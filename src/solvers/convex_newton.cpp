#include "solvers/body_system.hpp"
#include "solvers/convex_model.hpp"
#include "solvers/table.hpp"

namespace sweeplab {
namespace {

// Newton's method on the convex cost. Its Hessian is H = M + Σ J_eᵀ J_e / R_e over the edges that
// push, and the direction solves H p = −gradient. Once the right edges push, the cost is quadratic
// and one step ends at its minimum. An edge that is exactly on its boundary counts as pushing:
// otherwise a resting stack would gain only one box an iteration.
Outcome solve_convex_newton(const Solve& solve) {
  ConvexModel model(solve);
  BodySystem hessian(solve.problem, solve.workspace);
  std::vector<Twist> direction;
  int k = 0;
  for (bool descending = true; descending && k < solve.settings.sweeps && !model.converged(); ++k) {
    hessian.begin(SparseSystem::Symmetry::symmetric);
    const double boundary =
        k == 0 ? -1e-3 * std::ranges::max(model.edges(), {}, &ConvexModel::Edge::squeeze).squeeze
               : 0;
    for (const ConvexModel::Edge& edge : model.edges())
      if (edge.pushes() || edge.squeeze >= boundary)
        hessian.add(edge.row, edge.row, edge.stiffness);
    if (!hessian.factorise()) break;
    direction = model.gradient();
    for (Twist& twist : direction) twist = -1 * twist;
    hessian.solve(direction);
    const double cost = solve.workspace.factor_cost() + solve.workspace.solve_cost();
    descending = model.descend(direction, 3 + cost / solve.problem.sweep_cost());
  }
  if (solve.settings.sweeps > 0) model.finish();
  return {k, model.converged()};
}

}  // namespace

const RowSolver solvers::convex_newton{
    .name = "convex-newton",
    .title = "Convex, Newton",
    .summary = "Minimises a slightly soft convex cost by Newton's method, as MuJoCo does.",
    .style = RowSolver::Style::iterating,
    .default_sweeps = 200,
    .needs_bodies = true,
    .settings = "softness",
    .solve = solve_convex_newton};

}  // namespace sweeplab
