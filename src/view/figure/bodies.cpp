#include "base/text.hpp"
#include "physics/geometry/stencil.hpp"
#include "physics/world/measures.hpp"
#include "view/figure/picture.hpp"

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
  const Vec2 centre = viewport.pixel(shot.state.position_of(index));
  const double radius = viewport.scale * body.radius();
  if (!viewport.area.grown(2 * radius + 50).contains(centre)) return;

  Polygon outline = shot.state.outline_of(index);
  if (body.form == Form::disc && shot.state.deformations.empty() && radius > 40) {
    outline = regular_polygon(body.radius(), 96);
    for (Vec2& p : outline) p += shot.state.bodies[index].position;
  }
  for (Vec2& p : outline) p = viewport.pixel(p);

  if (body.shape->is_line())
    return canvas.polyline(std::span(outline).first(outline.size() / 2), look.theme.ink,
                           look.stroke(2.4));

  const Colour edge = body.is_static() ? look.theme.faint : colour;
  const Colour inside = index == shot.chosen_body || index == shot.solved_body ? look.theme.light
                        : body.fixed()                                         ? look.theme.ground
                        : layer.of > 1                                         ? colour.faded(0.16)
                                       : look.theme.paper.towards(colour, radius < 9 ? 0.4 : 0.16);
  const double width =
      std::clamp(radius / 10, 1.0, std::max(1.0, look.stroke(body.is_static() ? 1.4 : 2.4)));
  canvas.fill(outline, inside, body.shape->triangles);
  canvas.outline(outline, edge, width);
  if (body.is_static()) return;
  if (body.form == Form::disc)
    canvas.line(
        centre +
            0.75 * (viewport.pixel(shot.state.to_world(index, Vec2{body.radius(), 0})) - centre),
        viewport.pixel(shot.state.to_world(index, Vec2{body.radius(), 0})), edge, width);

  if (body.load != Twist3()) return draw_load(canvas, viewport, shot.state, index);
  if (body.fixed() || layer.of > 1 || !shot.labels_masses || !body.shape->triangles.empty() ||
      shot.state.bodies.size() >= 30)
    return;
  const std::string mass = with_unit(body.mass, "kg", 3);
  const double thickness = viewport.scale * body.shape->area / (2 * body.radius());
  if ((body.form == Form::disc ? 0.85 : 1.25) * thickness > look.width(mass, Type::small))
    canvas.text(centre, mass, Type::small, look.theme.faint, Align::centre);
}

void draw_point(Canvas& canvas, const Body& body, Vec2 at, double radius, Colour colour,
                bool chosen) {
  const Look& look = canvas.look;
  if (chosen) canvas.dot(at, radius + look.px(6), look.theme.light);
  if (body.fixed())
    canvas.fill(Bounds{at, at}.grown(std::max(radius, look.px(3))), look.theme.ink);
  else
    canvas.dot(at, radius, colour);
}

void draw_shapes(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer) {
  const World& world = *shot.state.world;
  // Thousands of outlines that are too small to make out would only slow the window.
  const bool crowd = world.bodies.size() > 2000;
  constexpr double speck = 3;
  Stencil specks(viewport.area, 1.5 * speck);
  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    if (!body.shape || (layer.index > 0 && body.fixed())) continue;
    if (crowd && viewport.scale * body.radius() < speck && !body.fixed() && i != shot.chosen_body &&
        !world.objects[body.object].colour)
      specks.mark(viewport.pixel(shot.state.position_of(i)));
    else
      draw_shape(canvas, viewport, shot, i, object_colour(shot, body.object, layer), layer);
  }
  for (const Bounds& strip : specks.strips())
    canvas.fill(strip, shot.colour.faded(0.75 / layer.of));
}

/// A coil with straight ends. Its turns are counted at rest, so they spread as it stretches.
std::vector<Vec2> coil_between(Vec2 a, Vec2 b, double rest_length, double half_width) {
  const int bends = 2 * static_cast<int>(std::clamp(rest_length / (4 * half_width), 2.0, 9.0));
  const Vec2 aside = half_width * perp(unit(b - a));
  std::vector<Vec2> points{a, a + 0.18 * (b - a)};
  for (int i = 0; i < bends; ++i)
    points.push_back(a + (0.18 + 0.64 * (i + 0.5) / bends) * (b - a) +
                     (i % 2 == 0 ? 1 : -1) * aside);
  points.insert(points.end(), {a + 0.82 * (b - a), b});
  return points;
}

void draw_springs(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer) {
  const World& world = *shot.state.world;
  for (const Spring& spring : world.springs) {
    if (!spring.solid && viewport.scale * spring.length <= 6) continue;
    const Vec2 a = shot.state.bodies[spring.a].position;
    const Vec2 b = shot.state.bodies[spring.b].position;
    const Colour colour =
        strain_colour(canvas.theme(), object_colour(shot, world.bodies[spring.a].object, layer),
                      length(a - b) / spring.length - 1, 0.25);
    // Short coils, and those of a lattice's braces, would be a blur.
    const double at_rest = viewport.scale * spring.length;
    if (spring.solid && at_rest > canvas.look.px(34) && world.springs.size() <= 400)
      canvas.polyline(coil_between(viewport.pixel(a), viewport.pixel(b), at_rest,
                                   std::min(canvas.look.px(10), at_rest / 13)),
                      colour, canvas.look.stroke(at_rest > canvas.look.px(90) ? 2.2 : 1.6));
    else
      canvas.line(viewport.pixel(a), viewport.pixel(b), spring.solid ? colour : colour.faded(0.5),
                  canvas.look.stroke(spring.solid ? 2.4 : 1.1));
  }
}

/// A band along each link for its tension so far, over a grey one for c*. A few sweeps find so
/// little of c* that the width goes as the square root.
void draw_tensions(Canvas& canvas, const Viewport& viewport, const Shot& shot) {
  constexpr int most_links = 1000;
  const std::vector<Link>& links = shot.state.world->links;
  if (!shot.has_rows() || shot.shows_other_rows() || count(links) > most_links ||
      shot.phase != StepPhase::none)
    return;
  const double full = shot.widest_band;
  double span = 0;
  for (const Link& link : links) span += viewport.scale * link.length;
  const double widest = std::min({canvas.look.px(56), 0.25 * viewport.area.size().x, 0.14 * span});
  const auto draw_bands = [&](std::span<const double> c, Colour colour) {
    const std::vector<double> tensions = shot.tensions(c);
    // The link's own line takes up the first few pixels.
    const auto half_width = [&](int link) {
      return canvas.look.stroke(1.7) + std::sqrt(std::abs(tensions[link]) / full) * widest / 2;
    };
    for (int i = 0; i < std::min(count(links), count(tensions)) && full > 0; ++i) {
      const Vec2 a = viewport.pixel(shot.state.to_world(links[i].a, links[i].anchor_a));
      const Vec2 b = viewport.pixel(shot.state.to_world(links[i].b, links[i].anchor_b));
      if (a == b || links[i].elasticity || links[i].is_rope) continue;
      const Vec2 aside = half_width(i) * perp(unit(b - a));
      canvas.fill(std::array{a - aside, b - aside, b + aside, a + aside}, colour);
      if (i > 0 && links[i - 1].object == links[i].object) {  // A bend would leave a crack.
        const Vec2 last =
            viewport.pixel(shot.state.to_world(links[i - 1].a, links[i - 1].anchor_a));
        const Vec2 before = half_width(i - 1) * perp(unit(a - last));
        for (const double side : {-1, 1})
          canvas.fill(std::array{a, a + side * before, a + side * aside}, colour);
      }
    }
  };
  draw_bands(shot.exact().c, canvas.theme().rule);
  draw_bands(shot.rows.c, shot.colour.towards(canvas.theme().paper, 0.5));
}

/// A spring of no length is drawn as if it were at rest as it is now.
double drawn_length(const State& state, const Link& link) {
  return link.length > 0 ? link.length : length_of(state, link);
}

/// A spring is a coil, and a rope hangs in a curve of about its own length.
void draw_soft_link(Canvas& canvas, const Viewport& viewport, const State& state, const Link& link,
                    Colour colour) {
  const Vec2 a = viewport.pixel(state.to_world(link.a, link.anchor_a));
  const Vec2 b = viewport.pixel(state.to_world(link.b, link.anchor_b));
  const double at_rest = viewport.scale * drawn_length(state, link);
  if (link.elasticity && (!link.is_rope || length(b - a) >= at_rest))
    return canvas.polyline(coil_between(a, b, at_rest, std::min(canvas.look.px(10), at_rest / 9)),
                           colour, canvas.look.stroke(2));
  constexpr int pieces = 16;
  const Vec2 aside = perp(unit(b - a));
  const Vec2 droop = 0.45 * std::sqrt(std::max(0.0, square(at_rest) - dot(b - a, b - a))) *
                     (aside.y < 0 ? -aside : aside);
  std::vector<Vec2> points;
  for (int i = 0; i <= pieces; ++i) {
    const double t = 1.0 * i / pieces;
    points.push_back(a + t * (b - a) + 4 * t * (1 - t) * droop);
  }
  canvas.polyline(points, colour, canvas.look.stroke(2));
}

void draw_links(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer) {
  const State& state = shot.state;
  const std::vector<Link>& links = state.world->links;
  for (int i = 0; i < count(links); ++i) {
    const Link& link = links[i];
    const Vec2 from = viewport.pixel(state.to_world(link.a, link.anchor_a));
    if ((link.elasticity || link.is_rope) &&
        viewport.scale * drawn_length(state, link) > canvas.look.px(24)) {
      draw_soft_link(canvas, viewport, state, link, object_colour(shot, link.object, layer));
      continue;
    }
    // Links of one chain that are too short to see are drawn as one.
    while (i + 1 < count(links) && links[i + 1].object == link.object &&
           length(viewport.pixel(state.position_of(links[i].b)) - from) < 2)
      ++i;
    const Colour colour = strain_colour(canvas.theme(), object_colour(shot, link.object, layer),
                                        stretch_of(state, link), layer.of > 1 ? 1 : 0.2);
    canvas.line(from, viewport.pixel(state.to_world(links[i].b, links[i].anchor_b)), colour,
                canvas.look.stroke(3.4));
  }
}

void draw_points(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer) {
  const Look& look = canvas.look;
  const World& world = *shot.state.world;
  // Points are drawn no larger than the gaps between them.
  std::vector<double> room(world.bodies.size(), infinity);
  const auto join = [&](const auto& connection) {
    for (const int end : {connection.a, connection.b})
      room[end] = std::min(room[end], viewport.scale * connection.length);
  };
  std::ranges::for_each(world.springs, join);
  std::ranges::for_each(world.links, join);
  for (const Triangle& triangle : world.triangles)
    for (const int node : triangle.nodes) room[node] = 0;
  double lightest = infinity;
  for (const Link& link : world.links)
    if (!world.bodies[link.b].fixed()) lightest = std::min(lightest, world.bodies[link.b].mass);

  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    if (!body.is_point() && body.form != Form::hook) continue;
    double radius = std::min(look.stroke(5), room[i] * (body.form == Form::node ? 0.13 : 0.3));
    if (body.form == Form::particle && body.mass > lightest)
      radius = std::max(radius, look.px(3)) * std::min(std::cbrt(body.mass / lightest), 4.0);
    if (radius >= 1.2 || body.fixed() || i == shot.chosen_body)
      draw_point(canvas, body, viewport.pixel(shot.state.position_of(i)), radius,
                 object_colour(shot, body.object, layer),
                 i == shot.chosen_body || i == shot.solved_body);
  }
}

}  // namespace

void draw_load(Canvas& canvas, const Viewport& viewport, const State& state, int body) {
  const auto& [force, torque] = state.world->bodies[body].load;
  const Vec2 centre = viewport.pixel(state.position_of(body));
  const double radius = viewport.scale * state.world->bodies[body].radius();
  const Colour ink = canvas.theme().ink;
  if (force != Vec3())
    canvas.arrow(centre,
                 centre + std::min(1.4 * radius, canvas.look.px(70)) * viewport.way(unit(force)),
                 ink, canvas.look.stroke(1.8));
  if (torque == Vec3()) return;
  if (!state.is_in_space())
    return draw_turning_arrow(canvas, centre, std::min(0.4 * radius, canvas.look.px(22)), torque.z,
                              ink);

  // An axle, with an arrow round its end.
  const Vec2 end = centre + 1.1 * radius * viewport.way(unit(torque));
  const Vec3 spoke = tangents_of(unit(torque))[0];
  std::array<Vec2, 21> ring;
  for (int k = 0; k < count(ring); ++k)
    ring[k] = end + 0.22 * radius * viewport.way(turn_by(0.26 * k * unit(torque)) * spoke);
  canvas.dashed(std::array{centre, end}, ink, canvas.look.stroke(1.2));
  canvas.polyline(std::span(ring).first(18), ink, canvas.look.stroke(1.6));
  canvas.arrow(ring[16], ring.back(), ink, canvas.look.stroke(1.6));
}

Colour object_colour(const Shot& shot, int object, Layer layer) {
  return layer.of > 1 ? shot.colour
                      : shot.state.world->objects[object].colour.value_or(shot.colour);
}

void draw_bodies(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer) {
  const World& world = *shot.state.world;
  for (int i = 0; i < count(world.bodies); ++i)
    if (world.bodies[i].form == Form::ground && layer.index == 0 && !world.is_in_space())
      draw_ground(canvas, viewport, shot.state.half_plane_of(i));
  if (world.is_in_space() && layer.index == 0) draw_ground_in_space(canvas, viewport, shot.state);
  if (layer.of == 1) draw_tensions(canvas, viewport, shot);  // Behind whatever the links carry.
  if (world.is_in_space())
    draw_shapes_in_space(canvas, viewport, shot, layer);
  else
    draw_shapes(canvas, viewport, shot, layer);
  draw_solids(canvas, viewport, shot, layer);
  draw_springs(canvas, viewport, shot, layer);
  draw_links(canvas, viewport, shot, layer);
  draw_points(canvas, viewport, shot, layer);
  draw_joints(canvas, viewport, shot.state);
  if (shot.setup->is_in_joint_coordinates()) draw_cuts(canvas, viewport, shot.state);
}

}  // namespace sweeplab
