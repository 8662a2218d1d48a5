#include "physics/world/collision.hpp"

#include "base/cancel.hpp"
#include "base/errors.hpp"

namespace sweeplab {
namespace {

double lowest_height(const Bounds& box, const HalfPlane& plane) {
  return plane.height_of(
      {plane.normal.x > 0 ? box.low.x : box.high.x, plane.normal.y > 0 ? box.low.y : box.high.y});
}

Circle circle_of(const State& state, int body) {
  return {state.bodies[body].position, state.world->bodies[body].radius()};
}

}  // namespace

Bounds CollisionDetector::place_body(const State& state, int body, double margin) {
  const Body& info = state.world->bodies[body];
  const Vec2 position = state.bodies[body].position;
  if (info.form == Form::disc || info.form == Form::particle)
    return Bounds{position, position}.grown(info.radius() + margin);
  Bounds whole;
  if (info.form != Form::polygon) return whole;
  const Mat2 turn = rotation(state.bodies[body].angle);
  for (const ConvexPiece& piece : info.shape->pieces) {
    Bounds box;
    for (const Corner& corner : piece) {
      const Vec2 point = position + turn * corner.point;
      corners_.push_back({point, turn * corner.normal, corner.seam, corner.sharp});
      box.include(point);
    }
    pieces_.push_back({count(corners_) - count(piece), count(piece), box.grown(margin)});
    whole.include(pieces_.back().box);
  }
  return whole;
}

void CollisionDetector::find_pairs(const State& state, std::span<const double> margins) {
  const std::vector<Body>& bodies = state.world->bodies;
  corners_.clear();
  pieces_.clear();
  first_piece_.assign(1, 0);
  boxes_.clear();
  for (int i = 0; i < count(bodies); ++i) {
    boxes_.push_back(place_body(state, i, margins[i]));
    first_piece_.push_back(count(pieces_));
  }

  pairs_.clear();
  if (state.world->has_shapes()) {
    hash_.build(boxes_);
    hash_.find_pairs(pairs_);
  }
  std::erase_if(pairs_, [&](const auto& pair) {
    const Body& a = bodies[pair.first];
    const Body& b = bodies[pair.second];
    return (a.fixed() && b.fixed()) || (a.is_point() && b.is_point());
  });

  // A ground has no box, so it is tried against every body.
  const int hashed = count(pairs_);
  for (int ground = 0; ground < count(bodies); ++ground) {
    if (bodies[ground].form != Form::ground) continue;
    const HalfPlane plane = state.half_plane_of(ground);
    for (int i = 0; i < count(bodies); ++i)
      if (!bodies[i].fixed() && lowest_height(boxes_[i], plane) <= 0)
        pairs_.emplace_back(std::min(ground, i), std::max(ground, i));
    limit_pairs(pairs_.size());
  }
  std::sort(pairs_.begin() + hashed, pairs_.end());
  std::ranges::inplace_merge(pairs_, pairs_.begin() + hashed);
}

void CollisionDetector::find_contacts(const State& state, std::span<const double> margins,
                                      std::vector<Contact>& contacts) {
  give_way(count(pairs_));
  contacts_.swap(contacts);  // Borrowed, to reuse its memory.
  contacts_.clear();
  manifolds_ = 0;
  if (state.world->is_column()) {
    // One contact under each box, however far apart they are.
    for (int box = 1; box < count(state.bodies); ++box) {
      const double top = box == 1 ? 0 : state.bodies[box - 1].position.y + 0.5;
      contacts_.push_back(
          {box - 1, box, {0, 1}, {0, top}, state.bodies[box].position.y - 0.5 - top, box - 1, 0});
    }
    pairs_.clear();
  }
  for (const auto& [a, b] : pairs_) {
    // The narrow phase wants a ground or a polygon first.
    const Form form = state.world->bodies[b].form;
    const bool swap = form == Form::ground ||
                      (form == Form::polygon && state.world->bodies[a].form != Form::polygon &&
                       state.world->bodies[a].form != Form::ground);
    collide_pair(state, swap ? b : a, swap ? a : b, margins[a] + margins[b]);
  }
  contacts_.swap(contacts);
  give_way(count(contacts));
}

void CollisionDetector::collide_pair(const State& state, int first, int second, double margin) {
  const Form form = state.world->bodies[first].form;
  if (form == Form::ground) return collide_with_ground(state, first, second, margin);
  if (form != Form::polygon)
    return add(collide(circle_of(state, first), circle_of(state, second), margin), first, second,
               0);
  for (int i = first_piece_[first]; i < first_piece_[first + 1]; ++i) {
    if (!pieces_[i].box.overlaps(boxes_[second])) continue;
    const int own = 1024 * (i - first_piece_[first]);
    if (state.world->bodies[second].form != Form::polygon)
      add(collide(corners_of(pieces_[i]), circle_of(state, second), margin), first, second, own);
    for (int j = first_piece_[second]; j < first_piece_[second + 1]; ++j)
      if (pieces_[i].box.overlaps(pieces_[j].box))
        add(collide(corners_of(pieces_[i]), corners_of(pieces_[j]), margin), first, second,
            own + j - first_piece_[second]);
  }
}

void CollisionDetector::collide_with_ground(const State& state, int ground, int body,
                                            double margin) {
  const HalfPlane plane = state.half_plane_of(ground);
  Manifold manifold;
  manifold.normal = plane.normal;
  if (state.world->bodies[body].form != Form::polygon) {
    const Circle circle = circle_of(state, body);
    const Vec2 lowest = circle.centre - circle.radius * plane.normal;
    if (plane.height_of(lowest) <= margin)
      manifold.points[manifold.size++] = {lowest, plane.height_of(lowest), 0};
    return add(manifold, ground, body, 0);
  }
  // Only the corners of the outline can touch a half-plane. They make manifolds two at a time.
  const Polygon& outline = state.world->bodies[body].shape->outline;
  const Mat2 turn = rotation(state.bodies[body].angle);
  for (int i = 0, n = count(outline); i < n; ++i) {
    const Vec2 corner = state.bodies[body].position + turn * outline[i];
    const double gap = plane.height_of(corner);
    const Vec2 before = outline[i] - outline[previous_around(i, n)];
    if (gap <= margin &&
        cross(before, outline[next_around(i, n)] - outline[i]) > 1e-12 * dot(before, before))
      manifold.points[manifold.size++] = {corner - gap * plane.normal, gap, i};
    if (manifold.size == 2 || i == n - 1) {
      add(manifold, ground, body, 0);
      manifold.size = 0;
    }
  }
}

void CollisionDetector::add(const Manifold& manifold, int from, int to, int pieces) {
  for (int i = 0; i < manifold.size; ++i) {
    const Manifold::Point& point = manifold.points[i];
    const auto feature =
        static_cast<unsigned>(point.feature) + 2654435761U * static_cast<unsigned>(pieces);
    contacts_.push_back({std::min(from, to), std::max(from, to),
                         from < to ? manifold.normal : -manifold.normal, point.position, point.gap,
                         manifolds_, static_cast<int>(feature % (1U << 22U))});
  }
  if (manifold.size > 0) ++manifolds_;
  // Their rows would take over half a gigabyte. The largest pile allowed has far fewer.
  if (contacts_.size() > 2'000'000)
    throw InputError(
        "bodies touch at more than 2 million points; move apart those that overlap, or lower dt");
}

}  // namespace sweeplab
