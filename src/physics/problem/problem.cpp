#include "physics/problem/problem.hpp"

namespace sweeplab {

void clamp_each_row(std::span<const RowCondition> rows, std::span<double> forces) {
  for (int k = 0; k < count(rows); ++k) {
    const double cone = rows[k].mu * forces[0];
    forces[k] =
        (rows[k].kind == RowKind::friction ? Limits{-cone, cone} : rows[k].limits(forces[0]))
            .project(forces[k]);
  }
}

void keep_in_round_cone(std::span<const RowCondition> rows, std::span<double> forces) {
  forces[0] = std::max(forces[0], 0.0);
  const double radius = rows[1].mu * forces[0];
  const double friction = length({forces[1], forces[2]});
  if (friction <= radius) return;
  forces[1] *= radius / friction;
  forces[2] *= radius / friction;
}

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

// A round cone cannot be had by clamping each friction force between fixed limits. The answer has
//
//     c = Π(c − w / Λ)
//
// over a block's friction rows, where Π is its projection, and Λ is one number for them all. So
// wherever Π moves a force, the place that it moves it to becomes that row's limit. A sweep that
// clamps row by row then comes to rest only at that answer.
Limits Problem::narrowed_by_projection(int i, Limits alone) const {
  const Block& block = block_of(i);
  if (block.projection == clamp_each_row) return alone;

  std::vector<double> forces(c.begin() + block.first, c.begin() + block.first + block.size);
  double step = infinity;  // 1 / Λ
  for (const int t : block.friction_rows()) step = std::min(step, rows[t].inverse_diagonal);
  for (const int t : block.friction_rows()) forces[t - block.first] -= step * residual(t);
  if (i == block.first) forces[0] -= rows[i].inverse_diagonal * residual(i);

  const double wanted = forces[i - block.first];
  block.projection(std::span(rows).subspan(block.first, block.size), forces);
  const double allowed = forces[i - block.first];
  return {allowed > wanted ? allowed : alone.lower, allowed < wanted ? allowed : alone.upper};
}

}  // namespace sweeplab
