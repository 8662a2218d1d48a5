#include "physics/world/placed_parts.hpp"

#include <utility>

namespace sweeplab {

void PlacedParts::lay_out(const World& world) {
  std::size_t needed = 0;
  for (const Body& body : world.bodies) {
    needed += 2;
    for (int k = 0; body.shape3 && k < count(body.shape3->parts); ++k) {
      const Part& part = body.shape3->parts[k];
      needed += part.points().size() + (part.hull ? part.hull->faces.size() : 0);
    }
  }
  vectors_.resize(needed);
  std::span<const Vec3> room = vectors_;
  const auto take = [&](std::size_t size) {
    return std::exchange(room, room.subspan(size)).first(size);
  };

  parts_.clear();
  first_part_.assign(1, 0);
  for (const Body& body : world.bodies) {
    if (body.form == Form::ground || body.is_point())
      parts_.push_back({nullptr, take(1), take(body.is_point() ? 0 : 1)});
    for (int k = 0; body.shape3 && k < count(body.shape3->parts); ++k) {
      const Part& part = body.shape3->parts[k];
      double reach = 0;
      for (const Vec3& point : part.points()) reach = std::max(reach, length(point));
      parts_.push_back({part.hull.get(),
                        take(part.points().size()),
                        take(part.hull ? part.hull->faces.size() : 0),
                        part.rounding,
                        {},
                        reach,
                        body.radius()});
    }
    first_part_.push_back(count(parts_));
  }
  part_boxes_.assign(parts_.size(), {});
}

void PlacedParts::place(const State& state, std::span<const double> margins) {
  const bool is_stale =
      !parts_.empty() && parts_[0].points.data() != vectors_.data();  // In a copy.
  if (std::exchange(world_, state.world) != state.world || is_stale) lay_out(*world_);
  boxes_.assign(state.bodies.size(), {});
  auto next = vectors_.begin();
  for (int i = 0; i < count(boxes_); ++i) {
    const Body& body = world_->bodies[i];
    const Vec3 centre = state.position_of(i);
    const Mat3 turn = matrix_of(state.orientation_of(i));
    for (int k = first_part_[i]; k < first_part_[i + 1]; ++k) {
      parts_[k].centre = centre;
      if (body.shape3) {
        const Part& part = body.shape3->parts[k - first_part_[i]];
        for (const Vec3& point : part.points()) *next++ = centre + turn * point;
        for (int face = 0; face < count(parts_[k].normals); ++face)
          *next++ = turn * part.hull->faces[face].normal;
      } else {
        *next++ = centre;
      }
      if (body.form == Form::ground) {
        *next++ = turn.y;
        continue;
      }
      Bounds3 box;
      for (const Vec3& point : parts_[k].points) box.include(point);
      boxes_[i].include(part_boxes_[k] = box.grown(parts_[k].rounding + margins[i]));
    }
  }
}

}  // namespace sweeplab
