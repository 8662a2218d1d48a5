#include "physics/constraints/planar_operators.hpp"

#include "physics/constraints/free_bodies.hpp"

namespace sweeplab {

void PlanarOperators::add_j_transposed(int i, double force, std::span<double> f) const {
  const RowOfJ& row = j[i];
  const Twist on_first = force * row.at_first();
  const Twist on_second = force * row.at_second();
  set_twist(f, row.first, twist_at(f, row.first) + on_first);
  set_twist(f, row.second, twist_at(f, row.second) + on_second);
}

void PlanarOperators::apply_inverse_mass(std::span<double> f) const {
  for (int body = 0; body < count(inverse_masses); ++body)
    set_twist(f, body, inverse_masses[body] * twist_at(f, body));
}

Incidence PlanarOperators::incidence() const { return incidence_of(j, inverse_masses); }

void PlanarOperators::accelerate(int i, double change, std::span<double> a) const {
  const RowOfJ& row = j[i];
  Twist of_first = twist_at(a, row.first);
  Twist of_second = twist_at(a, row.second);
  respond(row, change, of_first, of_second);
  set_twist(a, row.first, of_first);
  set_twist(a, row.second, of_second);
}

void PlanarOperators::all_j_times(std::span<const double> v, std::span<double> product) const {
  for (int i = 0; i < count(product); ++i) product[i] = j[i].times(v);
}

void PlanarOperators::add_all_j_transposed(std::span<const double> c, std::span<double> f) const {
  // Rows come in runs between the same two bodies, whose sums need be stored only at the end.
  for (int i = 0; i < count(c);) {
    const int first = j[i].first;
    const int second = j[i].second;
    Twist on_first = twist_at(f, first);
    Twist on_second = twist_at(f, second);
    for (; i < count(c) && j[i].first == first && j[i].second == second; ++i) {
      on_first += c[i] * j[i].at_first();
      on_second += c[i] * j[i].at_second();
    }
    set_twist(f, first, on_first);
    set_twist(f, second, on_second);
  }
}

double PlanarOperators::entry(int i, int k) const {
  const RowOfJ& row = j[std::min(i, k)];
  const RowOfJ& other = j[std::max(i, k)];
  return row.times(inverse_masses[row.first] * other.at(row.first),
                   inverse_masses[row.second] * other.at(row.second));
}

void PlanarOperators::apply_mass(std::span<double> v) const {
  for (int body = 0; body < count(inverse_masses); ++body) {
    const auto [linear, angular] = inverse_masses[body];
    const Twist twist = twist_at(v, body);
    set_twist(
        v, body,
        {linear > 0 ? twist.linear / linear : Vec2{}, angular > 0 ? twist.angular / angular : 0});
  }
}

double PlanarOperators::inner_product(std::span<const double> u, std::span<const double> v) const {
  double sum = 0;
  for (int body = 0; body < count(inverse_masses); ++body)
    sum += dot(twist_at(u, body), twist_at(v, body));
  return sum;
}

std::unique_ptr<PrimalOperators> PlanarOperators::summed(std::span<const Term> terms) const {
  auto sums = std::make_unique<PlanarOperators>(inverse_masses);
  sums->j.resize(terms.empty() ? 0 : terms.back().sum + 1);
  for (const auto& [sum, i, weight] : terms) {
    RowOfJ& total = sums->j[sum];
    total = {j[i].first, j[i].second, total.axis + weight * j[i].axis,
             total.turn_a + weight * j[i].turn_a, total.turn_b + weight * j[i].turn_b};
  }
  return sums;
}

std::unique_ptr<PrimalOperators> PlanarOperators::part(std::span<const int> rows) const {
  return with_only(*this, rows);
}

std::vector<Twist3> PlanarOperators::twists_of(std::span<const double> unknowns) const {
  std::vector<Twist3> twists(inverse_masses.size());
  for (int body = 0; body < count(twists); ++body) twists[body] = twist_at(unknowns, body);
  return twists;
}

}  // namespace sweeplab
