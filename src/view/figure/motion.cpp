#include "base/text.hpp"
#include "physics/world/measures.hpp"
#include "view/figure/picture.hpp"
#include "view/figure/velocities.hpp"

namespace sweeplab {
namespace {

/// Those that move or, if they would be a blur, an even sample of them.
std::vector<int> some_movers(const World& world, int most) {
  std::vector<int> movers;
  for (int i = 0; i < count(world.bodies); ++i)
    if (!world.bodies[i].is_static()) movers.push_back(i);
  std::vector<int> sample;
  for (int k = count(movers) - 1; k >= 0; k -= 1 + (count(movers) - 1) / most)
    sample.push_back(movers[k]);
  return sample;
}

}  // namespace

void draw_trails(Canvas& canvas, const Viewport& viewport, const Session& session, int lane,
                 int chosen_body) {
  constexpr int most_frames = 360;
  constexpr int frames_a_shade = 30;
  const int now = session.cursor().frame;
  const World& world = *session.frame().lanes[lane].state.world;
  const bool has_chosen = chosen_body >= 0 && chosen_body < count(world.bodies);
  for (const int body : has_chosen ? std::vector{chosen_body} : some_movers(world, 12)) {
    std::vector<Vec2> trail;
    for (int frame = now; frame >= std::max(session.timeline().first(), now - most_frames);
         --frame) {
      const State& then = session.timeline().at(frame)->lanes[lane].state;
      const auto same =
          std::ranges::lower_bound(then.world->bodies, world.bodies[body].id, {}, &Body::id);
      if (same == then.world->bodies.end() || same->id != world.bodies[body].id) break;
      trail.push_back(
          viewport.pixel(then.position_of(static_cast<int>(same - then.world->bodies.begin()))));
    }
    for (int first = 0; first < count(trail); first += frames_a_shade)
      canvas.polyline(
          std::span(trail).subspan(first, std::min(frames_a_shade + 1, count(trail) - first)),
          canvas.theme().lanes[lane].faded(0.65 * (1 - 1.0 * first / most_frames)),
          canvas.look.stroke(1.6));
  }
}

void draw_velocity_arrows(Canvas& canvas, const Viewport& viewport, const State& state) {
  const std::vector<int> movers = some_movers(*state.world, 300);
  for (const int body : movers) {
    const Vec3 position = state.position_of(body);
    const Twist3 velocity = state.velocity_of(body);
    const Vec2 from = viewport.pixel(position);
    const Vec2 to = viewport.pixel(position + arrow_seconds * velocity.linear);
    canvas.arrow(from, to, canvas.theme().good, canvas.look.stroke(movers.size() < 20 ? 2.2 : 1.4));
    if (movers.size() <= 4 && length(to - from) > canvas.look.px(12))
      canvas.text(to + canvas.look.px(14) * unit(to - from),
                  with_unit(length(velocity.linear), "m/s", 2), Type::small, canvas.theme().good,
                  to.x >= from.x ? Align::left : Align::right);
  }
}

void draw_world_axes(Canvas& canvas, const Viewport& viewport) {
  const Look& look = canvas.look;
  if (std::min(viewport.area.size().x, viewport.area.size().y) < look.px(150)) return;
  const Vec2 origin{viewport.area.low.x + look.px(34), viewport.area.high.y - look.px(30)};
  constexpr std::array names{"x", "y", "z"};
  for (int k = 0; k < 3; ++k) {
    const Vec2 way = viewport.way(world_axes[k]);
    if (length(way) < 0.2) continue;
    canvas.arrow(origin, origin + look.px(24) * way, look.theme.faint, look.stroke(1.2));
    canvas.text(origin + look.px(24) * way + look.px(8) * unit(way), names[k], Type::small,
                look.theme.faint, Align::centre);
  }
}

void draw_body_axes(Canvas& canvas, const Viewport& viewport, const State& state) {
  const Theme& theme = canvas.theme();
  for (const int body : some_movers(*state.world, 6)) {
    if (!state.world->bodies[body].shape3) continue;
    const Vec2 centre = viewport.pixel(state.position_of(body));
    const double radius = viewport.scale * state.world->bodies[body].radius();
    const auto draw = [&](const Vec3& vector, double size, const char* name, Colour colour) {
      if (vector != Vec3())
        draw_named_arrow(canvas, centre, centre + size * radius * viewport.way(unit(vector)), name,
                         colour);
    };
    constexpr std::array names{"$x$", "$y$", "$z$"};
    for (int k = 0; k < 3; ++k)
      draw(state.turned(body, world_axes[k]), 0.75, names[k], theme.faint);
    draw(state.velocity_of(body).angular, 1.0, "$Ω$", theme.good);
    draw(angular_momentum(state, body), 1.25, "$I Ω$", theme.lanes[1]);
  }
}

}  // namespace sweeplab
