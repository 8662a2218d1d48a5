#include "physics/constraints/space_operators.hpp"

#include <numeric>

#include "physics/constraints/free_bodies.hpp"

namespace sweeplab {

void SpaceOperators::add_j_transposed(int i, double force, std::span<double> f) const {
  for (const int body : {j[i].first, j[i].second})
    set_twist3(f, body, twist3_at(f, body) + force * j[i].at(body));
}

void SpaceOperators::apply_inverse_mass(std::span<double> f) const {
  for (int body = 0; body < count(inverse_masses); ++body)
    set_twist3(f, body, inverse_masses[body] * twist3_at(f, body));
}

Incidence SpaceOperators::incidence() const { return incidence_of(j, inverse_masses); }

void SpaceOperators::accelerate(int i, double change, std::span<double> a) const {
  const StoredRow& row = j[i];
  const Twist3 of_first =
      twist3_at(a, row.first) +
      change * Twist3{-inverse_masses[row.first].linear * row.axis, -row.spin_a};
  const Twist3 of_second =
      twist3_at(a, row.second) +
      change * Twist3{inverse_masses[row.second].linear * row.axis, row.spin_b};
  set_twist3(a, row.first, of_first);
  set_twist3(a, row.second, of_second);
}

double SpaceOperators::entry(int i, int k) const {
  const RowOfJ3& row = j[std::min(i, k)];
  return row.times(response(std::max(i, k), row.first), response(std::max(i, k), row.second));
}

void SpaceOperators::apply_mass(std::span<double> v) const {
  for (int body = 0; body < count(inverse_masses); ++body) {
    const auto [linear, angular] = twist3_at(v, body);
    const double inverse = inverse_masses[body].linear;
    set_twist3(v, body,
               inverse > 0 ? Twist3{linear / inverse, inertia_of(body) * angular} : Twist3());
  }
}

double SpaceOperators::inner_product(std::span<const double> u, std::span<const double> v) const {
  return std::inner_product(u.begin(), u.end(), v.begin(), 0.0);
}

std::unique_ptr<PrimalOperators> SpaceOperators::summed(std::span<const Term> terms) const {
  std::vector<RowOfJ3> totals(terms.empty() ? 0 : terms.back().sum + 1);
  for (const auto& [sum, i, weight] : terms) totals[sum].add(weight, j[i]);
  auto sums = std::make_unique<SpaceOperators>(inverse_masses);
  for (int i = 0; i < count(totals); ++i) sums->set_row(i, totals[i]);
  return sums;
}

std::unique_ptr<PrimalOperators> SpaceOperators::part(std::span<const int> rows) const {
  return with_only(*this, rows);
}

double SpaceOperators::set_row(int i, const RowOfJ3& row) {
  if (i == count(j)) j.emplace_back();
  static_cast<RowOfJ3&>(j[i]) = row;
  j[i].spin_a = inverse_masses[row.first].angular * row.turn_a;
  j[i].spin_b = inverse_masses[row.second].angular * row.turn_b;
  return entry(i, i);
}

std::vector<Twist3> SpaceOperators::twists_of(std::span<const double> unknowns) const {
  std::vector<Twist3> twists(inverse_masses.size());
  for (int body = 0; body < count(twists); ++body) twists[body] = twist3_at(unknowns, body);
  return twists;
}

}  // namespace sweeplab
