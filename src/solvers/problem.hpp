#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/explicit_system.hpp"
#include "base/math.hpp"

namespace sweeplab {

enum class RowKind {
  equality,  ///< w = 0
  normal,    ///< 0 ≤ c ⊥ w ≥ 0
  friction,  ///< |c| ≤ μ c_normal, and c opposes w where w ≠ 0
};

/// One constraint. Its row of J is (−axis, −turn_a) at body `first` and (axis, turn_b) at `second`.
struct Row {
  int first = 0;
  int second = 0;
  Vec2 axis;
  double turn_a = 0;
  double turn_b = 0;
  double b = 0;
  double mu = 0;
  double inverse_diagonal = 0;  ///< 1 / A_ii
  RowKind kind = RowKind::normal;
  int normal = 0;         ///< The row that bounds this one; itself, unless it is a friction row.
  int manifold = -1;      ///< Shared by the rows of contacts that share a face.
  std::uint64_t key = 0;  ///< Lasts from step to step.

  Twist at_first() const { return {-axis, -turn_a}; }
  Twist at_second() const { return {axis, turn_b}; }
  /// This row of J times a twist for each body.
  double times(const Twist& of_first, const Twist& of_second) const {
    return dot(axis, of_second.linear - of_first.linear) +
           (turn_b * of_second.angular - turn_a * of_first.angular);
  }
  double times(std::span<const Twist> twists) const { return times(twists[first], twists[second]); }
  /// Adds this row of J, times a force, to the push on each of its bodies.
  void apply(double force, std::span<Twist> pushes) const {
    pushes[first] += force * at_first();
    pushes[second] += force * at_second();
  }
};

struct Limits {
  double lower = -infinity;
  double upper = infinity;
  double project(double value) const { return std::min(std::max(value, lower), upper); }
};

inline Limits limits_of(const Row& row, double normal_force) {
  static constexpr std::array<Limits, 3> by_kind{{{-infinity, infinity}, {0, infinity}, {0, 0}}};
  const Limits& fixed = by_kind[static_cast<int>(row.kind)];
  return {fixed.lower - row.mu * normal_force, fixed.upper + row.mu * normal_force};
}

/// Find forces c for which w = A c − b meets each row's condition. Forces are impulses over the
/// step, c = λ / h, so that they are in newtons and w is an acceleration.
///
/// There are two back ends. With bodies, A = J M⁻¹ Jᵀ is never formed: each change of c is applied
/// to the bodies at once (sequential impulses), and w is read from them. Otherwise A is given.
class Problem {
 public:
  std::vector<Row> rows;
  std::vector<double> c;
  std::vector<InverseMass> inverse_masses;
  std::vector<Twist> accelerations;  ///< M⁻¹ Jᵀ c

  Problem() = default;
  explicit Problem(std::shared_ptr<const ExplicitSystem> system);

  /// Fills in the diagonal and the normal row of row i, which is between bodies.
  void complete_row(int i) {
    Row& row = rows[i];
    row.normal = row.kind == RowKind::friction ? i - 1 : i;
    row.inverse_diagonal = 1 / diagonal_of(row);
  }
  /// Adds a row between bodies, with no force.
  void add_row(const Row& row) {
    c.push_back(0);
    rows.push_back(row);
    complete_row(size() - 1);
  }

  int size() const { return count(rows); }
  bool has_bodies() const { return system_ == nullptr; }
  /// Whether row i + 1 is the friction row that row i bounds.
  bool has_friction(int i) const { return i + 1 < size() && rows[i + 1].normal == i; }

  /// w_i
  double residual(int i) const {
    return (has_bodies() ? rows[i].times(accelerations) : matrix_row_times_c(i)) - rows[i].b;
  }

  Limits limits(int i) const { return limits_of(rows[i], c[rows[i].normal]); }

  /// Sets every force, and works out the accelerations afresh.
  void set_forces(std::vector<double> forces);

  /// A_ij
  double entry(int i, int j) const;
  double diagonal_of(const Row& row) const {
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
  double sweep_cost() const;

 private:
  double matrix_row_times_c(int i) const;

  std::shared_ptr<const ExplicitSystem> system_;
};

}  // namespace sweeplab
