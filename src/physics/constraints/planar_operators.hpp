#pragma once

#include "physics/constraints/rigid_rows.hpp"

namespace sweeplab {

/// Rigid bodies in the plane, in body coordinates: each has three unknowns of its own.
class PlanarOperators final : public PlanarRows {
 public:
  std::vector<InverseMass> inverse_masses;

  explicit PlanarOperators(std::vector<InverseMass> of_bodies)
      : inverse_masses(std::move(of_bodies)) {}

  /// J M⁻¹ Jᵀ, for any row.
  double diagonal_of(const RowOfJ& row) const {
    const InverseMass& a = inverse_masses[row.first];
    const InverseMass& b = inverse_masses[row.second];
    return (a.linear + b.linear) * dot(row.axis, row.axis) + a.angular * square(row.turn_a) +
           b.angular * square(row.turn_b);
  }

  /// twists += amount · M⁻¹ Jᵀ, for any row.
  void respond(const RowOfJ& row, double amount, Twist& of_first, Twist& of_second) const {
    of_first += amount * (inverse_masses[row.first] * row.at_first());
    of_second += amount * (inverse_masses[row.second] * row.at_second());
  }

  std::unique_ptr<Operators> clone() const override {
    return std::make_unique<PlanarOperators>(*this);
  }
  int freedoms() const override { return 3 * count(inverse_masses); }
  double j_times(int i, std::span<const double> v) const override { return j[i].times(v); }
  void add_j_transposed(int i, double force, std::span<double> f) const override;
  void apply_inverse_mass(std::span<double> f) const override;
  Incidence incidence() const override;

  // These would follow from the others, but more slowly.
  double a_times(int i, std::span<const double> /*c*/, std::span<const double> a) const override {
    return j[i].times(a);
  }
  void accelerate(int i, double change, std::span<double> a) const override;
  void all_j_times(std::span<const double> v, std::span<double> product) const override;
  void add_all_j_transposed(std::span<const double> c, std::span<double> f) const override;
  double entry(int i, int k) const override;
  double diagonal(int i) const override { return diagonal_of(j[i]); }
  /// A row takes six multiply-adds to read w, and six to apply its change.
  double sweep_cost() const override { return 12.0 * count(j); }

  void apply_mass(std::span<double> v) const override;
  double inner_product(std::span<const double> u, std::span<const double> v) const override;
  std::unique_ptr<PrimalOperators> summed(std::span<const Term> terms) const override;
  std::unique_ptr<PrimalOperators> part(std::span<const int> rows) const override;
  std::unique_ptr<BodySystem> body_system(SparseSystem& workspace) const override;

  double set_row(int i, const RowOfJ3& row) override {
    return diagonal_of((i < count(j) ? j[i] : j.emplace_back()) = in_plane(row));
  }
  std::unique_ptr<RigidRows> without_rows() const override {
    return std::make_unique<PlanarOperators>(inverse_masses);
  }
  std::vector<Twist3> twists_of(std::span<const double> unknowns) const override;
  void for_each_response(int i, double impulse,
                         const std::function<void(int, const Twist3&)>& visit) const override {
    for (const int body : {j[i].first, j[i].second})
      visit(body, impulse * (inverse_masses[body] * j[i].at(body)));
  }
  int mover_of(int body) const override { return inverse_masses[body].linear > 0 ? body : -1; }
};

/// For the problem of a world that moves in body coordinates.
inline PlanarOperators& planar(Problem& problem) {
  return dynamic_cast<PlanarOperators&>(*problem.operators);
}
inline const PlanarOperators& planar(const Problem& problem) {
  return dynamic_cast<const PlanarOperators&>(*problem.operators);
}

}  // namespace sweeplab
