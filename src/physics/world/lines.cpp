#include "physics/world/lines.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>

#include "physics/geometry/line.hpp"
#include "physics/geometry/spatial_hash.hpp"
#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

/// A point and a line, in the line's frame.
struct PointAtLine {
  PointAtLine(const State& state, int its_point, int its_line)
      : point(its_point),
        line(its_line),
        shape(*state.world->bodies[its_line].shape),
        origin(state.bodies[its_line].position),
        frame(state.frame_of(its_line)),
        at(local(state.bodies[point].position)),
        spacing(state.world->bodies[point].spacing) {}

  Vec2 local(Vec2 position) const { return transpose(frame) * (position - origin); }
  /// Of the strip that stands for the line.
  double half_width() const { return length(shape.outline[0] - shape.line[0]); }

  int point;
  int line;
  const Shape& shape;
  Vec2 origin;
  Mat2 frame;
  Vec2 at;
  double spacing;
};

/// Where a sunk point is on its line. It still counts as beside the line a little way past an end,
/// or it would be drawn round the end of a wall that stands on a floor.
PlaceOnLine place_of(const SunkPoint& sunk, const PointAtLine& pair) {
  constexpr double lip = 2 * tolerances::skin;
  constexpr double slant = 3;  // The floor may slope away from the wall.
  const Polygon& line = pair.shape.line;
  PlaceOnLine place = place_on_line(line, sunk.segment, pair.at);
  const double height = dot(place.nearest.offset, place.left);
  const double past_end = std::abs(cross(place.nearest.offset, place.left));
  if (place.is_past_end && length(line.front() - line.back()) > lip * pair.spacing &&
      past_end <= lip * pair.spacing - slant * sunk.side * height)
    place = {place.segment, {0.5, height * place.left}, false, place.left};
  return place;
}

/// Nothing if either has been removed.
std::optional<PointAtLine> pair_of(const State& state, const SunkPoint& sunk) {
  const std::optional<int> point = state.world->index_of(sunk.point);
  const std::optional<int> line = state.world->index_of(sunk.line);
  if (!point || !line) return std::nullopt;
  return PointAtLine(state, *point, *line);
}

std::pair<int, int> ids_of(const SunkPoint& sunk) { return {sunk.point, sunk.line}; }

/// The static polylines, by their places.
struct Lines {
  explicit Lines(const State& state) {
    const std::vector<Body>& all = state.world->bodies;
    std::vector<Bounds> boxes;
    for (int i = 0; i < count(all); ++i) {
      if (!all[i].is_static() || !all[i].shape || !all[i].shape->is_line()) continue;
      bodies.push_back(i);
      boxes.push_back(
          Bounds{state.bodies[i].position, state.bodies[i].position}.grown(all[i].radius()));
    }
    if (!bodies.empty()) hash.build(boxes);
  }

  std::vector<int> bodies;
  SpatialHash hash;
};

struct Crossing {
  double when = 0;  ///< As a share of the step.
  double side = 0;  ///< From which the point came.
};

/// Lists each point for which `sinks(pair, segment)` gives a crossing, unless it is listed already.
/// Only the first counts: a point that cuts a corner goes in by one segment and out by the next.
void add_sunk(const Lines& lines, std::span<const BodyState> start, State& now, const auto& sinks) {
  if (lines.bodies.empty()) return;
  const std::vector<Body>& bodies = now.world->bodies;
  std::vector<SunkPoint> found;
  for (int point = 0; point < count(bodies); ++point) {
    if (!bodies[point].is_point() || bodies[point].fixed()) continue;
    const Bounds path = bounds_of(std::array{start[point].position, now.bodies[point].position})
                            .grown(bodies[point].spacing);
    lines.hash.search(path, [&](int k) {
      if (find_sunk(now, point, lines.bodies[k]) != nullptr) return;
      const PointAtLine pair(now, point, lines.bodies[k]);
      SunkPoint sunk{bodies[point].id, bodies[lines.bodies[k]].id, 0, 0};
      double first = std::numeric_limits<double>::infinity();
      for (int segment = 0; segment + 1 < count(pair.shape.line); ++segment)
        if (const std::optional<Crossing> one = sinks(pair, segment); one && one->when < first)
          std::tie(first, sunk.segment, sunk.side) = std::tuple(one->when, segment, one->side);
      if (std::isfinite(first)) found.push_back(sunk);
    });
  }
  now.sunk.insert(now.sunk.end(), found.begin(), found.end());
  std::ranges::sort(now.sunk, {}, ids_of);
}

struct Overlap {
  int point = 0;
  int scenery = 0;
  double depth = 0;
};

/// Where points are now in fixed bodies, in the order of the points.
std::vector<Overlap> overlaps_with_scenery(std::span<const BodyState> start,
                                           std::span<const Contact> contacts, const State& now) {
  const std::vector<Body>& bodies = now.world->bodies;
  std::vector<Overlap> overlaps;
  for (const Contact& contact : contacts) {
    const auto [point, other] = bodies[contact.a].is_point() ? std::pair(contact.a, contact.b)
                                                             : std::pair(contact.b, contact.a);
    if (!bodies[point].is_point() || !bodies[other].fixed()) continue;
    const double opened = dot(contact.normal, now.bodies[point].position - start[point].position);
    const double gap = std::min(contact.gap, contact.gap + (point == contact.b ? opened : -opened));
    if (gap < 0) overlaps.push_back({point, other, -gap});
  }
  std::ranges::stable_sort(overlaps, {}, &Overlap::point);
  return overlaps;
}

/// For a point that has gone past an end of its line: the same point as sunk in each line that goes
/// on from there. Its own line does, if that is closed.
std::vector<SunkPoint> beyond_the_end(const Lines& lines, const State& state, const SunkPoint& sunk,
                                      const PointAtLine& pair, const PlaceOnLine& place) {
  const bool is_last = place.nearest.t == 1;
  const Vec2 end =
      pair.origin + pair.frame * (is_last ? pair.shape.line.back() : pair.shape.line.front());
  const Vec2 up = pair.frame * (sunk.side * place.left);
  const Vec2 back = pair.frame * ((is_last ? 1 : -1) * perp(place.left));
  // A gap is no way through if the point has sunk by more than its width.
  const double reach = std::abs(dot(place.nearest.offset, place.left)) + 4 * pair.half_width();

  std::vector<SunkPoint> found;
  lines.hash.search(Bounds{end, end}.grown(reach), [&](int k) {
    const int id = state.world->bodies[lines.bodies[k]].id;
    const PointAtLine next(state, pair.point, lines.bodies[k]);
    const Polygon& line = next.shape.line;
    const Vec2 joint = next.local(end);
    for (int i = 0; i + 1 < count(line); ++i) {
      if ((id == sunk.line && i == place.segment) ||
          nearest_on_edge(joint, line[i], line[i + 1]).distance() > reach)
        continue;
      const bool at_first = i == 0 && length(joint - line.front()) <= reach;
      const bool at_last = i + 2 == count(line) && length(joint - line.back()) <= reach;
      // End to end, the two make one line. Otherwise this one is a wall or a floor for the other.
      const double side = at_first || at_last
                              ? (at_first == is_last ? sunk.side : -sunk.side)
                              : std::copysign(1.0, dot(next.frame * left_of_segment(line, i),
                                                       back + tolerances::skin * up));
      return found.push_back({sunk.point, id, i, side});
    }
  });
  return found;
}

/// From the line towards the side on which the point belongs.
Vec2 way_back(const PlaceOnLine& place, double side) {
  const bool is_at_vertex = place.nearest.t == 0 || place.nearest.t == 1;
  return is_at_vertex && side * place.height() < 0 ? -unit(place.nearest.offset)
                                                   : side * place.left;
}

}  // namespace

void lay_points_on_lines(State& state) {
  add_sunk(Lines(state), state.bodies, state,
           [](const PointAtLine& pair, int i) -> std::optional<Crossing> {
             const Polygon& line = pair.shape.line;
             if (nearest_on_edge(pair.at, line[i], line[i + 1]).distance() >= pair.half_width())
               return std::nullopt;
             return Crossing{0, (pair.frame * left_of_segment(line, i)).y >= 0 ? 1.0 : -1.0};
           });
}

void follow_points_through_lines(std::span<const BodyState> start,
                                 std::span<const Contact> contacts, State& now) {
  const Lines lines(now);
  if (lines.bodies.empty()) return now.sunk.clear();

  // A point that has sunk into a floor must not slip under a line that stands on that floor. So for
  // such a point, each line goes on a little past its ends.
  const std::vector<Overlap> overlaps = overlaps_with_scenery(start, contacts, now);
  const auto overhang = [&](const PointAtLine& pair) {
    double deepest = 0;
    for (const Overlap& one : std::ranges::equal_range(overlaps, pair.point, {}, &Overlap::point))
      if (one.scenery != pair.line) deepest = std::max(deepest, one.depth);
    return 4 * deepest;
  };

  add_sunk(lines, start, now, [&](const PointAtLine& pair, int i) -> std::optional<Crossing> {
    const Vec2 a = pair.shape.line[i];
    const Vec2 b = pair.shape.line[i + 1];
    const Vec2 from = pair.local(start[pair.point].position);
    const double before = cross(b - a, from - a);
    const double after = cross(b - a, pair.at - a);
    if (before == 0 || before * after > 0) return std::nullopt;
    const double when = before / (before - after);
    const double t = dot(from + when * (pair.at - from) - a, b - a) / dot(b - a, b - a);
    const double extra = (overhang(pair) + pair.half_width()) / length(b - a);
    if (t < -(i == 0 ? extra : tolerances::exact) ||
        t > 1 + (i + 2 == count(pair.shape.line) ? extra : tolerances::exact))
      return std::nullopt;
    return Crossing{when, std::copysign(1.0, before)};
  });

  std::vector<SunkPoint> still;
  const auto keep_if_sunk = [&](SunkPoint sunk, const PointAtLine& pair) {
    const PlaceOnLine place = place_of(sunk, pair);
    sunk.segment = place.segment;
    if (sunk.side * place.height() < pair.half_width() / 2) still.push_back(sunk);
  };
  for (const SunkPoint& sunk : now.sunk) {
    const std::optional<PointAtLine> pair = pair_of(now, sunk);
    if (!pair) continue;
    const PlaceOnLine place = place_on_line(pair->shape.line, sunk.segment, pair->at);
    bool is_held = !place_of(sunk, *pair).is_past_end;
    for (const SunkPoint& next : place.is_past_end ? beyond_the_end(lines, now, sunk, *pair, place)
                                                   : std::vector<SunkPoint>())
      if (const std::optional<PointAtLine> other = pair_of(now, next)) {
        keep_if_sunk(next, *other);
        is_held = is_held || place_on_line(other->shape.line, next.segment, other->at)
                                 .is_past_end;  // It is under the corner of a V.
      }
    if (is_held) keep_if_sunk(sunk, *pair);
  }
  std::ranges::stable_sort(still, {}, ids_of);
  still.erase(std::ranges::unique(still, {}, ids_of).begin(), still.end());
  now.sunk = std::move(still);
}

void lift_sunk_points(State& state) {
  for (const SunkPoint& sunk : std::exchange(state.sunk, {}))
    if (const std::optional<PointAtLine> pair = pair_of(state, sunk)) {
      const PlaceOnLine place = place_on_line(pair->shape.line, sunk.segment, pair->at);
      const double clear = 2 * pair->half_width() + tolerances::indistinct * pair->spacing;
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
  const PlaceOnLine place = place_of(sunk, *pair);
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
