#pragma once

#include <span>
#include <vector>

#include "physics/geometry/space/convex3.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// The convex parts of every body in space, in the world's coordinates. A particle is a sphere of
/// no size.
class PlacedParts {
 public:
  /// Each box is grown by its body's margin.
  void place(const State& state, std::span<const double> margins);

  int parts_in(int body) const { return first_part_[body + 1] - first_part_[body]; }
  const Convex3& part_of(int body, int part) const { return parts_[first_part_[body] + part]; }
  const Bounds3& box_of(int body, int part) const { return part_boxes_[first_part_[body] + part]; }
  /// Each body's. Those of grounds and hooks are empty.
  const std::vector<Bounds3>& boxes() const { return boxes_; }

  /// Whether a box reaches down to a ground.
  bool reaches(const Bounds3& box, int ground) const {
    const Convex3& plane = part_of(ground, 0);
    const Vec3& up = plane.normals[0];
    return plane.height_of({up.x > 0 ? box.low.x : box.high.x, up.y > 0 ? box.low.y : box.high.y,
                            up.z > 0 ? box.low.z : box.high.z},
                           0) <= 0;
  }

 private:
  /// Makes room for what depends on the world alone.
  void lay_out(const World& world);

  std::shared_ptr<const World> world_;
  std::vector<Vec3> vectors_;  // Each part's points, and then its normals.
  std::vector<Convex3> parts_;
  std::vector<Bounds3> part_boxes_;
  std::vector<int> first_part_;
  std::vector<Bounds3> boxes_;
};

}  // namespace sweeplab
