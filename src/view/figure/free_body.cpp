#include <map>

#include "base/text.hpp"
#include "physics/constraints/row_pushes.hpp"
#include "view/figure/picture.hpp"

namespace sweeplab {
namespace {

struct NamedForce {
  std::string_view name;
  Vec3 force;
  Vec3 couple = {};
};

/// The weight, the load, and one force for each kind of push from each other body.
std::vector<NamedForce> forces_on(const Body& body, const Vec3& gravity,
                                  std::span<const Push> pushes) {
  constexpr std::array names{"normal", "friction", "link", "joint", "spring", "elastic", "stopped"};
  std::map<std::tuple<Push::Kind, int, int>, Twist3> sums;
  for (const Push& push : pushes)
    if (push.body == body.id) sums[{push.kind, push.by, push.tie}] += {push.force, push.couple};
  std::vector<NamedForce> forces{{"weight", body.mass * gravity},
                                 {"load", body.load.linear, body.load.angular}};
  for (const auto& [key, sum] : sums)
    forces.push_back({names[static_cast<int>(std::get<0>(key))], sum.linear, sum.angular});
  return forces;
}

/// Rows give their forces as they are part way through the solve. A bounce adds to them. At the
/// end, they are what the body receives.
std::vector<Push> pushes_on_show(const Shot& shot, const Record& latest) {
  if (!shot.has_rows() || shot.shows_split() || !shot.stepping ||
      shot.place == shot.record->clamped(solve_end))
    return latest.pushes();
  const auto of_rows = [&](const Problem& problem, std::span<const double> c) {
    return pushes_of_rows(shot.record->before, problem, shot.record->contacts, c);
  };
  std::vector<Push> pushes = of_rows(*shot.rows.problem, shot.rows.c);
  if (shot.shows_other_rows())
    std::ranges::copy(of_rows(shot.forces().problem, shot.forces().final_c),
                      std::back_inserter(pushes));
  return pushes;
}

/// Writes labels on patches of paper, and moves each on until it is clear of the others.
class Labeller {
 public:
  Labeller(Canvas& canvas, const Bounds& area) : canvas_(canvas), area_(area) {}

  void write(Vec2 tip, Vec2 way, const std::string& text, Colour colour) {
    const Look& look = canvas_.look;
    const Vec2 half =
        Vec2{look.width(text, Type::small) + look.px(6), look.height(Type::small)} / 2;
    Vec2 centre = tip + Vec2{way.x * (half.x + look.px(4)), way.y * (half.y + look.px(4))};
    centre = {std::min(std::max(centre.x, area_.low.x + half.x), area_.high.x - half.x),
              std::min(std::max(centre.y, area_.low.y + half.y), area_.high.y - half.y)};
    const auto covers = [&](const Bounds& other) {
      return other.overlaps({centre - half, centre + half});
    };
    const double step = (centre.y > area_.centre().y ? -1 : 1) * half.y / 2;
    for (int tries = 0; tries < 40 && std::ranges::any_of(taken_, covers); ++tries)
      centre.y += step;
    canvas_.fill(taken_.emplace_back(Bounds{centre - half, centre + half}),
                 look.theme.paper.faded(0.85));
    canvas_.text(centre, text, Type::small, colour, Align::centre);
  }

 private:
  Canvas& canvas_;
  Bounds area_;
  std::vector<Bounds> taken_;
};

}  // namespace

// As on a blackboard, every arrow starts at the centre.
void draw_free_body(Canvas& canvas, const Viewport& viewport, const Shot& shot,
                    const Record& latest, int chosen_body) {
  const Look& look = canvas.look;
  const std::vector<Body>& bodies = shot.state.world->bodies;
  int body = chosen_body;
  if (body < 0 || body >= count(bodies))
    body = static_cast<int>(std::ranges::find_if_not(bodies, &Body::fixed) - bodies.begin());
  if (body == count(bodies) || bodies[body].fixed()) return;

  const std::vector<Push> pushes = pushes_on_show(shot, latest);
  const std::vector<NamedForce> forces =
      forces_on(bodies[body], shot.setup->settings.gravity3(), pushes);
  double largest = 0;
  for (const NamedForce& one : forces) largest = worst(largest, length(one.force));
  if (!std::isfinite(largest)) return;

  const Vec2 centre = viewport.pixel(shot.state.position_of(body));
  const double longest = std::min(look.px(110), 0.25 * viewport.area.size().y);
  Labeller labeller(canvas, viewport.area);
  std::vector<Vec2> ways;
  for (const auto& [name, force, couple] : forces) {
    const Colour colour = name == "weight" || name == "load" ? look.theme.ink
                          : name == "friction"               ? look.theme.good
                                                             : look.theme.lanes[1];
    if (length(couple) > 1e-3 * largest * bodies[body].radius()) {
      draw_turning_arrow(canvas, centre, look.px(20), dot(couple, viewport.axes.z), colour);
      labeller.write(centre + look.px(20) * Vec2{1, -1}, {1, -1},
                     fmt::format("{} {} N·m", name, rounded(length(couple), 3)), colour);
    }
    if (length(force) <= 1e-3 * largest) continue;
    // Arrows that point the same way stand side by side.
    const Vec2 way = viewport.way(unit(force));
    const auto alike =
        std::ranges::count_if(ways, [&](Vec2 other) { return dot(way, other) > 0.98; });
    const Vec2 from = centre + look.px(12) * static_cast<double>(alike) * perp(way);
    const Vec2 tip = from + longest * length(force) / largest * way;
    ways.push_back(way);
    canvas.arrow(from, tip, colour, look.stroke(2.6));
    labeller.write(tip, way, fmt::format("{} {}", name, with_unit(length(force), "N", 3)), colour);
  }
}

}  // namespace sweeplab
