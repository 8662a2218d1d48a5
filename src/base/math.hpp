#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <span>
#include <tuple>

#include "base/elementary.hpp"

namespace sweeplab {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double pi = std::numbers::pi;

/// A container's size as an int, the index type throughout. The scene limits keep it in range.
template <class Container>
constexpr int count(const Container& container) {
  return static_cast<int>(std::size(container));
}

constexpr double square(double x) { return x * x; }
constexpr double to_radians(double degrees) { return degrees * (pi / 180); }
constexpr double to_degrees(double radians) { return radians * (180 / pi); }

/// Like std::max, but a NaN wins, so that a failure cannot hide inside a norm.
inline double worst(double a, double b) { return b > a || std::isnan(b) ? b : a; }

inline double max_abs(std::span<const double> values) {
  double largest = 0;
  for (const double value : values) {
    if (std::isnan(value)) return std::abs(value);
    largest = std::max(largest, std::abs(value));
  }
  return largest;
}

struct Vec2 {
  double x = 0;
  double y = 0;
  bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
constexpr Vec2 operator*(double s, Vec2 a) { return {s * a.x, s * a.y}; }
constexpr Vec2 operator/(Vec2 a, double s) { return {a.x / s, a.y / s}; }
constexpr Vec2& operator+=(Vec2& a, Vec2 b) { return a = a + b; }
constexpr Vec2& operator-=(Vec2& a, Vec2 b) { return a = a - b; }
constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn anticlockwise.
constexpr Vec2 perp(Vec2 a) { return {-a.y, a.x}; }
/// A direction in the world as one in pixels, where y points down.
constexpr Vec2 flipped(Vec2 a) { return {a.x, -a.y}; }
inline double length(Vec2 a) { return std::sqrt(dot(a, a)); }
/// The unit vector along `a`; straight up if `a` is zero.
inline Vec2 unit(Vec2 a) {
  const double size = length(a);
  return size > 0 ? a / size : Vec2{0, 1};
}

/// The unit vector at an angle. Multiples of 90° are exact, so that a hanging chain starts with
/// no sideways rounding error to grow.
inline Vec2 direction(double radians) {
  const auto [sine, cosine] = elementary::sine_cosine(radians);
  const Vec2 d{cosine, sine};
  if (std::abs(d.x) < 1e-15) return {0, d.y};
  return std::abs(d.y) < 1e-15 ? Vec2{d.x, 0} : d;
}

/// A 2×2 matrix, stored by columns.
struct Mat2 {
  Vec2 x;
  Vec2 y;
  bool operator==(const Mat2&) const = default;
};

inline constexpr Mat2 identity{{1, 0}, {0, 1}};
constexpr Vec2 operator*(const Mat2& m, Vec2 v) { return v.x * m.x + v.y * m.y; }
constexpr Mat2 operator*(const Mat2& a, const Mat2& b) { return {a * b.x, a * b.y}; }
constexpr Mat2 operator*(double s, const Mat2& m) { return {s * m.x, s * m.y}; }
constexpr Mat2 operator+(const Mat2& a, const Mat2& b) { return {a.x + b.x, a.y + b.y}; }
constexpr Mat2 operator-(const Mat2& a, const Mat2& b) { return {a.x - b.x, a.y - b.y}; }
constexpr Mat2 transpose(const Mat2& m) { return {{m.x.x, m.y.x}, {m.x.y, m.y.y}}; }
/// a bᵀ
constexpr Mat2 outer(Vec2 a, Vec2 b) { return {b.x * a, b.y * a}; }
constexpr double determinant(const Mat2& m) { return cross(m.x, m.y); }
constexpr Mat2 inverse_of(const Mat2& m) {
  return (1 / determinant(m)) * Mat2{{m.y.y, -m.x.y}, {-m.y.x, m.x.x}};
}
/// Of a symmetric matrix.
inline double larger_eigenvalue(const Mat2& m) {
  return (m.x.x + m.y.y) / 2 + length(Vec2{(m.x.x - m.y.y) / 2, m.x.y});
}
constexpr double squared_norm(const Mat2& m) { return dot(m.x, m.x) + dot(m.y, m.y); }
inline Mat2 rotation(double radians) {
  const Vec2 x = direction(radians);
  return {x, perp(x)};
}

/// A planar velocity, or anything else with one linear and one angular part.
struct Twist {
  Vec2 linear;
  double angular = 0;
  bool operator==(const Twist&) const = default;
};

constexpr Twist operator+(const Twist& a, const Twist& b) {
  return {a.linear + b.linear, a.angular + b.angular};
}
constexpr Twist operator-(const Twist& a, const Twist& b) {
  return {a.linear - b.linear, a.angular - b.angular};
}
constexpr Twist operator*(double s, const Twist& a) { return {s * a.linear, s * a.angular}; }
constexpr Twist& operator+=(Twist& a, const Twist& b) { return a = a + b; }
constexpr double dot(const Twist& a, const Twist& b) {
  return dot(a.linear, b.linear) + a.angular * b.angular;
}
/// A unit push along `axis`, applied at `arm` from the centre of mass.
constexpr Twist wrench(Vec2 axis, Vec2 arm) { return {axis, cross(arm, axis)}; }

/// The top speed that this twist could give any point within `radius` of the centre of mass.
inline double fastest_point(const Twist& twist, double radius) {
  return length(twist.linear) + std::abs(twist.angular) * radius;
}

/// One body's block of M⁻¹. Zero for what cannot move or turn.
struct InverseMass {
  double linear = 0;
  double angular = 0;
};

constexpr Twist operator*(const InverseMass& m, const Twist& push) {
  return {m.linear * push.linear, m.angular * push.angular};
}

/// An axis-aligned box; empty until something is included.
struct Bounds {
  Vec2 low{infinity, infinity};
  Vec2 high{-infinity, -infinity};

  void include(Vec2 p) {
    low = {std::min(low.x, p.x), std::min(low.y, p.y)};
    high = {std::max(high.x, p.x), std::max(high.y, p.y)};
  }
  void include(const Bounds& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  /// A box with a NaN in it counts as empty.
  bool empty() const { return !(low.x <= high.x) || !(low.y <= high.y); }
  Vec2 size() const { return high - low; }
  Vec2 centre() const { return 0.5 * (low + high); }
  Bounds grown(double margin) const {
    return {low - Vec2{margin, margin}, high + Vec2{margin, margin}};
  }
  Bounds within(const Bounds& other) const {
    return {{std::max(low.x, other.low.x), std::max(low.y, other.low.y)},
            {std::min(high.x, other.high.x), std::min(high.y, other.high.y)}};
  }
  bool contains(Vec2 p) const { return overlaps({p, p}); }
  bool overlaps(const Bounds& other) const {
    // Counted, since && would make four branches that the processor cannot predict.
    return int{low.x <= other.high.x} + int{other.low.x <= high.x} + int{low.y <= other.high.y} +
               int{other.low.y <= high.y} ==
           4;
  }
};

}  // namespace sweeplab
