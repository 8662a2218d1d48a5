#include "base/text.hpp"
#include "figure/stage.hpp"
#include "world/measures.hpp"

namespace sweeplab {
namespace {

/// Turns red as it stretches, and towards the ink as it shortens.
Colour strain_colour(const Theme& theme, Colour at_rest, double strain, double full) {
  return at_rest.towards(strain > 0 ? Colour{0.85, 0.1, 0.1} : theme.ink,
                         std::min(1.0, std::abs(strain) / full));
}

void draw_ground(Canvas& canvas, const Viewport& viewport, const HalfPlane& plane) {
  const Vec2 foot =
      viewport.pixel(viewport.centre - plane.height_of(viewport.centre) * plane.normal);
  const Vec2 down{-plane.normal.x, plane.normal.y};
  const Vec2 half = length(viewport.area.size()) * perp(down);
  const Vec2 depth = canvas.look.px(13) * down;
  canvas.fill(std::array{foot - half, foot + half, foot + half + depth, foot - half + depth},
              canvas.theme().ground);
  canvas.line(foot - half, foot + half, canvas.theme().ink, canvas.look.stroke(1.6));
}

void draw_shape(Canvas& canvas, const Viewport& viewport, const Shot& shot, int index,
                Colour colour, Layer layer) {
  const Look& look = canvas.look;
  const Body& body = shot.state.world->bodies[index];
  const Vec2 centre = viewport.pixel(shot.state.bodies[index].position);
  const double radius = viewport.scale * body.radius();
  if (!viewport.area.grown(2 * radius + 50).contains(centre)) return;
  Polygon outline = shot.state.outline_of(index);
  if (body.form == Form::disc && shot.state.deformations.empty() && radius > 40) {
    outline = regular_polygon(body.radius(), 96);
    for (Vec2& p : outline) p += shot.state.bodies[index].position;
  }
  for (Vec2& p : outline) p = viewport.pixel(p);

  const Colour edge = body.fixed() ? look.theme.faint : colour;
  const Colour inside = index == shot.chosen_body ? look.theme.light
                        : body.fixed()            ? look.theme.ground
                        : layer.of > 1            ? colour.faded(0.16)
                                       : look.theme.paper.towards(colour, radius < 9 ? 0.4 : 0.16);
  const double width =
      std::clamp(radius / 10, 1.0, std::max(1.0, look.stroke(body.fixed() ? 1.4 : 2.4)));
  canvas.fill(outline, inside, body.shape->triangles);
  canvas.outline(outline, edge, width);
  if (body.fixed()) return;
  if (body.form == Form::disc)
    canvas.line(
        centre + 0.75 * (viewport.pixel(shot.state.to_world(index, {body.radius(), 0})) - centre),
        viewport.pixel(shot.state.to_world(index, {body.radius(), 0})), edge, width);

  const std::string mass = with_unit(body.mass, "kg", 3);
  const double thickness = viewport.scale * body.shape->area / (2 * body.radius());
  if (layer.of == 1 && shot.labels_masses && body.shape->triangles.empty() &&
      (body.form == Form::disc ? 0.85 : 1.25) * thickness > look.width(mass, Type::small) &&
      shot.state.bodies.size() < 30)
    canvas.text(centre, mass, Type::small, look.theme.faint, Align::centre);
}

void draw_point(Canvas& canvas, const Body& body, Vec2 at, double radius, Colour colour,
                bool chosen) {
  const Look& look = canvas.look;
  if (chosen) canvas.dot(at, radius + look.px(6), look.theme.light);
  if (body.fixed())
    canvas.fill(Bounds{at, at}.grown(std::max(radius, look.px(3))), look.theme.ink);
  else if (radius >= 1.2)
    canvas.dot(at, radius, colour);
}

}  // namespace

void draw_bodies(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer) {
  const Look& look = canvas.look;
  const State& state = shot.state;
  const World& world = *state.world;
  const auto colour_of = [&](int object) {
    return layer.of > 1 ? shot.colour : world.objects[object].colour.value_or(shot.colour);
  };
  const auto at = [&](int body) { return viewport.pixel(state.bodies[body].position); };
  for (int i = 0; i < count(world.bodies); ++i)
    if (world.bodies[i].form == Form::ground && layer.index == 0)
      draw_ground(canvas, viewport, state.half_plane_of(i));
  for (int i = 0; i < count(world.bodies); ++i)
    if (world.bodies[i].shape && (layer.index == 0 || !world.bodies[i].fixed()))
      draw_shape(canvas, viewport, shot, i, colour_of(world.bodies[i].object), layer);

  // Points are drawn no larger than the gaps between them.
  std::vector<double> room(world.bodies.size(), infinity);
  const auto join = [&](int a, int b, double rest_length) {
    for (const int end : {a, b}) room[end] = std::min(room[end], viewport.scale * rest_length);
  };
  for (const Spring& spring : world.springs) {
    const double strain =
        length(state.bodies[spring.a].position - state.bodies[spring.b].position) / spring.length -
        1;
    const Colour colour =
        strain_colour(look.theme, colour_of(world.bodies[spring.a].object), strain, 0.25);
    join(spring.a, spring.b, spring.length);
    if (spring.solid || viewport.scale * spring.length > 4)
      canvas.line(at(spring.a), at(spring.b), spring.solid ? colour : colour.faded(0.5),
                  look.stroke(spring.solid ? 2.4 : 1.1));
  }
  double lightest = infinity;
  for (const Link& link : world.links) {
    const Colour colour = strain_colour(look.theme, layer.of > 1 ? shot.colour : look.theme.ground,
                                        stretch_of(state, link), layer.of > 1 ? 1 : 0.2);
    canvas.line(viewport.pixel(state.to_world(link.a, link.anchor_a)),
                viewport.pixel(state.to_world(link.b, link.anchor_b)), colour, look.stroke(3.4));
    join(link.a, link.b, link.length);
    if (!world.bodies[link.b].fixed()) lightest = std::min(lightest, world.bodies[link.b].mass);
  }
  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    if (!body.is_point() && body.form != Form::hook) continue;
    const double usual = std::min(look.stroke(5), room[i] * (body.form == Form::node ? 0.13 : 0.3));
    const double heavy =
        body.form == Form::particle ? std::clamp(std::cbrt(body.mass / lightest), 1.0, 4.0) : 1;
    draw_point(canvas, body, at(i), heavy > 1 ? std::max(usual, look.px(3)) * heavy : usual,
               colour_of(body.object), i == shot.chosen_body);
  }
}

}  // namespace sweeplab
