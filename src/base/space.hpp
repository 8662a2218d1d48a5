#pragma once

#include <array>
#include <cmath>

#include "base/math.hpp"

namespace sweeplab {

// Vectors and rotations in three dimensions. The plane is the slice z = 0, and what turns in it
// turns about z. So each planar type converts to its namesake here, and code that serves both is
// written once, for space. `in_plane` goes back.

struct Vec3 {
  constexpr Vec3() = default;
  constexpr Vec3(double along_x, double along_y, double along_z)
      : x(along_x), y(along_y), z(along_z) {}
  constexpr Vec3(Vec2 planar) : x(planar.x), y(planar.y) {}  // NOLINT(*-explicit-*)

  double x = 0;
  double y = 0;
  double z = 0;

  constexpr double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

constexpr Vec2 in_plane(const Vec3& a) { return {a.x, a.y}; }

constexpr Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
constexpr Vec3 operator*(double s, const Vec3& a) { return {s * a.x, s * a.y, s * a.z}; }
constexpr Vec3 operator/(const Vec3& a, double s) { return {a.x / s, a.y / s, a.z / s}; }
constexpr Vec3& operator+=(Vec3& a, const Vec3& b) { return a = a + b; }
constexpr Vec3& operator-=(Vec3& a, const Vec3& b) { return a = a - b; }
constexpr double dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(const Vec3& a, const Vec3& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(const Vec3& a) { return std::sqrt(dot(a, a)); }

/// The unit vector along `a`; straight up if `a` is zero.
inline Vec3 unit(const Vec3& a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec3{0, 1, 0};
}

/// The part of `a` that is at right angles to a unit vector.
constexpr Vec3 across(const Vec3& a, const Vec3& axis) { return a - dot(a, axis) * axis; }

inline constexpr std::array<Vec3, 3> world_axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};

/// t₁ and t₂, at right angles to a unit normal and to each other. On level ground they are x and z,
/// and for a normal in the plane t₁ is the plane's own tangent. No such rule can be smooth for
/// every normal, and this one jumps near ±z.
inline std::array<Vec3, 2> tangents_of(const Vec3& normal) {
  const Vec3 first =
      unit(std::abs(normal.z) <= 0.9 ? cross(normal, world_axes[2]) : cross(world_axes[1], normal));
  return {first, cross(first, normal)};
}

/// A 3×3 matrix, stored by columns.
struct Mat3 {
  Vec3 x;
  Vec3 y;
  Vec3 z;

  constexpr const Vec3& operator[](int column) const {
    return column == 0 ? x : column == 1 ? y : z;
  }
};

constexpr Mat3 diagonal_matrix(const Vec3& d) { return {{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}; }
inline constexpr Mat3 identity3 = diagonal_matrix({1, 1, 1});

constexpr Vec3 operator*(const Mat3& m, const Vec3& v) { return v.x * m.x + v.y * m.y + v.z * m.z; }
constexpr Mat3 operator*(const Mat3& a, const Mat3& b) { return {a * b.x, a * b.y, a * b.z}; }
constexpr Mat3 operator*(double s, const Mat3& m) { return {s * m.x, s * m.y, s * m.z}; }
constexpr Mat3 operator+(const Mat3& a, const Mat3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
constexpr Mat3 operator-(const Mat3& a, const Mat3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr Mat3 transpose(const Mat3& m) {
  return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}
/// a bᵀ
constexpr Mat3 outer(const Vec3& a, const Vec3& b) { return {b.x * a, b.y * a, b.z * a}; }
constexpr double trace(const Mat3& m) { return m.x.x + m.y.y + m.z.z; }
constexpr double determinant(const Mat3& m) { return dot(m.x, cross(m.y, m.z)); }
constexpr Mat3 inverse_of(const Mat3& m) {
  return (1 / determinant(m)) * transpose(Mat3{cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)});
}
/// [a], for which [a] v = a × v.
constexpr Mat3 cross_matrix(const Vec3& a) {
  return {{0, a.z, -a.y}, {-a.z, 0, a.x}, {a.y, -a.x, 0}};
}
/// R T Rᵀ: a tensor of a body's own frame, in the world's.
constexpr Mat3 turned_tensor(const Mat3& r, const Mat3& tensor) {
  return r * tensor * transpose(r);
}

/// The axes of a symmetric matrix, as the columns of a rotation that makes it diagonal.
Mat3 principal_axes(Mat3 tensor);

/// A turn by θ about the unit axis u is (cos ½θ, sin ½θ u). Its negative is the same turn.
struct Quaternion {
  double w = 1;
  Vec3 v = {};

  bool operator==(const Quaternion&) const = default;
};

/// First b, and then a.
constexpr Quaternion operator*(const Quaternion& a, const Quaternion& b) {
  return {a.w * b.w - dot(a.v, b.v), a.w * b.v + b.w * a.v + cross(a.v, b.v)};
}
constexpr Quaternion inverse_of(const Quaternion& q) { return {q.w, -q.v}; }

/// The vector p, turned.
constexpr Vec3 operator*(const Quaternion& q, const Vec3& p) {
  const Vec3 twice = 2 * cross(q.v, p);
  return p + q.w * twice + cross(q.v, twice);
}

inline Quaternion normalised(const Quaternion& q) {
  const double size = std::sqrt(square(q.w) + dot(q.v, q.v));
  return {q.w / size, q.v / size};
}

/// R
constexpr Mat3 matrix_of(const Quaternion& q) {
  return {q * world_axes[0], q * world_axes[1], q * world_axes[2]};
}

/// A rotation vector points along its axis, by the right-hand rule, and its length is its angle.
inline Quaternion turn_by(const Vec3& rotation_vector) {
  const double angle = length(rotation_vector);
  if (angle == 0) return {};
  const Vec2 half = direction(angle / 2);
  return {half.x, (half.y / angle) * rotation_vector};
}

/// The shorter of the two that make this turn.
inline Vec3 rotation_vector_of(const Quaternion& q) {
  const double sine = length(q.v);
  if (sine == 0) return {};
  return ((q.w < 0 ? -2 : 2) * elementary::atan2(sine, std::abs(q.w)) / sine) * q.v;
}

/// A velocity in space, or anything else with a linear and an angular part.
struct Twist3 {
  constexpr Twist3() = default;
  constexpr Twist3(const Vec3& its_linear, const Vec3& its_angular)
      : linear(its_linear), angular(its_angular) {}
  constexpr Twist3(const Twist& planar)  // NOLINT(*-explicit-*)
      : linear(planar.linear), angular(0, 0, planar.angular) {}

  Vec3 linear;
  Vec3 angular;

  friend constexpr bool operator==(const Twist3&, const Twist3&) = default;
};

constexpr Twist in_plane(const Twist3& a) { return {in_plane(a.linear), a.angular.z}; }

constexpr Twist3 operator+(const Twist3& a, const Twist3& b) {
  return {a.linear + b.linear, a.angular + b.angular};
}
constexpr Twist3 operator-(const Twist3& a, const Twist3& b) {
  return {a.linear - b.linear, a.angular - b.angular};
}
constexpr Twist3 operator*(double s, const Twist3& a) { return {s * a.linear, s * a.angular}; }
constexpr Twist3& operator+=(Twist3& a, const Twist3& b) { return a = a + b; }
constexpr double dot(const Twist3& a, const Twist3& b) {
  return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}
constexpr Twist3 wrench(const Vec3& axis, const Vec3& arm) { return {axis, cross(arm, axis)}; }

/// How fast it turns.
inline double turning_of(const Twist& twist) { return std::abs(twist.angular); }
inline double turning_of(const Twist3& twist) { return length(twist.angular); }

inline double fastest_point(const Twist3& twist, double radius) {
  return length(twist.linear) + turning_of(twist) * radius;
}

/// One body's block of M⁻¹, in the world's frame.
struct InverseMass3 {
  double linear = 0;
  Mat3 angular = {};
};

constexpr Twist3 operator*(const InverseMass3& m, const Twist3& push) {
  return {m.linear * push.linear, m.angular * push.angular};
}

/// An axis-aligned box; empty until something is included.
struct Bounds3 {
  Vec3 low{infinity, infinity, infinity};
  Vec3 high{-infinity, -infinity, -infinity};

  void include(const Bounds3& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y),
           std::min(low.z, other.low.z)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y),
            std::max(high.z, other.high.z)};
  }
  void include(const Vec3& p) { include(Bounds3{p, p}); }
  /// A box with a NaN in it counts as empty.
  bool empty() const { return !(low.x <= high.x) || !(low.y <= high.y) || !(low.z <= high.z); }
  Vec3 size() const { return high - low; }
  Vec3 centre() const { return 0.5 * (low + high); }
  Vec3 corner(int which) const {
    return {which % 2 == 0 ? low.x : high.x, which / 2 % 2 == 0 ? low.y : high.y,
            which < 4 ? low.z : high.z};
  }
  Bounds3 grown(double margin) const {
    return {low - Vec3{margin, margin, margin}, high + Vec3{margin, margin, margin}};
  }
  bool overlaps(const Bounds3& other) const {
    return int{low.x <= other.high.x} + int{other.low.x <= high.x} + int{low.y <= other.high.y} +
               int{other.low.y <= high.y} + int{low.z <= other.high.z} +
               int{other.low.z <= high.z} ==
           6;
  }
};

constexpr Bounds in_plane(const Bounds3& box) { return {in_plane(box.low), in_plane(box.high)}; }

// For the few templates that are too busy to carry a planar world's zeros about.

struct InPlane {
  using Vector = Vec2;
  using Velocity = Twist;
  using Mobility = InverseMass;
  static constexpr int freedoms = 3;

  static constexpr auto own(const auto& spatial) { return in_plane(spatial); }
};

struct InSpace {
  using Vector = Vec3;
  using Velocity = Twist3;
  using Mobility = InverseMass3;
  static constexpr int freedoms = 6;

  static constexpr auto own(const auto& spatial) { return spatial; }
};

}  // namespace sweeplab
