#pragma once

#include <algorithm>
#include <cstdint>
#include <ranges>
#include <span>

#include "base/math.hpp"
#include "physics/problem/friction_cone.hpp"

namespace sweeplab {

enum class RowKind {
  equality,  ///< w = 0
  normal,    ///< 0 ≤ c ⊥ w ≥ 0
  friction,  ///< |c| ≤ μ c_normal, and c opposes w where w ≠ 0
  bounded,   ///< The same, but between constant bounds with 0 between them.
};

struct Limits {
  double lower = -infinity;
  double upper = infinity;

  double project(double value) const { return std::min(std::max(value, lower), upper); }
};

/// The constant part of the limits that a kind of row has, unless it is bounded.
constexpr Limits usual_bounds(RowKind kind) {
  return kind == RowKind::equality ? Limits{}
         : kind == RowKind::normal ? Limits{0, infinity}
                                   : Limits{0, 0};
}

/// What one row asks of its force c and of its w = A c − b. Its J is known only to the operators.
struct RowCondition {
  RowKind kind = RowKind::normal;
  int normal = 0;  ///< The row that bounds this one; itself, unless it is a friction row.
  double b = 0;
  Limits bounds = {};  ///< Friction widens these by μ c_normal.
  double mu = 0;
  double compliance = 0;        ///< Makes it soft, by adding to A_ii. In 1/kg.
  double inverse_diagonal = 0;  ///< 1 / A_ii, or 1 / Λ for the friction of a conical block.
  int manifold = -1;            ///< Shared by the rows of contacts that share a face.
  int block = 0;

  Limits limits(double normal_force) const {
    const double cone = mu * normal_force;
    return {bounds.lower - cone, bounds.upper + cone};
  }
};

enum class Unit : char { newtons, newton_metres };

/// The constraint that a block of rows comes from.
struct Source {
  enum class Kind : char { given, link, spring, joint, contact };

  Kind kind = Kind::given;  ///< A row that is given, as in a matrix, has no constraint.
  int index = 0;            ///< Among the constraints of its kind.
  int which = 0;            ///< Which of the constraint's rows comes first in the block.
  std::uint64_t key = 0;    ///< Of that row. It lasts from step to step.

  bool is_tie() const { return kind != Kind::given && kind != Kind::contact; }
};

/// Rows whose forces are limited together: a contact's normal row and then its friction rows, or
/// else one row alone.
struct Block {
  Source source = {};
  Unit unit = Unit::newtons;
  FrictionCone cone = {};  ///< If it has two friction rows.
  int first = 0;
  int size = 0;
  /// For a tie: its position error, in radians or as a share of its bodies' size.
  float drift = 0;

  auto rows() const { return std::views::iota(first, first + size); }
  auto friction_rows() const { return std::views::iota(first + 1, first + size); }
  /// Whether its two friction rows are limited together, and so must be moved together.
  bool is_conical() const { return size == 3 && cone.shape != ConeShape::box; }
};

}  // namespace sweeplab
