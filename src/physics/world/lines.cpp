#include "physics/world/lines.hpp"

#include <algorithm>
#include <optional>

#include "physics/geometry/line.hpp"
#include "physics/geometry/spatial_hash.hpp"
#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

/// A point and a line, in the line's frame.
struct PointAtLine {
  PointAtLine(const State& state, int its_point, int its_line)
      : point(its_point),
        shape(*state.world->bodies[its_line].shape),
        origin(state.bodies[its_line].position),
        frame(state.frame_of(its_line)),
        at(local(state.bodies[point].position)) {}

  Vec2 local(Vec2 position) const { return transpose(frame) * (position - origin); }
  /// Of the strip that stands for the line.
  double half_width() const { return length(shape.outline[0] - shape.line[0]); }

  int point;
  const Shape& shape;
  Vec2 origin;
  Mat2 frame;
  Vec2 at;
};

/// Nothing if either has been removed.
std::optional<PointAtLine> pair_of(const State& state, const SunkPoint& sunk) {
  const std::optional<int> point = state.world->index_of(sunk.point);
  const std::optional<int> line = state.world->index_of(sunk.line);
  if (!point || !line) return std::nullopt;
  return PointAtLine(state, *point, *line);
}

std::pair<int, int> ids_of(const SunkPoint& sunk) { return {sunk.point, sunk.line}; }

/// Lists each point for which `sinks(pair, segment)` gives a side, unless it is listed already.
void add_sunk(std::span<const BodyState> start, State& now, const auto& sinks) {
  const std::vector<Body>& bodies = now.world->bodies;
  std::vector<int> lines;
  std::vector<Bounds> boxes;
  for (int i = 0; i < count(bodies); ++i) {
    if (!bodies[i].is_static() || !bodies[i].shape || !bodies[i].shape->is_line()) continue;
    lines.push_back(i);
    boxes.push_back(
        Bounds{now.bodies[i].position, now.bodies[i].position}.grown(bodies[i].radius()));
  }
  if (lines.empty()) return;
  SpatialHash hash;
  hash.build(boxes);

  std::vector<SunkPoint> found;
  for (int point = 0; point < count(bodies); ++point) {
    if (!bodies[point].is_point() || bodies[point].fixed()) continue;
    const Bounds path = bounds_of(std::array{start[point].position, now.bodies[point].position});
    hash.search(path, [&](int k) {
      if (find_sunk(now, point, lines[k]) != nullptr) return;
      const PointAtLine pair(now, point, lines[k]);
      for (int segment = 0; segment + 1 < count(pair.shape.line); ++segment)
        if (const std::optional<double> side = sinks(pair, segment))
          return found.push_back({bodies[point].id, bodies[lines[k]].id, segment, *side});
    });
  }
  now.sunk.insert(now.sunk.end(), found.begin(), found.end());
  std::ranges::sort(now.sunk, {}, ids_of);
}

/// From the line towards the side on which the point belongs.
Vec2 way_back(const PlaceOnLine& place, double side) {
  const bool is_at_vertex = place.nearest.t == 0 || place.nearest.t == 1;
  return is_at_vertex && side * place.height() < 0 ? -unit(place.nearest.offset)
                                                   : side * place.left;
}

}  // namespace

void lay_points_on_lines(State& state) {
  add_sunk(state.bodies, state, [](const PointAtLine& pair, int i) -> std::optional<double> {
    const Polygon& line = pair.shape.line;
    if (nearest_on_edge(pair.at, line[i], line[i + 1]).distance() >= pair.half_width())
      return std::nullopt;
    return (pair.frame * left_of_segment(line, i)).y >= 0 ? 1 : -1;
  });
}

void follow_points_through_lines(std::span<const BodyState> start, State& now) {
  add_sunk(start, now, [&](const PointAtLine& pair, int i) -> std::optional<double> {
    const Vec2 a = pair.shape.line[i];
    const Vec2 b = pair.shape.line[i + 1];
    const Vec2 from = pair.local(start[pair.point].position);
    const double before = cross(b - a, from - a);
    const double after = cross(b - a, pair.at - a);
    if (before == 0 || before * after > 0) return std::nullopt;
    const double t =
        dot(from + before / (before - after) * (pair.at - from) - a, b - a) / dot(b - a, b - a);
    if (t < -tolerances::exact || t > 1 + tolerances::exact) return std::nullopt;
    return std::copysign(1.0, before);
  });

  std::vector<SunkPoint> still;
  for (SunkPoint sunk : now.sunk) {
    const std::optional<PointAtLine> pair = pair_of(now, sunk);
    if (!pair) continue;
    const PlaceOnLine place = place_on_line(pair->shape.line, sunk.segment, pair->at);
    sunk.segment = place.segment;
    if (!place.is_past_end && sunk.side * place.height() < pair->half_width() / 2)
      still.push_back(sunk);
  }
  now.sunk = std::move(still);
}

void lift_sunk_points(State& state) {
  for (const SunkPoint& sunk : std::exchange(state.sunk, {}))
    if (const std::optional<PointAtLine> pair = pair_of(state, sunk)) {
      const PlaceOnLine place = place_on_line(pair->shape.line, sunk.segment, pair->at);
      const double clear = 2 * pair->half_width() +
                           tolerances::indistinct * state.world->bodies[pair->point].spacing;
      state.bodies[pair->point].position +=
          pair->frame * (clear * sunk.side * place.left - place.nearest.offset);
    }
}

const SunkPoint* find_sunk(const State& state, int point, int line) {
  const std::pair ids(state.world->bodies[point].id, state.world->bodies[line].id);
  const auto found = std::ranges::lower_bound(state.sunk, ids, {}, ids_of);
  return found != state.sunk.end() && ids_of(*found) == ids ? &*found : nullptr;
}

double depth_of(const State& state, const SunkPoint& sunk) {
  const std::optional<PointAtLine> pair = pair_of(state, sunk);
  return pair ? place_on_line(pair->shape.line, sunk.segment, pair->at).nearest.distance() : 0;
}

std::vector<SegmentManifold> collide_sunk(const State& state, const SunkPoint& sunk,
                                          double margin) {
  std::vector<SegmentManifold> found;
  const std::optional<PointAtLine> pair = pair_of(state, sunk);
  if (!pair) return found;
  const Polygon& line = pair->shape.line;
  const PlaceOnLine place = place_on_line(line, sunk.segment, pair->at);
  for (int i = std::max(0, place.segment - 1); i <= std::min(count(line) - 2, place.segment + 1);
       ++i) {
    const bool is_own = i == place.segment;
    const Vec2 normal = is_own ? way_back(place, sunk.side) : sunk.side * left_of_segment(line, i);
    const double height = is_own ? sunk.side * place.height() : dot(normal, pair->at - line[i]);
    const double gap = height - pair->half_width();
    const bool is_wall = sunk.side * dot(left_of_segment(line, place.segment),
                                         (i - place.segment) * (line[i + 1] - line[i])) >
                         0;
    if (is_own || (is_wall && gap <= margin))
      found.push_back(
          {i, {pair->frame * normal, {{{state.bodies[pair->point].position, gap}}}, 1, 1}});
  }
  return found;
}

}  // namespace sweeplab
