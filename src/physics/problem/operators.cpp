#include "physics/problem/operators.hpp"

#include <algorithm>

#include "base/cancel.hpp"

namespace sweeplab {

void Operators::all_a_times(std::span<const double> c, std::span<const double> a,
                            std::span<double> product) const {
  for (int i = 0; i < count(product); ++i) product[i] = a_times(i, c, a);
}

double MatrixOperators::a_times(int i, std::span<const double> c,
                                std::span<const double> /*a*/) const {
  double sum = 0;
  for (const auto& [j, value] : (*rows_)[i]) sum += value * c[j];
  return sum;
}

double MatrixOperators::matrix_entries() const {
  double entries = 0;
  for (const SparseRow& row : *rows_) entries += count(row);
  return entries;
}

void BodyOperators::all_j_times(std::span<const double> v, std::span<double> product) const {
  for (int i = 0; i < count(product); ++i) product[i] = j_times(i, v);
}

void BodyOperators::add_all_j_transposed(std::span<const double> c, std::span<double> f) const {
  for (int i = 0; i < count(c); ++i) add_j_transposed(i, c[i], f);
}

std::vector<double> BodyOperators::response_to(int i) const {
  std::vector<double> response(freedoms());
  add_j_transposed(i, 1, response);
  apply_inverse_mass(response);
  return response;
}

void BodyOperators::accelerate(int i, double change, std::span<double> a) const {
  const std::vector<double> response = response_to(i);
  for (int k = 0; k < count(a); ++k) a[k] += change * response[k];
}

void BodyOperators::find_accelerations(std::span<const double> c, std::span<double> a) const {
  std::ranges::fill(a, 0);
  add_all_j_transposed(c, a);
  apply_inverse_mass(a);
}

// The lower row always goes first, so that rounding leaves A symmetric.
double BodyOperators::entry(int i, int j) const {
  return j_times(std::min(i, j), response_to(std::max(i, j)));
}

std::vector<SparseRow> BodyOperators::matrix() const {
  const Incidence moved = incidence();
  std::vector<std::vector<int>> rows_at(moved.bodies);
  for (int i = 0; i < moved.rows(); ++i)
    for (const int body : moved.of_row(i)) rows_at[body].push_back(i);

  std::vector<SparseRow> result(moved.rows());
  std::vector<int> neighbours;
  std::vector<int> merged;
  for (int i = 0; i < moved.rows(); ++i) {
    neighbours.clear();
    for (const int body : moved.of_row(i)) {
      merged.clear();
      std::ranges::set_union(neighbours, rows_at[body], std::back_inserter(merged));
      neighbours.swap(merged);
    }
    result[i].reserve(neighbours.size());
    for (const int j : neighbours) result[i].push_back({j, entry(i, j)});
    give_way(count(neighbours));
  }
  return result;
}

double BodyOperators::matrix_entries() const {
  const Incidence moved = incidence();
  std::vector<int> rows_at(moved.bodies);
  double entries = 0;
  for (const int body : moved.moved) entries += 2 * rows_at[body]++ + 1;
  return entries;
}

}  // namespace sweeplab
