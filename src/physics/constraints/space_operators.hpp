#pragma once

#include <memory>
#include <vector>

#include "physics/constraints/rigid_rows.hpp"

namespace sweeplab {

/// Rigid bodies in space. Each has six unknowns: its velocity, and then its spin in the world's
/// frame. Its block of M is diag(m 𝟙, R I Rᵀ), with R held as it is.
class SpaceOperators final : public RigidRows {
 public:
  /// A row of J, with the spins that a unit of its force gives.
  struct StoredRow : RowOfJ3 {
    Vec3 spin_a = {};
    Vec3 spin_b = {};
  };

  std::vector<InverseMass3> inverse_masses;
  std::vector<StoredRow> j;

  explicit SpaceOperators(std::vector<InverseMass3> of_bodies)
      : inverse_masses(std::move(of_bodies)) {}

  std::unique_ptr<Operators> clone() const override {
    return std::make_unique<SpaceOperators>(*this);
  }
  int freedoms() const override { return 6 * count(inverse_masses); }
  double j_times(int i, std::span<const double> v) const override {
    return j[i].times(twist3_at(v, j[i].first), twist3_at(v, j[i].second));
  }
  void add_j_transposed(int i, double force, std::span<double> f) const override;
  void apply_inverse_mass(std::span<double> f) const override;
  Incidence incidence() const override;

  // These would follow from the others, but more slowly.
  double a_times(int i, std::span<const double> /*c*/, std::span<const double> a) const override {
    return j_times(i, a);
  }
  void accelerate(int i, double change, std::span<double> a) const override;
  double entry(int i, int k) const override;
  /// A row takes twelve multiply-adds to read w, and twelve to apply its change.
  double sweep_cost() const override { return 24.0 * count(j); }

  void apply_mass(std::span<double> v) const override;
  double inner_product(std::span<const double> u, std::span<const double> v) const override;
  std::unique_ptr<PrimalOperators> summed(std::span<const Term> terms) const override;
  std::unique_ptr<PrimalOperators> part(std::span<const int> rows) const override;
  std::unique_ptr<BodySystem> body_system(SparseSystem& workspace) const override;

  RowOfJ3 row(int i) const override { return j[i]; }
  double set_row(int i, const RowOfJ3& row) override;
  std::unique_ptr<RigidRows> without_rows() const override {
    return std::make_unique<SpaceOperators>(inverse_masses);
  }
  std::vector<Twist3> twists_of(std::span<const double> unknowns) const override;
  void for_each_response(int i, double impulse,
                         const std::function<void(int, const Twist3&)>& visit) const override {
    for (const int body : {j[i].first, j[i].second}) visit(body, impulse * response(i, body));
  }
  int mover_of(int body) const override { return inverse_masses[body].linear > 0 ? body : -1; }

  /// R I Rᵀ, or the identity for a body that cannot turn. No row turns that one.
  Mat3 inertia_of(int body) const {
    const Mat3& inverse = inverse_masses[body].angular;
    return trace(inverse) > 0 ? inverse_of(inverse) : identity3;
  }

 private:
  /// That body's part of M⁻¹ J_iᵀ.
  Twist3 response(int i, int body) const {
    const double linear = inverse_masses[body].linear;
    return body == j[i].first    ? Twist3{-linear * j[i].axis, -j[i].spin_a}
           : body == j[i].second ? Twist3{linear * j[i].axis, j[i].spin_b}
                                 : Twist3();
  }
};

}  // namespace sweeplab
