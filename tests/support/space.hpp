#pragma once

#include <fmt/format.h>

#include "base/random.hpp"
#include "support/support.hpp"

namespace sweeplab {

// For tests of worlds in space.

/// A scene in three dimensions. `objects` is the inside of its list, and `more` any other keys,
/// each after a comma.
inline std::string in_3d(std::string_view objects, std::string_view more = "") {
  return fmt::format(R"({{"dimensions": 3, "objects": [{}]{}}})", objects, more);
}

/// The same, on level ground with μ = 0.5.
inline std::string on_ground(std::string_view objects, std::string_view more = "") {
  return in_3d(fmt::format(R"({{"type": "ground", "friction": 0.5}}, {})", objects), more);
}

inline Numbers xyz(const Vec3& v) { return {v.x, v.y, v.z}; }
inline Numbers six(const Twist3& t) {
  return {t.linear.x, t.linear.y, t.linear.z, t.angular.x, t.angular.y, t.angular.z};
}
inline std::string json_of(const Vec3& v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }

/// To the seven digits that the reference values have.
inline auto is_about(const Vec3& expected, double share = 1e-6) {
  return testing::ResultOf(xyz, near_each(xyz(expected), share * std::max(1.0, length(expected))));
}

/// In degrees a second.
inline Vec3 spin_of(const State& state, int body) {
  return to_degrees(1) * state.velocity_of(body).angular;
}

inline Vec3 any_vector(Random& random, double most = 1) {
  return {random.uniform(-most, most), random.uniform(-most, most), random.uniform(-most, most)};
}

}  // namespace sweeplab
