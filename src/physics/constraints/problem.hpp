#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/math.hpp"
#include "base/sparse/explicit_system.hpp"
#include "physics/constraints/row.hpp"

namespace sweeplab {

/// Find forces c for which w = A c − b meets each row's condition. Forces are impulses over the
/// step, c = λ / h, so that they are in newtons and w is an acceleration.
///
/// There are two back ends. With bodies, A = J M⁻¹ Jᵀ + compliance is never formed: each change of
/// c is applied to the bodies at once (sequential impulses), and w is read from them. Otherwise A
/// is given.
class Problem {
 public:
  std::vector<Row> rows;
  std::vector<double> c;
  std::vector<InverseMass> inverse_masses;
  std::vector<Twist> accelerations;  ///< M⁻¹ Jᵀ c

  Problem() = default;
  explicit Problem(std::shared_ptr<const ExplicitSystem> system);

  /// Fills in the bounds, normal row and diagonal of row i, which is between bodies.
  void complete_row(int i) {
    Row& row = rows[i];
    if (row.kind != RowKind::bounded) row.bounds = usual_bounds(row.kind);
    row.normal = row.kind == RowKind::friction ? i - 1 : i;
    row.inverse_diagonal = 1 / (diagonal_of(row) + row.compliance);
    if (row.compliance > 0) soft_ = true;
  }
  /// Adds a row between bodies, with no force.
  void add_row(const Row& row) {
    c.push_back(0);
    rows.push_back(row);
    complete_row(size() - 1);
  }

  int size() const { return count(rows); }
  /// Whether any row has ever had compliance.
  bool may_be_soft() const { return soft_; }
  bool has_bodies() const { return system_ == nullptr; }
  /// Whether row i + 1 is the friction row that row i bounds.
  bool has_friction(int i) const { return i + 1 < size() && rows[i + 1].normal == i; }

  /// w_i
  double residual(int i) const {
    if (!has_bodies()) return matrix_row_times_c(i) - rows[i].b;
    const double w = rows[i].times(accelerations) - rows[i].b;
    return rows[i].compliance > 0 ? w + rows[i].compliance * c[i] : w;
  }

  /// The values that c_i may take, with the other forces as they are.
  Limits limits(int i) const {
    const double cone = rows[i].mu * c[rows[i].normal];
    return {rows[i].bounds.lower - cone, rows[i].bounds.upper + cone};
  }

  /// Sets c_i, and applies its change Δ to the row's two bodies: a ← a + M⁻¹ Jᵀ Δ.
  void set_force(int i, double force) {
    if (has_bodies()) {
      const Row& row = rows[i];
      const double change = force - c[i];
      accelerations[row.first] += change * (inverse_masses[row.first] * row.at_first());
      accelerations[row.second] += change * (inverse_masses[row.second] * row.at_second());
    }
    c[i] = force;
  }

  /// Sets every force, and works out the accelerations afresh.
  void set_forces(std::vector<double> forces) noexcept;

  /// A_ij
  double entry(int i, int j) const noexcept;
  /// J M⁻¹ Jᵀ for one row.
  double diagonal_of(const RowOfJ& row) const {
    const InverseMass& a = inverse_masses[row.first];
    const InverseMass& b = inverse_masses[row.second];
    return (a.linear + b.linear) * dot(row.axis, row.axis) + a.angular * square(row.turn_a) +
           b.angular * square(row.turn_b);
  }
  /// All of A, for display and for factorising.
  std::vector<SparseRow> matrix() const;
  /// How many entries `matrix` would have, at most.
  double matrix_entries() const;
  /// Multiply-adds in one pass over the rows: the unit of work.
  double sweep_cost() const noexcept;

 private:
  double matrix_row_times_c(int i) const noexcept;

  std::shared_ptr<const ExplicitSystem> system_;
  bool soft_ = false;
};

}  // namespace sweeplab
