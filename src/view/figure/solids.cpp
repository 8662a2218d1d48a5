#include "physics/methods/ipc/energies/stretches.hpp"
#include "view/figure/picture.hpp"

namespace sweeplab {
namespace {

/// The logarithm of the stretch, along whichever direction has changed most.
double main_strain(const State& state, const Triangle& triangle) {
  const ipc::Stretches stretches(state.edges_of(triangle) * inverse_of(triangle.rest));
  if (!(stretches.s2 > 0)) return 0;
  return std::log(stretches.s1 * stretches.s2 >= 1 ? stretches.s1 : stretches.s2);
}

/// Small strains must show, and large ones must not all look alike.
Colour fill_for(const Theme& theme, double strain) {
  constexpr double half_way = 0.12;
  return theme.paper.towards(theme.ground, 0.25)
      .towards(strain > 0 ? Colour{0.9, 0.25, 0.2} : Colour{0.2, 0.45, 0.9},
               0.85 * std::abs(strain) / (std::abs(strain) + half_way));
}

}  // namespace

void draw_solids(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer) {
  const Look& look = canvas.look;
  const World& world = *shot.state.world;
  const auto corners_of = [&](const Triangle& triangle) {
    std::array<Vec2, 3> corners;
    for (int k = 0; k < 3; ++k)
      corners[k] = viewport.pixel(shot.state.bodies[triangle.nodes[k]].position);
    return corners;
  };
  const auto colour_of = [&](const Triangle& triangle) {
    return object_colour(shot, world.bodies[triangle.nodes[0]].object, layer);
  };
  for (const Triangle& triangle : world.triangles)
    canvas.fill(corners_of(triangle),
                layer.of > 1 ? colour_of(triangle).faded(0.16)
                             : fill_for(look.theme, main_strain(shot.state, triangle)));
  for (const Triangle& triangle : world.triangles) {
    const std::array<Vec2, 3> corners = corners_of(triangle);
    if (viewport.scale * length(triangle.rest.x) > look.px(8))
      canvas.outline(corners, colour_of(triangle).faded(0.25), look.stroke(0.8));
    for (int k = 0; k < 3; ++k)
      if (triangle.on_outline[k])
        canvas.line(corners[k], corners[next_around(k, 3)], colour_of(triangle), look.stroke(2.4));
  }
  if (!world.triangles.empty() && layer.of == 1 && viewport.area.size().x > look.px(260))
    canvas.text(viewport.area.high - Vec2{0, look.px(10)}, "red: stretched; blue: squeezed",
                Type::small, look.theme.faint, Align::right);
}

}  // namespace sweeplab
