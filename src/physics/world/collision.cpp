#include "physics/world/collision.hpp"

#include "physics/world/lines.hpp"

// The broad phase.
namespace sweeplab {
namespace {

double lowest_height(const Bounds& box, const HalfPlane& plane) {
  return plane.height_of(
      {plane.normal.x > 0 ? box.low.x : box.high.x, plane.normal.y > 0 ? box.low.y : box.high.y});
}

void drop_joined_pairs(const World& world, std::vector<std::pair<int, int>>& pairs) {
  std::vector<std::pair<int, int>> joined;
  const auto note = [&](const auto& tie) {
    if (!tie.collide) joined.emplace_back(std::minmax(tie.a, tie.b));
  };
  std::ranges::for_each(world.links, note);
  std::ranges::for_each(world.joints, note);
  std::ranges::sort(joined);
  if (!joined.empty())
    std::erase_if(pairs,
                  [&](const auto& pair) { return std::ranges::binary_search(joined, pair); });
}

}  // namespace

Bounds CollisionDetector::place_body(const State& state, int body, double margin) {
  const Body& info = state.world->bodies[body];
  const Vec2 position = state.bodies[body].position;
  if (info.form == Form::disc || info.is_point()) {
    parts_.push_back({0, 0, Bounds{position, position}.grown(info.radius() + margin)});
    return parts_.back().box;
  }
  if (info.form == Form::ground) {
    parts_.push_back({count(corners_), 1, {}});
    corners_.push_back({position, state.half_plane_of(body).normal});
  }
  Bounds whole;
  if (info.form != Form::polygon) return whole;
  const Mat2 turn = rotation(state.bodies[body].angle);
  for (const ConvexPiece& piece : info.shape->pieces) {
    Bounds box;
    for (const Corner& corner : piece) {
      const Vec2 point = position + turn * corner.point;
      corners_.push_back({point, turn * corner.normal, corner.seam, corner.turn});
      box.include(point);
    }
    parts_.push_back({count(corners_) - count(piece), count(piece), box.grown(margin)});
    whole.include(parts_.back().box);
  }
  return whole;
}

Convex CollisionDetector::part_of(const State& state, int body, int part) const {
  const PlacedPart& placed = parts_[first_part_[body] + part];
  return {std::span(corners_).subspan(placed.first, placed.size), state.bodies[body].position,
          state.world->bodies[body].radius()};
}

void CollisionDetector::find_pairs_of_shapes(const State& state, std::span<const double> margins) {
  pairs_.clear();
  if (state.is_in_space()) {
    in_space_.place(state, margins);
    if (state.world->has_shapes()) grid_.find_pairs(in_space_.boxes(), pairs_);
    return;
  }
  corners_.clear();
  parts_.clear();
  first_part_.assign(1, 0);
  boxes_.clear();
  for (int i = 0; i < count(state.bodies); ++i) {
    boxes_.push_back(place_body(state, i, margins[i]));
    first_part_.push_back(count(parts_));
  }
  for (const SunkPoint& sunk : state.sunk)
    if (const std::optional<int> point = state.world->index_of(sunk.point))
      boxes_[*point] = boxes_[*point].grown(depth_of(state, sunk));

  if (state.world->has_shapes()) {
    hash_.build(boxes_);
    hash_.find_pairs(pairs_);
  }
}

void CollisionDetector::find_pairs(const State& state, std::span<const double> margins) {
  const std::vector<Body>& bodies = state.world->bodies;
  find_pairs_of_shapes(state, margins);
  std::erase_if(pairs_, [&](const auto& pair) {
    const Body& a = bodies[pair.first];
    const Body& b = bodies[pair.second];
    return (a.fixed() && b.fixed()) || (a.is_point() && b.is_point());
  });

  // A ground has no box, so it is tried against every body.
  const int hashed = count(pairs_);
  std::vector<int> movers;
  movers.reserve(bodies.size());
  for (int i = 0; i < count(bodies); ++i)
    if (!bodies[i].fixed()) movers.push_back(i);
  for (int ground = 0; ground < count(bodies); ++ground) {
    if (bodies[ground].form != Form::ground) continue;
    const HalfPlane plane = state.half_plane_of(ground);
    for (const int i : movers)
      if (state.is_in_space() ? in_space_.reaches(in_space_.boxes()[i], ground)
                              : lowest_height(boxes_[i], plane) <= 0)
        pairs_.emplace_back(std::min(ground, i), std::max(ground, i));
    limit_pairs(pairs_.size());
  }
  std::sort(pairs_.begin() + hashed, pairs_.end());
  std::ranges::inplace_merge(pairs_, pairs_.begin() + hashed);

  drop_joined_pairs(*state.world, pairs_);

  if (state.world->has_groups())
    std::erase_if(pairs_, [&](const auto& pair) {
      return state.world->share_group(pair.first, pair.second);
    });

  surfaces_.find(state);
  surfaces_near_.clear();
  for (const auto& [a, b] : pairs_) {
    if (surfaces_.of(*state.world, a) != Surfaces::none) surfaces_near_.emplace_back(b, a);
    if (surfaces_.of(*state.world, b) != Surfaces::none) surfaces_near_.emplace_back(a, b);
  }
  std::ranges::sort(surfaces_near_);
}

void CollisionDetector::keep_pairs_of(const std::vector<bool>& marked) {
  std::erase_if(pairs_,
                [&](const auto& pair) { return !marked[pair.first] && !marked[pair.second]; });
}

}  // namespace sweeplab
