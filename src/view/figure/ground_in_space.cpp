#include "base/round_step.hpp"
#include "view/figure/outlines.hpp"
#include "view/figure/picture.hpp"

namespace sweeplab {
namespace {

/// A level place that has a grid and takes shadows: a ground, or the floor of a bin.
struct Floor {
  Vec3 origin;
  Mat3 axes;          // Its normal is y.
  Bounds patch = {};  // Along its own x and z.

  Vec3 point(Vec2 own) const { return origin + own.x * axes.x + own.y * axes.z; }
  double height_of(const Vec3& point) const { return dot(point - origin, axes.y); }
  Vec2 under(const Vec3& point) const {
    return {dot(point - origin, axes.x), dot(point - origin, axes.z)};
  }
  /// The light comes from a little to one side, so that a body at rest has a shadow too.
  Vec2 shadow_of(const Vec3& point) const {
    return under(point) + std::max(0.0, height_of(point)) * Vec2{0.16, -0.1};
  }
};

/// A ground has no end, so a piece is drawn that lies under the picture and under the bodies.
Bounds patch_of_ground(const Floor& floor, const Viewport& viewport, const State& state) {
  const Vec2 size = viewport.area.size() / viewport.scale;
  const Vec2 middle = floor.under(viewport.focus);
  const Bounds around{middle, middle};
  Bounds patch = around.grown(0.3 * std::min(size.x, 2 * size.y));
  for (int i = 0; i < count(state.bodies); ++i)
    if (const Vec2 at = floor.under(state.position_of(i));
        state.world->bodies[i].has_shape() || state.world->bodies[i].is_point())
      patch.include(Bounds{at, at}.grown(1.1 * state.world->bodies[i].radius()));
  return patch.within(around.grown(length(size)));
}

/// Cuts a convex outline down to a box.
std::vector<Vec2> within_patch(std::vector<Vec2> outline, const Bounds& patch) {
  for (const auto& [corner, inwards] : {std::pair(patch.low, Vec2{1, 0}),
                                        {patch.low, {0, 1}},
                                        {patch.high, {-1, 0}},
                                        {patch.high, {0, -1}}}) {
    std::vector<Vec2> kept;
    for (int k = 0; k < count(outline); ++k) {
      const Vec2 next = outline[(k + 1) % count(outline)];
      const double from = dot(outline[k] - corner, inwards);
      const double to = dot(next - corner, inwards);
      if (from >= 0) kept.push_back(outline[k]);
      if (from * to < 0) kept.push_back(outline[k] + from / (from - to) * (next - outline[k]));
    }
    outline = std::move(kept);
  }
  return outline;
}

// They are opaque, so that two together are no darker than one.
void draw_shadows(Canvas& canvas, const Viewport& viewport, const State& state,
                  const Floor& floor) {
  constexpr int most_bodies = 500;
  const World& world = *state.world;
  const Colour shade = canvas.theme().paper.towards(canvas.theme().faint, 0.3);
  for (int i = 0; i < count(world.bodies) && count(world.bodies) <= most_bodies; ++i) {
    const Body& body = world.bodies[i];
    if (!body.shape3 || (body.fixed() && world.objects[body.object].bin) ||
        floor.height_of(state.position_of(i)) < 0)
      continue;
    for (const Part& part : body.shape3->parts) {
      std::vector<Vec2> shadow;
      for (const Vec3& point : part.points())
        shadow.push_back(viewport.scale * floor.shadow_of(state.to_world(i, point)));
      shadow = part.hull
                   ? outline_round(std::move(shadow))
                   : stadium_round(shadow.front(), shadow.back(), viewport.scale * part.rounding);
      for (Vec2& point : shadow) point = point / viewport.scale;
      shadow = within_patch(std::move(shadow), floor.patch);
      for (Vec2& point : shadow) point = viewport.pixel(floor.point(point));
      canvas.fill(shadow, shade);
    }
  }
}

void draw_floor(Canvas& canvas, const Viewport& viewport, const State& state, const Floor& floor,
                double cell) {
  const Theme& theme = canvas.theme();
  const auto pixel = [&](Vec2 own) { return viewport.pixel(floor.point(own)); };
  std::array corners = loop_around(floor.patch);
  for (Vec2& corner : corners) corner = pixel(corner);
  const double facing = dot(floor.axes.y, viewport.axes.z);
  if (facing > 0.02) {  // From below it hides nothing.
    canvas.fill(std::span(corners).first(4), theme.paper.towards(theme.ground, 0.45));
    draw_shadows(canvas, viewport, state, floor);
  }
  const auto [low, high] = floor.patch;
  for (int k = 0; k < 200 && std::abs(facing) > 0.02; ++k) {
    const Vec2 at = cell * Vec2{std::floor(low.x / cell) + 1 + k, std::floor(low.y / cell) + 1 + k};
    if (at.x < high.x)
      canvas.line(pixel({at.x, low.y}), pixel({at.x, high.y}), theme.faint.faded(0.22), 1);
    if (at.y < high.y)
      canvas.line(pixel({low.x, at.y}), pixel({high.x, at.y}), theme.faint.faded(0.22), 1);
  }
  canvas.polyline(corners, std::abs(facing) > 0.02 ? theme.faint.faded(0.6) : theme.ink,
                  canvas.look.stroke(1.3));
}

/// Only its inside, and only the walls that are behind what it holds.
void draw_bin(Canvas& canvas, const Viewport& viewport, const State& state, int body,
              const Bounds3& bin, double cell) {
  const Theme& theme = canvas.theme();
  const Mat3 axes = matrix_of(state.orientation_of(body));
  const Hull box = box_hull(bin.size());
  for (const Hull::Face& face : box.faces) {
    if (face.normal.y != 0) continue;
    std::vector<Vec2> wall;
    wall.reserve(face.corners.size());
    for (const int corner : face.corners)
      wall.push_back(viewport.pixel(state.to_world(body, bin.centre() + box.corners[corner])));
    if (dot(axes * face.normal, viewport.axes.z) < 0)
      canvas.fill(wall, theme.paper.towards(theme.ground, face.normal.x != 0 ? 0.3 : 0.15));
    canvas.outline(wall, theme.faint.faded(0.45), 1);
  }
  draw_floor(canvas, viewport, state,
             {state.to_world(body, Vec3{0, bin.low.y, 0}),
              axes,
              {{bin.low.x, bin.low.z}, {bin.high.x, bin.high.z}}},
             cell);
}

}  // namespace

void draw_ground_in_space(Canvas& canvas, const Viewport& viewport, const State& state) {
  constexpr int most_grounds = 8;
  const World& world = *state.world;
  const double cell = round_step(canvas.look.px(34) / viewport.scale);
  for (int i = 0, drawn = 0; i < count(world.bodies) && drawn < most_grounds; ++i) {
    if (world.bodies[i].form != Form::ground) continue;
    Floor floor{state.position_of(i), matrix_of(state.orientation_of(i))};
    const auto [low, high] = patch_of_ground(floor, viewport, state);
    floor.patch = {cell * Vec2{std::floor(low.x / cell), std::floor(low.y / cell)},
                   cell * Vec2{std::ceil(high.x / cell), std::ceil(high.y / cell)}};
    draw_floor(canvas, viewport, state, floor, cell);
    ++drawn;
  }
  for (int i = 0; i < count(world.bodies); ++i)
    if (const auto& bin = world.objects[world.bodies[i].object].bin;
        bin && is_floor_of_bin(world, i))
      draw_bin(canvas, viewport, state, i, *bin, cell);
}

}  // namespace sweeplab
