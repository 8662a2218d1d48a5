#pragma once

#include "base/random.hpp"
#include "base/text.hpp"
#include "physics/trees/tree_operators.hpp"
#include "support/support.hpp"

namespace sweeplab {

/// A scene of these objects, in joint coordinates and with an exact solver.
inline std::string in_joints(const std::string& objects, const std::string& more = "") {
  return fmt::format(
      R"({{"objects": [{}], "solver": {{"method": "direct", "coordinates": "joints"}}{}}})",
      objects, more);
}

/// A bar of 1 × 0.1 m and 1 kg. It starts at a point that has this velocity, and points along
/// `angle`.
inline std::string bar(const std::string& name, Vec2 from, double angle = 0, Vec2 velocity = {},
                       double spin = 0) {
  const Vec2 arm = 0.5 * Vec2{std::cos(angle), std::sin(angle)};
  const Vec2 centre = from + arm;
  const Vec2 v = velocity + spin * perp(arm);
  return fmt::format(
      R"({{"type": "box", "name": "{}", "size": [1, 0.1], "position": [{}, {}], "angle": {}, "velocity": [{}, {}], "spin": {}}})",
      name, centre.x, centre.y, to_degrees(angle), v.x, v.y, to_degrees(spin));
}

/// With no `a`, it is to the world. `more` starts with a comma.
inline std::string hinge(const std::string& a, const std::string& b, Vec2 at,
                         const std::string& more = "") {
  return fmt::format(R"({{"type": "hinge", {}"b": "{}", "at": [{}, {}]{}}})",
                     a.empty() ? "" : fmt::format(R"("a": "{}", )", a), b, at.x, at.y, more);
}

inline std::string listed(const std::vector<std::string>& objects) { return joined(objects, ", "); }

/// The first tree's q, from the start.
inline Numbers q_after(const Lane& lane, int frames) {
  return travelled_since(lane.start, state_at(lane, frames))[0];
}

/// Boxes in a random tree of every kind of tie, from either end, on a fixed or a floating base.
/// They pass through each other, and their starting velocities break the joints.
inline std::string random_tree(std::uint64_t seed) {
  Random random(seed);
  const auto point = [&](double reach, Vec2 about = {}) {
    const double x = about.x + random.uniform(-reach, reach);
    return Vec2{x, about.y + random.uniform(-reach, reach)};
  };
  const auto json = [](Vec2 p) { return fmt::format("[{}, {}]", p.x, p.y); };
  std::vector<std::string> objects;
  std::vector<Vec2> centres;
  const int bodies = 2 + static_cast<int>(seed % 5);
  for (int i = 0; i < bodies; ++i) {
    const int parent = static_cast<int>(random.uniform(0, i));
    const Vec2 near = i == 0 ? Vec2{} : centres[parent];
    centres.push_back(near + direction(random.uniform(-pi, pi)));
    const double mass = random.uniform(0.5, 3);
    const double angle = random.uniform(-180, 180);
    objects.push_back(fmt::format(
        R"({{"type": "box", "name": "{}", "group": "all", "size": [0.8, 0.5], "position": {}, "mass": {}, "angle": {}, "velocity": {}}})",
        i, json(centres[i]), mass, angle, json(point(0.5))));
    if (i == 0 && seed % 3 == 0) continue;

    const bool is_reversed = i > 0 && random.uniform(0, 1) < 0.5;
    const std::string ends = i == 0
                                 ? R"("b": "0")"
                                 : fmt::format(R"("a": "{}", "b": "{}")", is_reversed ? i : parent,
                                               is_reversed ? parent : i);
    const std::string at = json(point(0.2, (near + centres[i]) / 2));
    const double kind = random.uniform(0, 5);
    if (kind < 1 && i > 0) {
      const std::string on_a = json(point(0.2));
      objects.push_back(fmt::format(R"({{"type": "link", {}, "anchor_a": {}, "anchor_b": {}}})",
                                    ends, on_a, json(point(0.2))));
    } else if (kind < 2) {
      objects.push_back(fmt::format(R"({{"type": "prismatic", {}, "at": {}, "axis": {}}})", ends,
                                    at, json(point(1))));
    } else {
      objects.push_back(fmt::format(R"({{"type": "{}", {}, "at": {}}})",
                                    kind < 2.7 ? "weld" : "hinge", ends, at));
    }
  }
  objects.push_back(fmt::format(
      R"({{"type": "chain", "name": "tail", "group": "all", "links": 2, "link_length": 0.7, "hook": [5, 5], "angle": {}}})",
      random.uniform(-90, 0)));
  return in_joints(listed(objects));
}

}  // namespace sweeplab
