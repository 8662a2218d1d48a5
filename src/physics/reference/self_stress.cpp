#include "physics/reference/self_stress.hpp"

#include <Eigen/LU>

#include "base/cancel.hpp"
#include "physics/solvers/conditions.hpp"

namespace sweeplab {
namespace {

/// One way for the forces to change: by 1 on its own row, with some others following.
struct Freedom {
  int row = 0;
  std::vector<MatrixEntry> followers = {};
};

// Sliding friction stays on the rim of its cone, so it follows c_n. It may also move along a side
// of a polygon, if the sliding is square to that side.
void add_sliding_cone(const Problem& solved, const Block& block, double scale,
                      std::vector<Freedom>& freedoms) {
  const int t = block.first + 1;
  const double mu = solved.rows[t].mu;
  const Vec2 against =
      -force_per_residual(solved, t) * Vec2{solved.residual(t), solved.residual(t + 1)};
  const auto [outward, reach, half_length] = block.cone.side_facing(against);
  const Vec2 along = perp(outward);
  const bool moves_along =
      half_length > 0 && std::abs(dot(against, along)) <= tolerances::holds * scale;
  const int own = std::abs(along.x) > std::abs(along.y) ? 0 : 1;
  const Vec2 step = along / (own == 0 ? along.x : along.y);
  Vec2 rim = reach * outward + std::copysign(half_length, dot(against, along)) * along;
  if (moves_along) rim -= (own == 0 ? rim.x : rim.y) * step;
  freedoms.back().followers = {{t, mu * rim.x}, {t + 1, mu * rim.y}};
  if (moves_along) freedoms.push_back({t + own, {{t + 1 - own, own == 0 ? step.y : step.x}}});
}

std::vector<Freedom> freedoms_of(const Problem& solved) {
  const double scale = force_scale(solved);
  std::vector<Freedom> freedoms;
  for (const Block& block : solved.blocks) {
    if (!row_holds(solved, block.first, scale)) continue;
    // A soft normal force is settled, though its friction may not be.
    const bool is_settled = solved.rows[block.first].compliance > 0;
    const int normal = count(freedoms);
    freedoms.push_back({block.first});
    if (block.is_conical() && !row_holds(solved, block.first + 1, scale)) {
      add_sliding_cone(solved, block, scale, freedoms);
    } else {
      for (const int t : block.friction_rows()) {
        if (solved.rows[t].compliance > 0) continue;
        if (row_holds(solved, t, scale))
          freedoms.push_back({t});
        else
          freedoms[normal].followers.push_back(
              {t, -std::copysign(solved.rows[t].mu, solved.residual(t))});
      }
    }
    if (is_settled) freedoms.erase(freedoms.begin() + normal);
  }
  return freedoms;
}

/// What a unit of force on each row does. With bodies that is Jᵀ, scaled by the roots of M⁻¹'s
/// diagonal. It has the null space of A, and only the square root of its condition number.
Eigen::MatrixXd effects_of_rows(const Problem& problem) {
  const auto* bodies = problem.operators_as<BodyOperators>();
  Eigen::MatrixXd effects = Eigen::MatrixXd::Zero(
      bodies != nullptr ? bodies->freedoms() : problem.size(), problem.size());
  const auto size = static_cast<std::size_t>(effects.rows());
  for (int i = 0; i < problem.size() && bodies != nullptr; ++i)
    bodies->add_j_transposed(i, 1, {effects.col(i).data(), size});

  for (int k = 0; k < effects.rows(); ++k) {
    throw_if_cancelled(problem.size());
    if (bodies == nullptr) {
      for (int i = 0; i < problem.size(); ++i)
        effects(k, i) = problem.entry(k, i) * force_per_residual(problem, k);
      continue;
    }
    std::vector<double> column(size);
    column[k] = 1;
    bodies->apply_inverse_mass(column);
    effects.row(k) *= std::sqrt(column[k]);
  }
  return effects;
}

}  // namespace

bool row_holds(const Problem& solved, int i, double scale) {
  const int t = solved.rows[i].normal + 1;
  const double w = solved.is_conical(i) ? length(Vec2{solved.residual(t), solved.residual(t + 1)})
                                        : solved.residual(i);
  return std::abs(w) * force_per_residual(solved, i) <= tolerances::holds * scale;
}

std::vector<SelfStress> self_stresses(const Problem& solved) {
  const std::vector<Freedom> freedoms = freedoms_of(solved);
  if (freedoms.empty()) return {};

  const Eigen::MatrixXd of_rows = effects_of_rows(solved);
  Eigen::MatrixXd effects(of_rows.rows(), count(freedoms));
  for (int k = 0; k < count(freedoms); ++k) {
    effects.col(k) = of_rows.col(freedoms[k].row);
    for (const auto& [t, slope] : freedoms[k].followers) effects.col(k) += slope * of_rows.col(t);
  }

  Eigen::FullPivLU<Eigen::MatrixXd> lu;
  lu.setThreshold(1e-9).compute(effects);
  const Eigen::MatrixXd kernel = lu.kernel();
  std::vector<SelfStress> stresses;
  for (int s = 0; s < lu.dimensionOfKernel(); ++s) {
    std::vector<double> forces(solved.size());
    for (int k = 0; k < count(freedoms); ++k) {
      forces[freedoms[k].row] += kernel(k, s);
      for (const auto& [t, slope] : freedoms[k].followers) forces[t] += slope * kernel(k, s);
    }
    stresses.push_back(
        {freedoms[lu.permutationQ().indices()[lu.rank() + s]].row, std::move(forces)});
  }
  return stresses;
}

}  // namespace sweeplab
