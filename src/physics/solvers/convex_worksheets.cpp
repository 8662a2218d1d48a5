#include "physics/solvers/convex_model.hpp"
#include "physics/solvers/linearised.hpp"

namespace sweeplab {
namespace {

/// The places in a that some row can change.
std::vector<int> unknowns_of(const PrimalOperators& operators, int edges) {
  std::vector<double> pushes(edges);
  // Unequal, so that the pushes of two rows on one body do not cancel.
  for (int e = 0; e < edges; ++e) pushes[e] = std::sqrt(2.0 + e);
  std::vector<double> a(operators.freedoms());
  operators.find_accelerations(pushes, a);
  std::vector<int> unknowns;
  for (int k = 0; k < count(a); ++k)
    if (std::abs(a[k]) > 0) unknowns.push_back(k);
  return unknowns;
}

/// The cost as a function of just two places in a, for a model that is now at `a`.
std::function<double(Vec2)> cost_in_plane(const PrimalOperators& operators,
                                          std::vector<ConvexModel::Edge> edges,
                                          std::array<int, 2> unknowns, Vec2 a) {
  std::array<std::vector<double>, 2> j;
  std::array<Vec2, 2> mass;
  for (const int k : {0, 1}) {
    std::vector<double> unit(operators.freedoms());
    unit[unknowns[k]] = 1;
    j[k].resize(edges.size());
    operators.all_j_times(unit, j[k]);
    operators.apply_mass(unit);
    mass[k] = {unit[unknowns[0]], unit[unknowns[1]]};
  }
  return [edges = std::move(edges), j, m = Mat2{mass[0], mass[1]}, a](Vec2 at) {
    double sum = dot(at, m * at) / 2;
    for (int e = 0; e < count(edges); ++e)
      sum += edges[e].cost_at(edges[e].compression - dot({j[0][e], j[1][e]}, at - a));
    return sum;
  };
}

}  // namespace

Worksheet ConvexModel::explain_descent(std::span<const double> direction, double step) const {
  constexpr int samples = 40;
  const std::vector<int> unknowns = unknowns_of(*operators_, count(of_edges_));
  const auto after = [&](int k) { return a_[k] + step * direction[k]; };
  WorkedTable table(unknowns);
  table.of_freedoms = true;
  table.add("$a$", a_)
      .add(R"($∇\text{cost}$)", gradient_)
      .add("$δ$", direction)
      .add("new $a$", after);
  Worksheet sheet{.name = "", .table = table};

  if (unknowns.size() == 2 && cones_.empty()) {
    const Vec2 from{a_[unknowns[0]], a_[unknowns[1]]};
    sheet.cost = {cost_in_plane(*operators_, edges_, {unknowns[0], unknowns[1]}, from),
                  {unknowns[0], unknowns[1]},
                  from,
                  {after(unknowns[0]), after(unknowns[1])}};
    return sheet;
  }
  const auto cost_at = [&](double alpha) {
    const std::vector<double> a = moved(a_, alpha, direction);
    std::vector<double> momentum = a;
    operators_->apply_mass(momentum);
    double sum = operators_->inner_product(a, momentum) / 2;
    for (int e = 0; e < count(edges_); ++e)
      sum += edges_[e].cost_at(edges_[e].compression - alpha * rates_[e]);
    for (int k = 0; k < count(cones_); ++k)
      sum += cones_[k].cost_at(cones_[k].compression - alpha * of_cone(rates_, k));
    return Vec2{alpha, sum};
  };
  SearchPlot plot{"cost", {}, {cost_at(step)}};
  for (int k = 0; k <= samples; ++k)
    plot.curve.push_back(cost_at((step > 0 ? 2 * step : 1) * k / samples));
  sheet.search = plot;
  return sheet;
}

}  // namespace sweeplab
