#include "view/figure/camera.hpp"

namespace sweeplab {
namespace {

/// What a camera must take in, along its own axes.
struct Seen {
  explicit Seen(Orbit from) : orbit(from) {}

  void include(const Vec3& point, double radius = 0) {
    const Vec3 own = to_own * point;
    box.include(Bounds3{own, own}.grown(radius));
  }
  void include(const Bounds3& of_world) {
    for (int k = 0; k < 8 && !of_world.empty(); ++k) include(of_world.corner(k));
  }
  void include(const State& state) {
    for (int i = 0; i < count(state.bodies); ++i) {
      const Body& body = state.world->bodies[i];
      if (const auto& bin = state.world->objects[body.object].bin; bin && body.fixed()) {
        for (int k = 0; k < 8 && is_floor_of_bin(*state.world, i); ++k)
          include(state.to_world(i, bin->corner(k)));
      } else if (body.shape3) {
        for (const Part& part : body.shape3->parts)
          for (const Vec3& point : part.points()) include(state.to_world(i, point), part.rounding);
      } else {
        include(state.box_of(i));
      }
    }
  }

  Vec3 middle() const { return orbit.axes() * box.centre(); }
  Vec2 size() const { return in_plane(box).size(); }
  double extent() const { return std::max(size().x, size().y); }

  Orbit orbit;
  Mat3 to_own = transpose(orbit.axes());
  Bounds3 box;
};

bool has_own_frame(const Section& scene) {
  const Section camera = scene.section("camera");
  return scene.integer("dimensions") == 3 ? camera.has("position") || camera.has("size")
                                          : scene.has("camera");
}

void include_swing(Seen& seen, const State& state) {
  std::vector<double> rope(state.bodies.size());  // The length of links back to a hook.
  std::vector<Vec3> hook(state.bodies.size());
  Bounds3 swing;
  // The camera draws back for links that stretch, but joints need their room from the start.
  const double room = state.world->joints.empty() ? 1.02 : 1.15;
  std::vector<Link> ties = state.world->links;
  for (const Joint& joint : state.world->joints)
    ties.push_back({joint.a,
                    joint.b,
                    {},
                    {},
                    length(state.position_of(joint.b) - state.position_of(joint.a))});
  for (const Link& link : ties) {
    const bool from_hook = state.world->bodies[link.a].fixed();
    if (!from_hook && rope[link.a] == 0) continue;
    if (state.world->bodies[link.b].fixed()) return;  // A bridge stays about where it is.
    hook[link.b] = from_hook ? state.position_of(link.a) : hook[link.a];
    rope[link.b] = rope[link.a] + link.length;
    const double own = state.world->joints.empty() ? 0 : state.world->bodies[link.b].radius();
    const Vec3 out = state.position_of(link.b) - hook[link.b];
    const double sideways = length(Vec2{out.x, out.z}) + own;
    const double deep = state.is_in_space() ? sideways : 0;
    swing.include(Bounds3{hook[link.b] - Vec3{sideways, room * rope[link.b] + own, deep},
                          hook[link.b] + Vec3{sideways, 0, deep}});
  }
  if (!state.is_in_space() || swing.empty()) return seen.include(swing);
  // It sweeps out a bowl, and never reaches the corners of that box.
  const Vec3 rim{swing.centre().x, swing.high.y, swing.centre().z};
  for (int k = 0; k < 16; ++k) {
    const Vec2 round = direction(pi * k / 8);
    const Vec3 out{round.x * swing.size().x / 2, 0, round.y * swing.size().z / 2};
    seen.include(rim + 0.7 * out - 0.75 * swing.size().y * world_axes[1]);
    seen.include(rim + out - 0.3 * swing.size().y * world_axes[1]);
  }
  seen.include(rim - swing.size().y * world_axes[1]);
}

}  // namespace

Camera fit_camera(std::span<const State* const> states, Orbit orbit) {
  Seen seen(orbit);
  for (const State* state : states) {
    seen.include(*state);
    if (seen.box.empty()) continue;
    // The bar of the shelf's force goes above the column.
    if (const std::optional<double> shelf = state->world->shelf)
      seen.include(Vec3{0, *shelf + 1.5, 0});
    if (!state->world->has(Form::ground)) include_swing(seen, *state);

    const Vec3 middle = seen.middle();
    for (int i = 0; i < count(state->bodies); ++i)
      if (state->world->bodies[i].form == Form::ground)
        seen.include(middle - dot(middle - state->position_of(i), state->normal_of(i)) *
                                  state->normal_of(i));
  }
  if (seen.box.empty()) return {.centre = {}, .orbit = orbit};
  return {seen.middle(),
          in_plane(seen.box).grown(seen.extent() > 0 ? 0.09 * seen.extent() : 1).size(), orbit};
}

Orbit orbit_of(const Section& scene) {
  if (scene.integer("dimensions") == 2) return {};
  return {to_radians(scene.section("camera").number("yaw")),
          to_radians(scene.section("camera").number("pitch"))};
}

Camera opening_camera(const Scene& scene, std::optional<Orbit> orbit) {
  const Orbit from = orbit.value_or(orbit_of(scene.section()));
  if (const Section camera = scene.section().section("camera"); has_own_frame(scene.section()))
    return {camera.vector("position"), camera.point("size"), from};
  std::vector<const State*> starts;
  starts.reserve(scene.lanes.size());
  for (const auto& lane : scene.lanes) starts.push_back(&lane->start);
  return fit_camera(starts, from);
}

Camera following_motion(const Camera& opening, const Session& session) {
  if (has_own_frame(session.scene().section())) return opening;
  const Vec3 centre = Seen(opening.orbit).to_own * opening.centre;
  const auto around = [&](double factor) {
    return Bounds{in_plane(centre) - (factor / 2) * opening.size,
                  in_plane(centre) + (factor / 2) * opening.size};
  };
  Bounds bounds = around(1);
  const auto make_room = [&](const Bounds3& covered, double most_growth) {
    Seen seen(opening.orbit);
    seen.include(covered);
    if (!covered.empty())
      bounds.include(in_plane(seen.box)
                         .grown(0.03 * std::max(opening.size.y, seen.size().y))
                         .within(around(most_growth)));
  };
  make_room(session.frame().swing, 4);     // A chain that has blown up is let go,
  make_room(session.frame().travel, 100);  // and so is a body that would be a speck.
  return {opening.orbit.axes() * Vec3{bounds.centre().x, bounds.centre().y, centre.z},
          bounds.size(), opening.orbit};
}

std::optional<Camera> close_up(const Session& session, Orbit orbit) {
  if (has_own_frame(session.scene().section())) return std::nullopt;
  Seen seen(orbit);
  for (const LaneFrame& lane : session.frame().lanes) {
    if (!lane.state.world->hangs_freely()) return std::nullopt;
    seen.include(lane.state);
  }
  const double extent = seen.extent();
  if (extent <= 0 || !std::isfinite(extent) || extent > 1e7) return std::nullopt;
  return Camera{seen.middle(), seen.size() + extent * Vec2{0.2, 0.08}, orbit};
}

}  // namespace sweeplab
