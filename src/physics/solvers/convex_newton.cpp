#include "physics/solvers/convex_model.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

using Edge = ConvexModel::Edge;

/// From zero forces: the edges that push, or nearly do.
std::vector<bool> nearly_pushing(std::span<const Edge> edges) {
  double largest = 0;
  for (const Edge& edge : edges) largest = std::max(largest, edge.compression);
  std::vector<bool> chosen;
  for (const Edge& edge : edges)
    chosen.push_back(edge.pushes() ||
                     (edge.kind == RowKind::normal && edge.compression >= -1e-3 * largest));
  return chosen;
}

/// From a warm start: the edges that carry its forces, 2 f± = c_normal ± c_tangent / μ.
std::vector<bool> carrying(std::span<const Edge> edges, const Problem& problem) {
  const std::vector<double>& c = problem.c;
  std::vector<bool> chosen(edges.size());
  for (int e = 0; e < count(edges); ++e) {
    const Edge& edge = edges[e];
    double twice_force = c[edge.normal];
    for (const int t : problem.friction_rows(edge.normal))
      twice_force += problem.block_of(t).size == 2
                         ? c[t] / edge.slope(t)
                         : c[t] * edge.slope(t) / dot(edge.slopes, edge.slopes);
    chosen[e] = edge.kind == RowKind::normal ? twice_force > 1e-12 * c[edge.normal] : edge.pushes();
  }
  return chosen;
}

/// H = M + Σ J_eᵀ J_e / R_e over some of the edges, factorised.
class Hessian {
 public:
  Hessian(const ConvexModel& model, SparseSystem& workspace)
      : costs_(workspace), system_(model.operators().body_system(workspace)), model_(model) {}

  /// Returns the multiply-adds that it took, or nothing if it failed. Where only a few edges have
  /// changed, each is put into the last factors or taken out of them, which is far cheaper.
  std::optional<double> factorise(const std::vector<bool>& active) {
    std::vector<int> changed;
    for (int e = 0; e < count(last_); ++e)
      if (active[e] != last_[e]) changed.push_back(e);
    std::ranges::stable_partition(changed, [&](int e) { return active[e]; });
    const auto update = [&](int e) {
      return system_->update(e, (active[e] ? 1 : -1) * edges_[e].stiffness);
    };
    const double cost = count(changed) * costs_.solve_cost() / 2;
    const bool updated = !std::exchange(last_, active).empty() && !changed.empty() &&
                         model_.cones().empty() && cost < costs_.factor_cost() &&
                         std::ranges::all_of(changed, update);
    if (updated) return cost;

    std::vector<BodySystem::Product> products;
    products.reserve(active.size());
    for (int e = 0; e < count(active); ++e)
      if (active[e]) products.push_back({e, e, edges_[e].stiffness});
    add_cones(products, std::exchange(is_first_, false));
    if (!system_->factorise(products, SparseSystem::Symmetry::symmetric)) return std::nullopt;
    return costs_.factor_cost();
  }

  void solve(std::vector<double>& forces) { system_->solve(forces); }

 private:
  /// The first guess is that every round cone sticks, unless it is plainly open.
  void add_cones(std::vector<BodySystem::Product>& products, bool is_guess) const {
    double largest = 0;
    for (const EllipticCone& cone : model_.cones()) largest = std::max(largest, cone.compression.x);
    for (int k = 0; k < count(model_.cones()); ++k) {
      const EllipticCone& cone = model_.cones()[k];
      const Mat3 stiffness = is_guess && cone.compression.x >= -1e-3 * largest
                                 ? cone.stiffness * identity3
                                 : cone.stiffness_at(cone.compression);
      const int e = model_.row_of_cone(k);
      for (int i = 0; i < 3; ++i)
        for (int j = 0; j < 3; ++j)
          if (stiffness[j][i] != 0) products.push_back({e + i, e + j, stiffness[j][i]});
    }
  }

  const SparseSystem& costs_;
  std::unique_ptr<BodySystem> system_;
  const ConvexModel& model_;
  std::span<const Edge> edges_ = model_.edges();
  std::vector<bool> last_;
  bool is_first_ = true;
};

// Newton's method on the convex cost. Its Hessian is H = M + Σ J_eᵀ J_e / R_e over the edges that
// push, and the direction solves H δ = −gradient. Once the right edges push, the cost is quadratic
// and one step ends at its minimum.
//
// One addition: the first iteration guesses which edges will push, or a resting stack would gain
// only one box an iteration. A warm start's guess is good enough to correct the gradient by, too.
Outcome solve_convex_newton(const Solve& solve) {
  const bool warm = max_abs(solve.problem.c) > 0;
  ConvexModel model(solve);
  Hessian hessian(model, solve.workspace);
  const auto guess = warm ? carrying(model.edges(), solve.problem) : nearly_pushing(model.edges());
  int k = 0;
  for (bool descending = true;
       descending && k < solve.settings[setting::sweeps] && !model.converged(); ++k) {
    std::vector<double> p = model.gradient();
    const std::vector<bool> active = k == 0 ? guess : model.pushing();
    for (int e = 0; warm && k == 0 && e < count(active); ++e)
      if (const Edge& edge = model.edges()[e]; active[e] != edge.pushes())
        model.operators().add_j_transposed(e, edge.stiffness * std::abs(edge.compression), p);
    const std::optional<double> cost = hessian.factorise(active);
    if (!cost) break;
    hessian.solve(p);
    for (double& part : p) part = -part;
    const double work = 3 + (*cost + solve.workspace.solve_cost()) / solve.problem.sweep_cost();
    descending = model.descend(p, {.work = work, .active = active}) || k == 0;
  }
  if (solve.settings[setting::sweeps] > 0) model.finish();
  return {k, model.converged()};
}

}  // namespace

const RowSolver solvers::convex_newton{
    .name = "convex-newton",
    .title = "Convex, Newton",
    .summary = "Minimises a convex cost by Newton's method, as MuJoCo does, but far less soft.",
    .family = &family::descent,
    .style = SolveStyle::iterating,
    .default_sweeps = 200,
    .needs_bodies = true,
    .across_gap = AcrossGap::brakes,
    .settings = {&setting::softness},
    .wording = convex_wording(R"(H δ = −∇\text{cost})"),
    .solve = solve_convex_newton};

}  // namespace sweeplab
