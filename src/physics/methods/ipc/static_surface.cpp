#include "physics/methods/ipc/static_surface.hpp"

#include "physics/geometry/spatial_hash.hpp"

namespace sweeplab::ipc {
namespace {

/// A convex piece of a static shape, or a ground.
struct Obstacle {
  int body = 0;
  std::vector<HalfPlane> faces;
  std::optional<int> group;
};

std::optional<int> group_of(const World& world, int body) {
  return world.objects[world.bodies[body].object].group;
}

using Interval = std::pair<double, double>;

/// The part of the segment, from 0 to 1, that is within `tolerance` of the obstacle.
Interval part_inside(const Obstacle& obstacle, Vec2 from, Vec2 to, double tolerance) {
  Interval part{0, 1};
  for (const HalfPlane& face : obstacle.faces) {
    const double first = face.height_of(from) - tolerance;
    const double last = face.height_of(to) - tolerance;
    if (first > 0 && last > 0) return {1, 0};
    if (first > 0) part.first = std::max(part.first, first / (first - last));
    if (last > 0) part.second = std::min(part.second, first / (first - last));
  }
  return part;
}

class Obstacles {
 public:
  explicit Obstacles(const State& state) {
    std::vector<Bounds> boxes;
    for (int i = 0; i < count(state.bodies); ++i) {
      const Body& body = state.world->bodies[i];
      if (body.form == Form::ground)
        grounds_.push_back({-1, {state.half_plane_of(i)}, group_of(*state.world, i)});
      if (!body.is_static() || !body.shape) continue;
      for (const ConvexPiece& piece : body.shape->pieces) {
        pieces_.push_back({i, {}, group_of(*state.world, i)});
        boxes.emplace_back();
        for (const Corner& corner : piece) {
          pieces_.back().faces.push_back(
              {state.to_world(i, corner.point), state.frame_of(i) * corner.normal});
          boxes.back().include(pieces_.back().faces.back().point);
        }
      }
    }
    hash_.build(boxes);
  }

  /// Adds the parts of an edge that no other obstacle covers.
  void add_exposed(const Stretch& edge, std::optional<int> group, double tolerance,
                   std::vector<Stretch>& exposed) const {
    const Vec2 out = -2 * tolerance * perp(unit(edge.to - edge.from));
    std::vector<Interval> covered{{1, 1}};
    const auto cover = [&](const Obstacle& obstacle) {
      // What passes through the obstacle must still meet the edge.
      if (obstacle.group && obstacle.group != group) return;
      // Where two tops overlap, only the earlier body's is kept.
      const Vec2 shift = obstacle.body < edge.body ? Vec2{} : out;
      const Interval part = part_inside(obstacle, edge.from + shift, edge.to + shift, tolerance);
      if (obstacle.body != edge.body && part.first < part.second) covered.push_back(part);
    };
    std::ranges::for_each(grounds_, cover);
    hash_.search(bounds_of(std::array{edge.from, edge.to}).grown(3 * tolerance),
                 [&](int piece) { cover(pieces_[piece]); });
    std::ranges::sort(covered);

    const double sliver = 10 * tolerance / length(edge.to - edge.from);
    const auto at = [&](double t) {
      return t <= sliver       ? edge.from
             : t >= 1 - sliver ? edge.to
                               : edge.from + t * (edge.to - edge.from);
    };
    double reached = 0;
    for (const auto& [first, last] : covered) {
      if (first - reached > 2 * sliver || (reached == 0 && first == 1))
        exposed.push_back({at(reached), at(first), edge.body});
      reached = std::max(reached, last);
    }
  }

 private:
  std::vector<Obstacle> grounds_;
  std::vector<Obstacle> pieces_;
  SpatialHash hash_;
};

/// Shapes that are flush to within rounding count as flush.
double tolerance_for(const State& state, int body) {
  return 1e-10 * state.world->bodies[body].radius() + 1e-14 * length(state.bodies[body].position);
}

void link_ends(const State& state, std::vector<Stretch>& stretches) {
  std::vector<Bounds> starts;
  starts.reserve(stretches.size());
  for (const Stretch& stretch : stretches)
    starts.push_back(
        Bounds{stretch.from, stretch.from}.grown(100 * tolerance_for(state, stretch.body)));
  SpatialHash hash;
  hash.build(starts);
  std::vector<bool> taken(stretches.size());
  for (int i = 0; i < count(stretches); ++i) {
    int& next = stretches[i].next;
    hash.search({stretches[i].to, stretches[i].to}, [&](int other) {
      if (group_of(*state.world, stretches[i].body) !=
          group_of(*state.world, stretches[other].body))
        return;
      if (other != i && !taken[other] && (next < 0 || other < next)) next = other;
    });
    if (next >= 0) taken[next] = true;
  }
}

std::vector<Stretch> join_in_line(const World& world, const std::vector<Stretch>& stretches) {
  std::vector<bool> continues(stretches.size());
  for (const Stretch& one : stretches)
    if (one.next >= 0) {
      const Stretch& other = stretches[one.next];
      continues[one.next] = length(unit(one.to - one.from) - unit(other.to - other.from)) < 1e-10 &&
                            world.bodies[one.body].friction == world.bodies[other.body].friction;
    }
  std::vector<Stretch> joined;
  std::vector<int> new_index(stretches.size());
  for (int i = 0; i < count(stretches); ++i) {
    if (continues[i]) continue;
    new_index[i] = count(joined);
    Stretch& whole = joined.emplace_back(stretches[i]);
    // This ends, since no stretch comes next after two others.
    while (whole.next >= 0 && continues[whole.next])
      whole = {whole.from, stretches[whole.next].to, whole.body, stretches[whole.next].next};
  }
  for (Stretch& whole : joined)
    if (whole.next >= 0) whole.next = new_index[whole.next];
  return joined;
}

}  // namespace

std::vector<Stretch> static_surface(const State& state) {
  const Obstacles obstacles(state);
  std::vector<Stretch> stretches;
  for (int i = 0; i < count(state.bodies); ++i) {
    if (!state.world->bodies[i].is_static() || !state.world->bodies[i].shape) continue;
    const Polygon outline = state.outline_of(i);
    for (int k = 0; k < count(outline); ++k)
      obstacles.add_exposed({outline[k], outline[next_around(k, count(outline))], i},
                            group_of(*state.world, i), tolerance_for(state, i), stretches);
  }
  link_ends(state, stretches);
  return join_in_line(*state.world, stretches);
}

}  // namespace sweeplab::ipc
