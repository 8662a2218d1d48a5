#include "physics/solvers/cone.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

// Outside the cone |c_t| ≤ μ c_n, the nearest point lies on its edge, whose direction is (1, μ).
// The normal force there is (c_n + μ |c_t|) / (1 + μ²). Inside the cone that is less than c_n, so
// the larger of the two is right in both cases.
double nearest_normal_force(double normal, double friction, double mu) {
  return std::max({0.0, normal, (normal + mu * friction) / (1 + mu * mu)});
}

/// With two friction rows, the nearest point may be on one of the cone's faces, or on an edge.
double nearest_in_space(const FrictionCone& cone, double normal, Vec2 friction, double mu) {
  const auto [outward, reach, half_length] = cone.side_facing(friction);
  const double on_edge =
      (normal + mu * cone.grip(friction)) / (1 + mu * mu * (square(reach) + square(half_length)));
  return std::max(on_edge, nearest_normal_force(normal, dot(outward, friction), mu * reach));
}

}  // namespace

void project_on_cones(const Problem& problem, std::span<double> c) {
  for (const Block& block : problem.blocks) {
    const int n = block.first;
    if (block.size == 2)
      c[n] = nearest_normal_force(c[n], std::abs(c[n + 1]), problem.rows[n + 1].mu);
    if (block.size == 3)
      c[n] = nearest_in_space(block.cone, c[n], friction_in(c, block), problem.rows[n + 1].mu);
    // With the normal force settled, the friction is limited as a sweep would limit it.
    problem.project(block, c);
  }
}

// Minimising ½ cᵀA c − bᵀc over the cones would make a sliding contact's slack lie along the cone's
// inward normal, w_n = μ |w_t|. So the contact would lift off. Asking that of w + S in place of w
// leaves w_n = 0, which is Coulomb's law:
//
//     c = Π(c − (w + S) / Λ),    for any Λ > 0
void add_sliding_terms(const Problem& problem, std::span<const double> w, std::span<double> sum) {
  for (const Block& block : problem.blocks) {
    if (block.size == 1) continue;
    const int t = block.first + 1;
    const double sliding =
        block.size == 2 ? std::abs(w[t]) : block.cone.grip(friction_in(w, block));
    sum[block.first] += problem.rows[t].mu * sliding;
  }
}

std::string describe_projection(const Problem& problem) {
  Bounds mu;
  for (const RowCondition& row : problem.rows)
    if (row.kind == RowKind::friction) mu.include(Vec2{row.mu, 0});
  if (std::ranges::any_of(problem.blocks, [](const Block& block) {
        return block.size == 3 && block.cone.corner_count() > 0;
      }))
    return "$Π$ moves a contact that is outside its pyramid to the nearest point on a face or an "
           "edge, which may raise its $c_n$.";
  if (!mu.empty())
    return fmt::format(
        R"($Π$ moves a contact that is outside its cone to the nearest point on it. Its $c_n$ becomes )"
        R"($(c_n + μ |c_t|) / (1 + μ^2)$, or zero if that is negative, and $|c_t|$ is cut to $μ c_n$. Here $μ$ is {}.)",
        mu.low.x == mu.high.x
            ? few_digits(mu.low.x)
            : fmt::format("from {} to {}", few_digits(mu.low.x), few_digits(mu.high.x)));
  return problem.has(RowKind::bounded)  ? "$Π$ clamps each force between its limits."
         : problem.has(RowKind::normal) ? "$Π$ replaces a contact's negative force by zero."
                                        : "These rows have no limits, so $Π$ changes nothing.";
}

}  // namespace sweeplab
