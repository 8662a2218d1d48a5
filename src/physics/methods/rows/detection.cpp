#include "physics/methods/rows/detection.hpp"

#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {

Polygon PairRecord::Side::core() const {
  if (is_round()) return {centre};
  Polygon points;
  for (const Corner& corner : corners) points.push_back(corner.point);
  return points;
}

Detection::Detection(State state, const Setup& setup) : state_(std::move(state)) {
  const RowSolver* solver = row_solver_of(*setup.method);
  finder_.use_twin(false);
  finder_.foresee(state_, setup.settings,
                  solver != nullptr ? solver->across_gap : AcrossGap::nothing, contacts_);
}

bool Detection::can_pair(int a, int b) const {
  const std::vector<Body>& bodies = state_.world->bodies;
  if (a == b || std::min(a, b) < 0 || std::max(a, b) >= count(bodies)) return false;
  const auto takes_part = [&](int body) {
    return bodies[body].form == Form::ground || is_usable(boxes()[body]);
  };
  const auto both = [&](const auto& is) { return is(bodies[a]) && is(bodies[b]); };
  return takes_part(a) && takes_part(b) &&
         !both([](const Body& body) { return body.is_point(); }) &&
         !both([](const Body& body) { return body.form == Form::ground; });
}

double Detection::distance_to(int body, Vec2 point) const {
  double least = infinity;
  for (int part = 0; part < finder_.detector().parts_in(body); ++part) {
    const PairRecord::Side side = side_of(body, part);
    least =
        std::min(least, side.is_ground() ? state_.half_plane_of(body).height_of(point)
                                         : GjkRecord(side.core(), {&point, 1}).gap - side.radius);
  }
  return least;
}

std::optional<std::pair<int, int>> Detection::pair_at(Vec2 point) const {
  std::vector<std::pair<double, int>> nearest;
  for (int body = 0; body < count(state_.bodies); ++body)
    if (const double distance = distance_to(body, point); std::isfinite(distance))
      nearest.emplace_back(distance, body);
  std::ranges::sort(nearest);
  for (const auto& [distance, body] : nearest)
    if (can_pair(nearest[0].second, body)) return std::minmax(nearest[0].second, body);
  return std::nullopt;
}

std::optional<std::pair<int, int>> Detection::pair_or_usual(
    std::optional<std::pair<int, int>> wanted) const {
  if (wanted) {
    const int a = state_.world->index_of(wanted->first).value_or(-1);
    const int b = state_.world->index_of(wanted->second).value_or(-1);
    if (can_pair(a, b)) return std::pair(a, b);
  }
  const std::vector<Body>& bodies = state_.world->bodies;
  const auto are_shapes = [&](int a, int b) { return bodies[a].shape && bodies[b].shape; };
  for (const Contact& contact : contacts_)
    if (are_shapes(contact.a, contact.b)) return std::pair(contact.a, contact.b);
  for (const auto& [a, b] : pairs())
    if (are_shapes(a, b)) return std::pair(a, b);
  const auto last = std::ranges::find_if(
      bodies | std::views::reverse, [](const Body& body) { return body.shape || body.is_point(); });
  if (last.base() == bodies.begin()) return std::nullopt;
  return pair_at(state_.bodies[last.base() - bodies.begin() - 1].position);
}

PairRecord::Side Detection::side_of(int body, int part) const {
  const Convex convex = finder_.detector().part_of(state_, body, part);
  PairRecord::Side side{body,
                        {convex.corners.begin(), convex.corners.end()},
                        convex.centre,
                        convex.is_round() ? convex.radius : 0,
                        finder_.detector().parts_in(body) > 1};
  const Body& info = state_.world->bodies[body];
  if (info.form != Form::polygon) return side;
  const Polygon& outline = info.shape->outline;
  for (const Corner& corner : info.shape->pieces[part])
    side.face_numbers.push_back(static_cast<int>(
        std::ranges::min_element(outline, {}, [&](Vec2 p) { return length(p - corner.point); }) -
        outline.begin()));
  return side;
}

PairRecord Detection::record_pair(int a, int b) const {
  const CollisionDetector& detector = finder_.detector();
  const auto [first, second] = CollisionDetector::in_order(state_, a, b);
  PairRecord record{};
  record.margin = finder_.margins()[a] + finder_.margins()[b];
  record.passed_broad_phase =
      std::ranges::binary_search(pairs(), std::pair(std::min(a, b), std::max(a, b)));
  std::ranges::copy_if(contacts_, std::back_inserter(record.contacts), [&](const Contact& contact) {
    return contact.a == std::min(a, b) && contact.b == std::max(a, b);
  });

  // The engine tries every pair of pieces that are close. Only one pair is stepped, and it is found
  // by going from each body to the other's nearest piece in turn.
  const auto piece_nearest = [&](int body, const PairRecord::Side& other) {
    return std::ranges::min(std::views::iota(0, detector.parts_in(body)), {}, [&](int part) {
      const PairRecord::Side own = side_of(body, part);
      if (own.is_ground()) return 0.0;
      if (!other.is_ground()) return GjkRecord(own.core(), other.core()).gap;
      const auto height = [&](Vec2 p) { return dot(other.corners[0].normal, p); };
      return height(std::ranges::min(own.core(), {}, height));
    });
  };
  int of_first = piece_nearest(first, {.centre = state_.bodies[second].position});
  const int of_second = piece_nearest(second, side_of(first, of_first));
  of_first = piece_nearest(first, side_of(second, of_second));
  record.first = side_of(first, of_first);
  record.second = side_of(second, of_second);
  if (record.first.is_ground()) return record;

  record.manifold =
      collide(detector.part_of(state_, first, of_first),
              detector.part_of(state_, second, of_second), record.margin, &record.notes);
  record.gjk.emplace(record.first.core(), record.second.core());
  return record;
}

std::vector<Bounds> tiled(std::span<const Bounds> boxes, int wanted) {
  std::vector<Bounds> own;
  std::ranges::copy_if(boxes, std::back_inserter(own), is_usable);
  Bounds whole;
  for (const Bounds& box : own) whole.include(box);
  // A little apart, so that the copies do not touch.
  const Vec2 pitch = whole.grown(tolerances::skin * length(whole.size())).size();

  std::vector<Bounds> all;
  for (int side = 0; count(all) < wanted && !own.empty(); ++side)
    for (int k = 0; k <= 2 * side; ++k) {
      const Vec2 shift{pitch.x * std::min(side, 2 * side - k), pitch.y * std::min(side, k)};
      for (const Bounds& box : own)
        if (count(all) < wanted) all.push_back({box.low + shift, box.high + shift});
    }
  return all;
}

}  // namespace sweeplab
