#include "physics/solvers/linearised.hpp"

#include <utility>

#include "base/cancel.hpp"
#include "physics/solvers/conditions.hpp"

namespace sweeplab {

using Symmetry = SparseSystem::Symmetry;

LinearisedRows::LinearisedRows(const Problem& problem, SparseSystem& workspace)
    : problem_(problem), system_(workspace) {
  if (primal_ != nullptr && primal_->matrix_entries() > 6.0 * problem.size() + 500) {
    bodies_ = primal_->body_system(workspace);
    return;
  }
  matrix_ = problem.matrix();
  const bool symmetric = problem.operators->is_semidefinite();
  for (int i = 0; i < problem.size(); ++i)
    for (const auto& [j, value] : matrix_[i])
      if (j < i || (j > i && !symmetric)) couplings_.emplace_back(i, j);
  // A friction row's equation may use any row of its block, where a given matrix may have a zero.
  if (symmetric && !problem.has_cones()) return;
  for (const Block& block : problem.blocks)
    for (const int t : block.friction_rows())
      for (const int i : block.rows())
        for (const MatrixEntry& entry : matrix_[i])
          if (entry.column != t) couplings_.emplace_back(t, entry.column);
}

bool LinearisedRows::factorise(std::span<const RowEquation> equations, double delta) {
  factorised_.assign(equations.begin(), equations.end());
  bool symmetric = problem_.operators->is_semidefinite();
  for (int i = 0; i < problem_.size(); ++i) {
    RowEquation& equation = factorised_[i];
    // Working through the bodies divides by on_c, so it needs a larger δ than working on A.
    equation.on_c += (bodies_ ? delta : delta / 1000) * equation.on_y;
    equation.on_other_c += (bodies_ ? delta : delta / 1000) * equation.on_other_y;
    equation.on_y *= force_per_residual(problem_, i);
    equation.on_other_y *= force_per_residual(problem_, i);
    if (bodies_)
      equation.on_c += equation.on_y * problem_.rows[i].compliance;  // Which J Δa leaves out.
    symmetric = symmetric && equation.on_normal == 0 && equation.on_other_y == 0;
  }
  if (bodies_ && problem_.has_cones()) untangle_cones();
  const Symmetry symmetry = symmetric ? Symmetry::symmetric : Symmetry::general;
  const bool done = bodies_ ? factorise_bodies(symmetry) : factorise_rows(symmetry);
  cost_ += system_.factor_cost() + (bodies_ ? 3 : 1) * problem_.sweep_cost();
  return done;
}

bool LinearisedRows::factorise_rows(Symmetry symmetry) {
  system_.begin(problem_.size(), 1, couplings_, symmetry);
  row_scales_.assign(problem_.size(), 1);
  for (int i = 0; i < problem_.size(); ++i) {
    RowEquation equation = factorised_[i];
    if (symmetry == Symmetry::symmetric) {
      // Dividing each row by on_y leaves A plus a diagonal. A row with no on_y gets a diagonal so
      // large that the rest of it is lost in rounding.
      equation.on_y =
          std::max(equation.on_y, 1e-40 * equation.on_c * force_per_residual(problem_, i));
      row_scales_[i] = 1 / equation.on_y;
    }
    for (const auto& [j, value] : matrix_[i])
      system_.block(i, j)(0, 0) = symmetry == Symmetry::symmetric ? value : equation.on_y * value;
    system_.block(i, i)(0, 0) += row_scales_[i] * equation.on_c;
    system_.block(i, problem_.rows[i].normal)(0, 0) += equation.on_normal;
    if (equation.on_other_y == 0) continue;
    const int other = other_friction_row(problem_, i);
    system_.block(i, other)(0, 0) += equation.on_other_c;
    for (const auto& [j, value] : matrix_[other])
      system_.block(i, j)(0, 0) += equation.on_other_y * value;
  }
  return system_.factorise();
}

// A cone's two friction equations are multiplied by the inverse of their terms in Δc_t. Each then
// has only its own force, like any other row.
void LinearisedRows::untangle_cones() {
  untanglers_.resize(problem_.blocks.size());
  for (int k = 0; k < count(problem_.blocks); ++k) {
    if (!problem_.blocks[k].is_conical()) continue;
    RowEquation& one = factorised_[problem_.blocks[k].first + 1];
    RowEquation& two = factorised_[problem_.blocks[k].first + 2];
    const Mat2 inverse = untanglers_[k] =
        inverse_of(Mat2{{one.on_c, two.on_other_c}, {one.on_other_c, two.on_c}});
    const Mat2 on_y = inverse * Mat2{{one.on_y, two.on_other_y}, {one.on_other_y, two.on_y}};
    const Vec2 on_normal = inverse * Vec2{one.on_normal, two.on_normal};
    one = {.on_c = 1, .on_y = on_y.x.x, .on_normal = on_normal.x, .on_other_y = on_y.y.x};
    two = {.on_c = 1, .on_y = on_y.y.y, .on_normal = on_normal.y, .on_other_y = on_y.x.y};
  }
}

// Each equation gives Δc_i from the bodies' change of acceleration Δa, since Δw = J Δa:
//
//     Δc_i = (right − on_y J_i Δa − on_normal Δc_normal) / on_c
//
// Putting that into M Δa = Jᵀ Δc leaves (M + Jᵀ G J) Δa = Jᵀ Δc(Δa = 0).
bool LinearisedRows::factorise_bodies(Symmetry symmetry) {
  std::vector<BodySystem::Product> products;
  products.reserve(2 * problem_.rows.size());
  for (int i = 0; i < problem_.size(); ++i) {
    const RowCondition& row = problem_.rows[i];
    const RowEquation& own = factorised_[i];
    const RowEquation& normal = factorised_[row.normal];
    if (own.on_y != 0) products.push_back({i, i, own.on_y / own.on_c});
    if (own.on_other_y != 0)
      products.push_back({i, other_friction_row(problem_, i), own.on_other_y});
    if (own.on_normal != 0)
      products.push_back({i, row.normal, -own.on_normal / own.on_c * normal.on_y / normal.on_c});
  }
  return bodies_->factorise(products, symmetry);
}

std::vector<double> LinearisedRows::solve_through_bodies(std::span<const RowEquation> equations) {
  std::vector<double> change(problem_.size());
  std::vector<double> change_of_w(problem_.size());
  std::vector<double> right(problem_.size());
  for (int i = 0; i < problem_.size(); ++i) right[i] = equations[i].right;
  for (int k = 0; k < count(untanglers_); ++k)
    if (const Block& block = problem_.blocks[k]; block.is_conical()) {
      const Vec2 both = untanglers_[k] * friction_in(right, block);
      std::tie(right[block.first + 1], right[block.first + 2]) = std::pair(both.x, both.y);
    }
  const auto find_change = [&] {
    for (int i = 0; i < problem_.size(); ++i) {
      const RowEquation& e = factorised_[i];
      change[i] =
          (right[i] - e.on_y * change_of_w[i] - e.on_normal * change[problem_.rows[i].normal]) /
          e.on_c;
      if (e.on_other_y != 0)
        change[i] -= e.on_other_y * change_of_w[other_friction_row(problem_, i)];
    }
  };
  find_change();
  std::vector<double> on_bodies(primal_->freedoms());
  primal_->add_all_j_transposed(change, on_bodies);
  bodies_->solve(on_bodies);
  primal_->all_j_times(on_bodies, change_of_w);
  find_change();
  return change;
}

std::vector<double> LinearisedRows::solve(std::span<const RowEquation> equations) {
  throw_if_cancelled(problem_.size());
  cost_ += system_.solve_cost() + problem_.sweep_cost();
  if (bodies_) return solve_through_bodies(equations);
  std::vector<double> change(problem_.size());
  for (int i = 0; i < problem_.size(); ++i) change[i] = row_scales_[i] * equations[i].right;
  system_.solve(change);
  return change;
}

double LinearisedRows::take_work() { return std::exchange(cost_, 0) / problem_.sweep_cost(); }

std::vector<RowEquation> support_equations(const Problem& problem,
                                           std::span<const Support> supports) {
  const std::vector<double> w = problem.residuals();
  std::vector<RowEquation> equations(problem.size());
  for (int i = 0; i < problem.size(); ++i) {
    const RowCondition& row = problem.rows[i];
    const double slope = slope_of(row, supports[i]);
    const double beyond_bound = problem.c[i] - bound_of(row, supports[i]);
    equations[i] = supports[i] == Support::free
                       ? RowEquation{0, 1, 0, -w[i] * force_per_residual(problem, i)}
                       : RowEquation{1, 0, -slope, slope * problem.c[row.normal] - beyond_bound};
  }
  return equations;
}

// One factorisation, then iterative refinement to remove the effect of δ and of rounding.
bool solve_on_support(Problem& problem, LinearisedRows& linear, std::span<const Support> supports) {
  constexpr int max_refinements = 40;
  double last_size = infinity;
  for (int round = 0; round < max_refinements; ++round) {
    const std::vector<RowEquation> equations = support_equations(problem, supports);
    if (round == 0 && !linear.factorise(equations, LinearisedRows::least_delta)) return false;
    const std::vector<double> change = linear.solve(equations);
    const double size = max_abs(change);
    if (size == 0 || !(size < 0.7 * last_size)) return std::isfinite(size);
    last_size = size;
    std::vector<double> forces = moved(std::move(problem.c), 1, change);
    for (int i = 0; i < problem.size(); ++i)
      if (supports[i] == Support::off) forces[i] = 0;
    problem.set_forces(std::move(forces));
    if (size <= 1e-15 * max_abs(problem.c)) break;
  }
  return true;
}

std::vector<double> moved(std::vector<double> c, double fraction, std::span<const double> change) {
  for (int i = 0; i < count(c); ++i) c[i] += fraction * change[i];
  return c;
}

}  // namespace sweeplab
