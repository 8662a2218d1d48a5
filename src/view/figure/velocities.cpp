#include "view/figure/velocities.hpp"

#include "base/text.hpp"
#include "physics/world/gyroscopic.hpp"
#include "view/plot/set_prose.hpp"

namespace sweeplab {
namespace {

/// Beside the middle of a line, on the side away from `other`.
void name_beside(Canvas& canvas, Vec2 from, Vec2 to, Vec2 other, std::string_view name,
                 Colour colour) {
  const Look& look = canvas.look;
  const Vec2 side = (cross(to - from, other - from) > 0 ? -1 : 1) * perp(unit(to - from));
  const double reach = std::abs(side.x) * set_label(look, name, Type::body).width / 2 +
                       std::abs(side.y) * look.px(9) + look.px(7);
  draw_label(canvas, (from + to) / 2 + reach * side, name, Type::body, colour, Align::centre);
}

/// A velocity, what is added to it, and their sum.
struct ArrowSum {
  Vec2 first;
  Vec2 total;
  std::array<std::string_view, 3> names;
};

void draw_sum(Canvas& canvas, Vec2 at, const ArrowSum& sum, bool named, double apart) {
  const Theme& theme = canvas.theme();
  const auto name = [&](int i) { return named ? sum.names[i] : ""; };
  const Vec2 bend = at + sum.first;
  const Vec2 tip = at + sum.total;
  if (apart > 0) {  // In a column all three are on one line.
    const Vec2 aside{apart, 0};
    draw_named_arrow(canvas, at - aside, bend - aside, name(0), theme.faint);
    draw_named_arrow(canvas, bend, tip, name(1), theme.lanes[1]);
    draw_named_arrow(canvas, at + aside, tip + aside, name(2), theme.ink);
    return;
  }
  const double width = canvas.look.stroke(2.2);
  canvas.arrow(at, bend, theme.faint, width);
  canvas.arrow(bend, tip, theme.lanes[1], width);
  canvas.arrow(at, tip, theme.ink, width);
  if (length(sum.first) > 2) name_beside(canvas, at, bend, tip, name(0), theme.faint);
  if (length(tip - bend) > 2) name_beside(canvas, bend, tip, at, name(1), theme.lanes[1]);
  if (length(sum.total) > 2) name_beside(canvas, at, tip, bend, name(2), theme.ink);
}

/// Each row of J is an arrow at each of its free bodies: the way that its force pushes.
void draw_jacobian(Canvas& canvas, const Viewport& viewport, const Shot& shot,
                   const std::function<Vec2(int)>& place, double longest, double apart) {
  const Problem& problem = *shot.rows.problem;
  const Look& look = canvas.look;
  for (int i = 0; i < problem.size() && problem.size() <= most_bodies_with_arrows; ++i) {
    const RowOfJ3 row = rigid_rows(problem).row(i);
    const Vec2 axis = viewport.way(row.axis);
    const Colour colour = i == shot.current_row || i == shot.hovered_row ? look.theme.cursor
                          : i % 2 == 0                                   ? look.theme.ink
                                                                         : look.theme.lanes[1];
    const Vec2 aside =
        apart > 0 ? Vec2{(i % 2 - 0.5) * apart, 0} : look.px(i % 2 == 0 ? 13 : -13) * perp(axis);
    const double size =
        apart > 0 ? longest
                  : std::min(longest, 0.42 * length(place(row.second) - place(row.first)));
    if (shot.tab == SystemTab::unscaled_jacobian) {
      canvas.arrow(place(row.first) + aside, place(row.second) + aside, colour, look.stroke(2.2));
      name_beside(canvas, place(row.first) + aside, place(row.second) + aside, place(row.first),
                  "$e$", colour);
      continue;
    }
    for (const auto& [body, sign] : {std::pair{row.first, -1.0}, {row.second, 1.0}}) {
      if (shot.record->before.world->bodies[body].fixed()) continue;
      const Vec2 from = place(body) + aside;
      const std::string name =
          problem.size() <= 6 && size > look.px(26) ? fmt::format("$J_{}$", i) : "";
      if (apart > 0) {
        draw_named_arrow(canvas, from, from + sign * size * axis, name, colour);
        continue;
      }
      canvas.arrow(from, from + sign * size * axis, colour, look.stroke(2.2));
      name_beside(canvas, from, from + sign * size * axis, place(body), name, colour);
    }
  }
}

/// Where the bodies and their links are about to be.
void draw_destinations(Canvas& canvas, const Shot& shot, const std::function<Vec2(int)>& target) {
  const Look& look = canvas.look;
  const World& world = *shot.state.world;
  for (const Link& link : world.links)
    canvas.dashed(std::array{target(link.a), target(link.b)}, shot.colour, look.stroke(1.6));
  for (int i = 0; i < count(world.bodies); ++i)
    if (!world.bodies[i].fixed()) canvas.dot(target(i), look.stroke(5), shot.colour.faded(0.45));
}

}  // namespace

std::vector<StepVelocities> velocities_of(const Shot& shot) {
  const State& state = shot.record->before;
  const StepSettings& settings = shot.setup->settings;
  const Problem& problem = *shot.rows.problem;
  std::vector<double> accelerations(problem.accelerations.size());
  problem.operators->find_accelerations(shot.rows.c, accelerations);

  std::vector<StepVelocities> velocities(state.bodies.size());
  for (int i = 0; i < count(velocities); ++i) {
    if (state.world->bodies[i].fixed()) continue;
    const Twist3 tentative =
        state.is_in_space()
            ? free_velocity(state, i, settings.gravity3(), settings.h,
                            settings.solver[setting::gyroscopic])
            : state.velocity_of(i) + settings.h * state.free_acceleration(i, settings.gravity3());
    velocities[i] = {state.velocity_of(i), tentative,
                     tentative + settings.h * twist_in(state, accelerations, i)};
  }
  return velocities;
}

void draw_named_arrow(Canvas& canvas, Vec2 from, Vec2 to, std::string_view name, Colour colour) {
  const Look& look = canvas.look;
  const bool still = length(to - from) < 2;
  if (still)
    canvas.dot(from, look.stroke(2.5), colour);
  else
    canvas.arrow(from, to, colour, look.stroke(2.2));
  const Vec2 along = still ? Vec2{0, -1} : unit(to - from);
  const double reach =
      std::abs(along.x) * set_label(look, name, Type::body).width / 2 + look.px(13);
  draw_clear_label(canvas, to + reach * along, name, colour);
}

void draw_step_phase(Canvas& canvas, const Viewport& viewport, const Shot& shot,
                     const std::function<Vec2(int)>& place) {
  const double scale = viewport.scale;
  const World& world = *shot.state.world;
  if (shot.phase == StepPhase::none || count(world.bodies) > most_bodies_with_arrows) return;
  const Look& look = canvas.look;
  const double apart = world.is_column() ? std::min(0.3 * scale, look.px(34)) : 0;
  const double usual = std::min(look.px(80), (world.is_column() ? 0.3 : 0.38) * scale);
  if (shot.phase == StepPhase::jacobian)
    return draw_jacobian(canvas, viewport, shot, place, usual, apart);

  const std::vector<StepVelocities> velocities = velocities_of(shot);
  double fastest = 1e-12;
  for (const StepVelocities& body : velocities)
    fastest = std::max({fastest, length(body.start.linear), length(body.tentative.linear)});
  const double h = shot.setup->settings.h;
  const double longest = world.is_column() ? usual : std::min(look.px(150), 0.6 * scale);
  const bool to_scale = shot.phase == StepPhase::move && !world.is_column();
  const double stretch = to_scale ? h * scale : longest / fastest;
  if (to_scale)
    draw_destinations(canvas, shot, [&](int body) {
      return place(body) + h * scale * viewport.way(velocities[body].corrected.linear);
    });

  const bool named = world.bodies.size() <= 5 && (world.is_column() || longest > look.px(60));
  for (int i = 0; i < count(velocities); ++i) {
    if (world.bodies[i].fixed()) continue;
    const auto arrow = [&](const Twist3& v) { return stretch * viewport.way(v.linear); };
    const auto single = [&](const Twist3& v, std::string_view name) {
      if (world.is_column() || v.linear != Vec3())
        draw_named_arrow(canvas, place(i), place(i) + arrow(v), named ? name : "", look.theme.ink);
    };
    const auto& [start, tentative, corrected] = velocities[i];
    if (shot.phase == StepPhase::start)
      single(start, "$v$");
    else if (shot.phase == StepPhase::tentative)
      draw_sum(canvas, place(i), {arrow(start), arrow(tentative), {"$v$", "$h g$", "$v^*$"}}, named,
               apart);
    else if (shot.phase == StepPhase::needs)
      single(tentative, "$v^*$");
    else if (shot.phase == StepPhase::correction)
      draw_sum(canvas, place(i),
               {arrow(tentative), arrow(corrected), {"$v^*$", apart > 0 ? "push" : "", "$v^+$"}},
               named, apart);
    else
      single(corrected, "$v^+$");
  }
}

}  // namespace sweeplab
