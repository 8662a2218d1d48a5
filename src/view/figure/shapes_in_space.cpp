#include <deque>

#include "physics/world/placed_parts.hpp"
#include "view/figure/outlines.hpp"
#include "view/figure/painting_order.hpp"
#include "view/figure/picture.hpp"

namespace sweeplab {
namespace {

/// Draws convex parts as a textbook would: flat tints, and clear edges.
class PartPainter {
 public:
  PartPainter(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer, int body)
      : canvas_(canvas),
        viewport_(viewport),
        body_(shot.state.world->bodies[body]),
        edge_(body_.is_static() ? theme_.faint : object_colour(shot, body_.object, layer)),
        tint_(body == shot.chosen_body || body == shot.solved_body ? theme_.cursor
              : body_.fixed()                                      ? theme_.faint
                                                                   : edge_),
        is_clear_(!body_.is_static() && (shot.sees_through || layer.of > 1)),
        width_(std::clamp(viewport.scale * body_.radius() / 22, 1.0,
                          std::max(1.0, canvas.look.stroke(body_.is_static() ? 1.3 : 1.9)))) {}

  void draw_hull(const Convex3& part) const {
    const Hull& hull = *part.hull;
    const auto faces_viewer = [&](int face) {
      return dot(part.normals[face], viewport_.axes.z) > 1e-6;
    };
    const auto draw_edge = [&](int k, Colour colour, double width) {
      canvas_.line(viewport_.pixel(part.edge(k).from), viewport_.pixel(part.edge(k).to), colour,
                   width);
    };
    // The small faces of a round thing would be lost among their own edges.
    const bool is_fine = count(hull.faces) > 24;
    for (int k = 0; k < count(hull.edges) && is_clear_ && !is_fine; ++k)
      if (!faces_viewer(hull.edges[k].left) && !faces_viewer(hull.edges[k].right))
        draw_edge(k, edge_.faded(0.4), 1);
    if (is_fine && !is_clear_)
      canvas_.fill(silhouette_of(part, viewport_), shaded(0.5));  // It shows between the faces.

    std::vector<Vec2> outline;
    for (int face = 0; face < count(hull.faces); ++face) {
      if (!faces_viewer(face)) continue;
      outline.clear();
      for (const int corner : hull.faces[face].corners)
        outline.push_back(viewport_.pixel(part.points[corner]));
      canvas_.fill(outline, shaded(0.5 + 0.5 * dot(part.normals[face], light_)));
      if (!is_fine) canvas_.outline(outline, edge_, width_);
    }
    for (int k = 0; k < count(hull.edges) && is_fine; ++k) {
      const auto& [from, to, left, right] = hull.edges[k];
      if (faces_viewer(left) != faces_viewer(right) ||
          (faces_viewer(left) && dot(part.normals[left], part.normals[right]) < 0.85))
        draw_edge(k, edge_, width_);
    }
  }

  /// `turn` is its body's. `is_open` leaves out the edge round the start of its core.
  void draw_round(const Convex3& part, const Mat3& turn, bool is_open) const {
    const double radius = viewport_.scale * part.rounding;
    const Vec2 from = viewport_.pixel(part.core().from);
    const Vec2 to = viewport_.pixel(part.core().to);
    const std::vector<Vec2> outline = stadium_round(from, to, radius);
    canvas_.fill(outline, shaded(radius > 4 ? 0.45 : 0.65));
    if (radius > 4 && !is_clear_) {
      const Vec2 lit = 0.24 * radius * viewport_.way(light_);
      canvas_.fill(stadium_round(from + lit, to + lit, 0.74 * radius), shaded(0.8));
    }
    if (is_open && from != to) {
      std::vector<Vec2> rest(outline.begin() + count(outline) / 2 - 1, outline.end());
      rest.push_back(outline[0]);
      canvas_.polyline(rest, edge_, width_);
    } else {
      canvas_.outline(outline, edge_, width_);
    }
    if (radius < 10 || body_.is_static() || is_open) return;
    // Rings show how it turns.
    if (part.points.size() == 1) {
      draw_ring(part.points[0], turn.x, part.rounding);
      draw_ring(part.points[0], turn.y, part.rounding);
    }
    for (int end = 0; end < 2 && part.points.size() == 2; ++end)
      draw_ring(part.points[end], unit(part.core().span()), part.rounding);
  }

 private:
  /// `light` runs from 0, on a face that is turned right away from it, to 1.
  Colour shaded(double light) const {
    const double depth = (body_.fixed() ? 0.6 : 1) * (0.1 + 0.62 * (1 - light));
    return is_clear_ ? tint_.faded(0.4 * depth) : theme_.paper.towards(tint_, depth);
  }

  /// The half of it that faces the viewer.
  void draw_ring(const Vec3& centre, const Vec3& axis, double radius) const {
    constexpr int pieces = 24;
    const Vec3 towards = across(viewport_.axes.z, axis);
    if (length(towards) < 1e-3) return;
    std::array<Vec2, pieces + 1> arc;
    for (int k = 0; k <= pieces; ++k)
      arc[k] = viewport_.pixel(centre +
                               radius * (std::sin(pi * k / pieces) * unit(towards) +
                                         std::cos(pi * k / pieces) * cross(axis, unit(towards))));
    canvas_.polyline(arc, edge_.faded(0.7), std::max(1.0, 0.6 * width_));
  }

  Canvas& canvas_;
  const Viewport& viewport_;
  const Theme& theme_ = canvas_.theme();
  const Body& body_;
  Colour edge_;
  Colour tint_;
  bool is_clear_;
  double width_;
  Vec3 light_ = unit(world_axes[1] + viewport_.axes * Vec3{-0.55, 0.1, 0.35});
};

/// From a joint's anchor to its body, if the anchor is in the air beside it.
std::optional<std::array<Vec3, 2>> stem_to(const State& state, int body, const Vec3& anchor) {
  const Body& own = state.world->bodies[body];
  if (!own.shape3 || own.fixed()) return std::nullopt;
  double share = 1;
  for (const Part& part : own.shape3->parts) {
    const std::optional<double> entry = part.entered_by(anchor, part.middle());
    if (!entry) return std::nullopt;  // The anchor is inside.
    share = std::min(share, part.entered_by(anchor, {}).value_or(1));
  }
  if (share * length(anchor) < 0.1 * own.radius()) return std::nullopt;
  return std::array{state.to_world(body, anchor), state.to_world(body, (1 - share) * anchor)};
}

}  // namespace

void draw_shapes_in_space(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer) {
  const State& state = shot.state;
  const World& world = *state.world;
  PlacedParts placed;
  placed.place(state, std::vector<double>(state.bodies.size()));

  struct Owner {
    int body = 0;
    bool is_half = false;
  };
  std::vector<Convex3> parts;
  std::vector<Owner> owners;
  std::deque<std::array<Vec3, 2>> cores;
  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    if (!body.shape3 || (body.fixed() && (layer.index > 0 || world.objects[body.object].bin)))
      continue;
    for (int k = 0; k < placed.parts_in(i); ++k) {
      const Convex3& part = placed.part_of(i, k);
      // Capsules that cross in one body are each partly behind the others, so they go in halves.
      const bool is_halved = part.hull == nullptr && part.points.size() == 2 &&
                             placed.parts_in(i) > 1 &&
                             length(part.core().at(0.5) - part.centre) < part.rounding;
      for (int half = 0; half < (is_halved ? 2 : 1); ++half) {
        parts.push_back(part);
        owners.push_back({i, is_halved});
        if (is_halved)
          parts.back().points =
              cores.emplace_back(std::array{part.core().at(0.5), part.points[half]});
      }
    }
  }

  for (const Joint& joint : world.joints) {
    if (!joint.pin || joint.pin->slot != Vec3()) continue;
    for (const auto& [body, anchor] :
         {std::pair(joint.a, joint.pin->anchor_a), {joint.b, joint.pin->anchor_b}})
      if (const auto stem = stem_to(state, body, anchor)) {
        parts.push_back({.points = cores.emplace_back(*stem),
                         .normals = {},
                         .rounding = 0.025 * world.bodies[body].radius()});
        owners.push_back({body});
      }
  }

  for (const int k : painting_order(parts, viewport)) {
    const PartPainter painter(canvas, viewport, shot, layer, owners[k].body);
    if (parts[k].hull != nullptr)
      painter.draw_hull(parts[k]);
    else
      painter.draw_round(parts[k], matrix_of(state.orientation_of(owners[k].body)),
                         owners[k].is_half);
  }
  for (int i = 0; i < count(world.bodies); ++i)
    if (world.bodies[i].load != Twist3()) draw_load(canvas, viewport, state, i);
}

}  // namespace sweeplab
