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
  if (pairs.empty() || !world.has_ties()) return;
  std::vector<std::pair<int, int>> ties;
  const auto note = [&](const auto& tie) {
    if (!tie.collide) ties.emplace_back(std::minmax(tie.a, tie.b));
  };
  std::ranges::for_each(world.links, note);
  std::ranges::for_each(world.joints, note);
  std::vector<std::pair<int, int>> joined;
  sort_pairs(ties, count(world.bodies), joined);
  std::vector<std::pair<int, int>> kept;
  std::ranges::set_difference(pairs, joined, std::back_inserter(kept));
  pairs.swap(kept);
}

}  // namespace

void CollisionDetector::place_body(const State& state, int body) {
  const Body& info = state.world->bodies[body];
  const Vec2 position = state.bodies[body].position;
  if (info.form == Form::disc || info.is_point())
    parts_.push_back({0, 0, Bounds{position, position}.grown(info.radius())});
  if (info.form == Form::ground) {
    parts_.push_back({count(corners_), 1, {}});
    corners_.push_back({position, state.half_plane_of(body).normal});
  }
  if (info.form != Form::polygon) return;
  const Mat2 turn = rotation(state.bodies[body].angle);
  for (const ConvexPiece& piece : info.shape->pieces) {
    Bounds box;
    for (const Corner& corner : piece) {
      const Vec2 point = position + turn * corner.point;
      corners_.emplace_back() = {point, turn * corner.normal, corner.seam, corner.turn};
      box.include(point);
    }
    parts_.emplace_back() = {count(corners_) - count(piece), count(piece), box};
  }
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
  boxes_.resize(state.bodies.size());
  for (int i = 0; i < count(boxes_); ++i) {
    Bounds whole;
    for (PlacedPart& part : std::span(parts_).subspan(first_part_[i], parts_in(i))) {
      part.box = part.tight.grown(margins[i]);
      whole.include(part.box);
    }
    boxes_[i] = whole;
  }
  for (const SunkPoint& sunk : state.sunk)
    if (const std::optional<int> point = state.world->index_of(sunk.point))
      boxes_[*point] = boxes_[*point].grown(depth_of(state, sunk));

  if (state.world->has_shapes()) find_overlaps(boxes_, pairs_);
}

void CollisionDetector::find_overlaps(std::span<const Bounds> boxes,
                                      std::vector<std::pair<int, int>>& pairs) {
  hash_.build(boxes);
  hash_.find_pairs(pairs);
}

void CollisionDetector::find_pairs(const State& state, std::span<const double> margins) {
  corners_.clear();
  parts_.clear();
  first_part_.assign(1, 0);
  for (int i = 0; i < count(state.bodies) && !state.is_in_space(); ++i) {
    place_body(state, i);
    first_part_.push_back(count(parts_));
  }
  surfaces_.find(state);
  pair_up(state, margins);
}

void CollisionDetector::find_pairs_of(const std::vector<bool>& marked, const State& state,
                                      std::span<const double> margins) {
  pair_up(state, margins);
  std::erase_if(pairs_,
                [&](const auto& pair) { return !marked[pair.first] && !marked[pair.second]; });
}

void CollisionDetector::pair_up(const State& state, std::span<const double> margins) {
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

  surfaces_near_.clear();
  for (const auto& [a, b] : pairs_) {
    if (surfaces_.of(*state.world, a) != Surfaces::none) surfaces_near_.emplace_back(b, a);
    if (surfaces_.of(*state.world, b) != Surfaces::none) surfaces_near_.emplace_back(a, b);
  }
  std::ranges::sort(surfaces_near_);
}

}  // namespace sweeplab
