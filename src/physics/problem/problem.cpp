#include "physics/problem/problem.hpp"

#include <tuple>

namespace sweeplab {

Problem::Problem(std::unique_ptr<Operators> a)
    : operators(std::move(a)), accelerations(operators->freedoms()) {}

Problem::Problem(const ExplicitSystem& system)
    : Problem(std::make_unique<MatrixOperators>(system.rows)) {
  for (int i = 0; i < count(system.rows); ++i) {
    begin_block({});
    add_row({.kind = system.equality[i] ? RowKind::equality : RowKind::normal, .b = system.b[i]});
  }
}

std::vector<double> Problem::residuals() const {
  std::vector<double> w(size());
  operators->all_a_times(c, accelerations, w);
  for (int i = 0; i < size(); ++i) w[i] -= rows[i].b;
  for (int i = 0; soft_ && i < size(); ++i)
    if (rows[i].compliance > 0) w[i] += rows[i].compliance * c[i];
  return w;
}

std::vector<SparseRow> Problem::matrix() const {
  std::vector<SparseRow> result = operators->matrix();
  for (int i = 0; soft_ && i < size(); ++i)
    for (auto& [j, value] : result[i])
      if (j == i) value += rows[i].compliance;
  return result;
}

void Problem::clear_rows() {
  rows.clear();
  blocks.clear();
  c.clear();
  accelerations.assign(operators->freedoms(), 0);
  has_cones_ = false;
}

void Problem::project(const Block& block, std::span<double> forces) const {
  const int n = block.first;
  if (rows[n].kind != RowKind::friction) forces[n] = rows[n].limits(forces[n]).project(forces[n]);
  if (block.is_conical()) {
    const Vec2 friction =
        block.cone.nearest(friction_in(forces, block), rows[n + 1].limits(forces[n]).upper);
    std::tie(forces[n + 1], forces[n + 2]) = std::pair(friction.x, friction.y);
    return;
  }
  for (const int t : block.friction_rows())
    forces[t] = Limits{-rows[t].mu * forces[n], rows[t].mu * forces[n]}.project(forces[t]);
}

// The answer has c_t = Π(c_t − w_t / Λ). When it slides, c_t is then opposite to w_t / Λ. So both
// rows must divide by the same Λ, or friction would not oppose the sliding. The larger eigenvalue
// of their 2×2 block of A is the least Λ that never overshoots.
void Problem::share_friction_step(const Block& block) {
  if (!block.is_conical()) return;
  has_cones_ = true;
  const int t = block.first + 1;
  const double first = operators->diagonal(t) + rows[t].compliance;
  const double second = operators->diagonal(t + 1) + rows[t + 1].compliance;
  const double lambda = larger_eigenvalue({{first, entry(t, t + 1)}, {entry(t, t + 1), second}});
  rows[t].inverse_diagonal = rows[t + 1].inverse_diagonal = 1 / lambda;
}

// For whatever goes strictly row by row, as a script does. Wherever Π moves a force, the place that
// it moves it to becomes that row's limit. Such a sweep then comes to rest only at the answer.
Limits Problem::narrowed_by_cone(int i, Limits alone) const {
  const Block& block = block_of(i);
  const int t = block.first + 1;
  const Vec2 trial =
      friction_in(c, block) - rows[t].inverse_diagonal * Vec2{residual(t), residual(t + 1)};
  const Vec2 nearest = block.cone.nearest(trial, cone_size(block));
  const auto [wanted, allowed] =
      i == t ? std::pair(trial.x, nearest.x) : std::pair(trial.y, nearest.y);
  return {allowed > wanted ? allowed : alone.lower, allowed < wanted ? allowed : alone.upper};
}

}  // namespace sweeplab
