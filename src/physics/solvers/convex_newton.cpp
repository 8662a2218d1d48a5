#include "physics/solvers/central_path.hpp"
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
    chosen.push_back(edge.pushes() || (edge.is_one_sided() && edge.compression >= -1e-3 * largest));
  return chosen;
}

/// The edges' shares of the problem's forces: 2 f± = c_normal ± c_tangent / μ. The round cones'
/// follow.
std::vector<double> forces_of(const ConvexModel& model, const Problem& problem) {
  const std::vector<Edge>& edges = model.edges();
  const std::vector<double>& c = problem.c;
  std::vector<double> forces(edges.size());
  for (int e = 0; e < count(edges); ++e) {
    const Edge& edge = edges[e];
    double sum = c[edge.normal];
    for (const int t : edge.friction_rows())
      sum += edge.frictions == 1 ? c[t] / edge.slope(t)
                                 : c[t] * edge.slope(t) / dot(edge.slopes, edge.slopes);
    forces[e] = edge.frictions == 0 ? sum : sum > 1e-12 * c[edge.normal] ? sum / 2 : 0;
  }
  for (const EllipticCone& cone : model.cones())
    forces.insert(forces.end(), c.begin() + cone.normal, c.begin() + cone.normal + 3);
  return forces;
}

/// From a warm start: the edges that carry its forces.
std::vector<bool> carrying(std::span<const Edge> edges, std::span<const double> forces) {
  std::vector<bool> chosen(edges.size());
  for (int e = 0; e < count(edges); ++e)
    chosen[e] = edges[e].is_one_sided() ? forces[e] > 0 : edges[e].pushes();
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
  /// For another use, which spoils the factors.
  BodySystem& lend() {
    last_.clear();
    return *system_;
  }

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
      model_.add_products(k, stiffness, products);
    }
  }

  const SparseSystem& costs_;
  std::unique_ptr<BodySystem> system_;
  const ConvexModel& model_;
  std::span<const Edge> edges_ = model_.edges();
  std::vector<bool> last_;
  bool is_first_ = true;
};

/// Newton's iterations on one model, each for a choice of the edges that push.
class ConvexNewton {
 public:
  explicit ConvexNewton(const Solve& solve) : solve_(solve) {}

  // The Hessian is H = M + Σ J_eᵀ J_e / R_e over the edges that push, and the direction solves
  // H δ = −gradient. Once the right edges push, the cost is quadratic and one step ends at its
  // minimum.
  //
  // Ours: the first iteration guesses which edges will push, or a resting stack would gain only one
  // box an iteration. And a large solve that crawls takes a detour along the central path.
  Outcome run() {
    const bool warm = max_abs(solve_.problem.c) > 0;
    const std::vector<double> first_forces = forces_of(model_, solve_.problem);
    if (goes_on())
      iterate(warm ? carrying(model_.edges(), first_forces) : nearly_pushing(model_.edges()), warm);
    while (goes_on()) {
      if (is_time_for_detour()) {
        follow_central_path(first_forces);
      } else if (!iterate(model_.pushing(), false)) {
        break;
      }
    }
    if (budget_ > 0) model_.finish();
    return {k_, model_.converged()};
  }

 private:
  /// A solve with fewer edges ends soon enough by itself. A round cone counts as three.
  static constexpr int fewest_edges_for_detour = 200;
  static constexpr double short_step = 0.5;
  static constexpr int short_steps_before_detour = 5;
  static constexpr int longest_detour = 50;

  bool goes_on() const { return !has_failed_ && k_ < budget_ && !model_.converged(); }
  /// There must be iterations enough left to come back from it.
  bool is_time_for_detour() const {
    return !has_detoured_ && short_steps_ >= short_steps_before_detour &&
           budget_ > k_ + longest_detour &&
           count(model_.edges()) + 3 * count(model_.cones()) >= fewest_edges_for_detour;
  }

  /// A guess that is trusted corrects the gradient too. False if there was no way down.
  bool iterate(const std::vector<bool>& active, bool is_trusted) {
    std::vector<double> p = model_.gradient();
    for (int e = 0; is_trusted && e < count(active); ++e)
      if (const Edge& edge = model_.edges()[e]; active[e] != edge.pushes())
        model_.operators().add_j_transposed(e, edge.stiffness * std::abs(edge.compression), p);
    const std::optional<double> cost = hessian_.factorise(active);
    has_failed_ = !cost;
    if (!cost) return false;
    hessian_.solve(p);
    for (double& part : p) part = -part;
    ++k_;
    const double step = model_.descend(
        p, {.work = 3 + in_sweeps(*cost + solve_.workspace.solve_cost()), .active = active});
    if (step < short_step) ++short_steps_;
    return step > 0;
  }

  void follow_central_path(const std::vector<double>& forces) {
    has_detoured_ = true;
    const SparseSystem& costs = solve_.workspace;
    const double work = 7 + in_sweeps(costs.factor_cost() + 2 * costs.solve_cost());
    CentralPath path(model_, hessian_.lend(), forces);
    for (const int end = k_ + longest_detour;
         k_ < end && !path.has_arrived() && path.advance(work);)
      ++k_;
  }

  double in_sweeps(double multiply_adds) const {
    return multiply_adds / solve_.problem.sweep_cost();
  }

  const Solve& solve_;
  ConvexModel model_{solve_};
  Hessian hessian_{model_, solve_.workspace};
  int budget_ = solve_.settings[setting::sweeps];
  int k_ = 0;
  int short_steps_ = 0;
  bool has_detoured_ = false;
  bool has_failed_ = false;
};

Outcome solve_convex_newton(const Solve& solve) { return ConvexNewton(solve).run(); }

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
