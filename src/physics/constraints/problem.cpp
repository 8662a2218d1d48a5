#include "physics/constraints/problem.hpp"

#include "base/cancel.hpp"

namespace sweeplab {

Problem::Problem(std::shared_ptr<const ExplicitSystem> system)
    : rows(system->rows.size()), c(system->rows.size()), system_(std::move(system)) {
  for (int i = 0; i < size(); ++i) {
    rows[i].kind = system_->equality[i] ? RowKind::equality : RowKind::normal;
    rows[i].bounds = usual_bounds(rows[i].kind);
    rows[i].normal = i;
    rows[i].b = system_->b[i];
    rows[i].inverse_diagonal = 1 / entry(i, i);
  }
}

double Problem::matrix_row_times_c(int i) const noexcept {
  double sum = 0;
  for (const auto& [j, value] : system_->rows[i]) sum += value * c[j];
  return sum;
}

void Problem::set_forces(std::vector<double> forces) noexcept {
  c = std::move(forces);
  if (!has_bodies()) return;
  std::ranges::fill(accelerations, Twist{});
  for (int i = 0; i < size(); ++i) rows[i].apply(c[i], accelerations);
  for (int body = 0; body < count(accelerations); ++body)
    accelerations[body] = inverse_masses[body] * accelerations[body];
}

double Problem::entry(int i, int j) const noexcept {
  if (!has_bodies()) return entry_at(system_->rows[i], j);
  if (j < i) std::swap(i, j);  // So that rounding leaves A symmetric.
  const auto response = [&](int body) {
    const Row& row = rows[j];
    return inverse_masses[body] * (body == row.first    ? row.at_first()
                                   : body == row.second ? row.at_second()
                                                        : Twist{});
  };
  const double rigid = rows[i].times(response(rows[i].first), response(rows[i].second));
  return i == j ? rigid + rows[i].compliance : rigid;
}

std::vector<SparseRow> Problem::matrix() const {
  if (!has_bodies()) return system_->rows;
  std::vector<std::vector<int>> rows_at(inverse_masses.size());
  for (int i = 0; i < size(); ++i) {
    for (const int body : {rows[i].first, rows[i].second})
      if (inverse_masses[body].linear > 0) rows_at[body].push_back(i);
    give_way(2);
  }
  std::vector<SparseRow> result(rows.size());
  std::vector<int> neighbours(2 * rows.size());
  for (int i = 0; i < size(); ++i) {
    const auto end =
        std::ranges::set_union(rows_at[rows[i].first], rows_at[rows[i].second], neighbours.begin())
            .out;
    result[i].resize(end - neighbours.begin());
    for (int k = 0; k < count(result[i]); ++k)
      result[i][k] = {neighbours[k], entry(i, neighbours[k])};
    give_way(count(result[i]));
  }
  return result;
}

double Problem::matrix_entries() const {
  double entries = 0;
  if (!has_bodies()) {
    for (const SparseRow& row : system_->rows) entries += count(row);
    return entries;
  }
  std::vector<int> rows_at(inverse_masses.size());
  for (const Row& row : rows)
    for (const int body : {row.first, row.second})
      if (inverse_masses[body].linear > 0) entries += 2 * rows_at[body]++ + 1;
  return entries;
}

// With bodies, a row takes six multiply-adds to read w and six to apply its change.
double Problem::sweep_cost() const noexcept {
  return std::max(1.0, has_bodies() ? 12.0 * size() : matrix_entries());
}

}  // namespace sweeplab
