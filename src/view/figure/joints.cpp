#include "physics/constraints/constraint.hpp"
#include "physics/constraints/link.hpp"
#include "view/figure/picture.hpp"

namespace sweeplab {
namespace {

/// Anticlockwise in the world, from one angle to another.
std::vector<Vec2> arc_about(Vec2 centre, double radius, double from, double to) {
  constexpr int pieces = 20;
  std::vector<Vec2> points;
  to = std::clamp(to, from - 2 * pi, from + 2 * pi);
  for (int i = 0; i <= pieces; ++i)
    points.push_back(centre + radius * flipped(direction(from + (to - from) * i / pieces)));
  return points;
}

class CanvasPen final : public Pen {
 public:
  CanvasPen(Canvas& canvas, const Viewport& viewport) : canvas_(canvas), viewport_(viewport) {
    scale = viewport.scale;
  }

  Vec2 pixel(const Vec3& point) const override { return viewport_.pixel(point); }
  double stroke(double usual) const override { return canvas_.look.stroke(usual); }

  void line(Vec2 from, Vec2 to, double width, Ink ink) override {
    canvas_.line(from, to, colour_of(ink), width);
  }
  void arrow(Vec2 from, Vec2 to, double width) override {
    canvas_.arrow(from, to, theme_.ink, width);
  }
  void dot(Vec2 centre, double radius, Ink ink) override {
    canvas_.dot(centre, radius, colour_of(ink));
  }
  void fill(std::span<const Vec2> corners) override { canvas_.fill(corners, theme_.ink); }

  void fan(Vec2 centre, double radius, double from, double to) override {
    const std::vector<Vec2> arc = arc_about(centre, radius, from, to);
    for (int i = 1; i < count(arc); ++i)
      canvas_.fill(std::array{centre, arc[i - 1], arc[i]}, theme_.cursor.faded(0.4));
  }

  void turning_arrow(Vec2 centre, double radius, double sign) override {
    draw_turning_arrow(canvas_, centre, radius, sign, theme_.ink);
  }

 private:
  Colour colour_of(Ink ink) const {
    return ink == Ink::plain ? theme_.ink : ink == Ink::paper ? theme_.paper : theme_.alarm;
  }

  Canvas& canvas_;
  const Viewport& viewport_;
  const Theme& theme_ = canvas_.theme();
};

}  // namespace

void draw_turning_arrow(Canvas& canvas, Vec2 centre, double radius, double sign, Colour colour) {
  const std::vector<Vec2> arc =
      arc_about(centre, radius, pi / 2, pi / 2 + std::copysign(4.4, sign));
  canvas.polyline(std::span(arc).first(arc.size() - 3), colour, canvas.look.stroke(1.6));
  canvas.arrow(arc[arc.size() - 5], arc.back(), colour, canvas.look.stroke(1.6));
}

void draw_joints(Canvas& canvas, const Viewport& viewport, const State& state) {
  const std::vector<Body>& bodies = state.world->bodies;
  CanvasPen pen(canvas, viewport);
  for (const Joint& joint : state.world->joints) {
    const double thinner = std::min(bodies[joint.a].thickness(), bodies[joint.b].thickness());
    pen.size = std::min(canvas.look.stroke(6), 0.45 * viewport.scale * thinner);
    if (pen.size >= 1.2) joint.constraint->draw({state, joint.a, joint.b}, pen);
  }
}

void draw_cuts(Canvas& canvas, const Viewport& viewport, const State& state) {
  constexpr int most_named = 6;
  const Look& look = canvas.look;
  const std::vector<Source> cuts = Forest(state).cut;
  for (const Source& cut : cuts) {
    const World& world = *state.world;
    const auto place_of = [&](const Constraint& tie, const auto& between) {
      return viewport.pixel(tie.place({state, between.a, between.b}));
    };
    const Vec2 at =
        cut.kind == Source::Kind::link
            ? place_of(LinkConstraint(world.links[cut.index], world), world.links[cut.index])
            : place_of(*world.joints[cut.index].constraint, world.joints[cut.index]);
    const double size = look.px(count(cuts) <= most_named ? 9 : 3);
    for (const double slope : {-1, 1})
      canvas.line(at - size * Vec2{1, slope}, at + size * Vec2{1, slope}, look.theme.lanes[1],
                  look.stroke(2.2));
    if (count(cuts) <= most_named)
      canvas.text(at + look.px(1) * Vec2{14, -14}, "cut", Type::bold, look.theme.lanes[1]);
  }
}

}  // namespace sweeplab
