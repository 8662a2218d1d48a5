#include "physics/methods/watch/signs.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "physics/constraints/constraint.hpp"
#include "physics/geometry/distance.hpp"
#include "physics/methods/watch/names.hpp"
#include "physics/world/grab.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

constexpr double plain_turn = to_radians(10);  // That no one would take for rounding.
constexpr double plain_overrun = to_radians(5);
constexpr double torn_stretch = 0.5;

/// Whether a straight path goes into a static shape from outside, or ends over `radius` under a
/// ground.
bool enters(const State& state, int body, const Vec3& start, const Vec3& end, double radius) {
  const Body& info = state.world->bodies[body];
  if (info.form == Form::ground)
    return dot(end - state.position_of(body), state.normal_of(body)) < -radius;
  if (info.shape3)
    return first_hit(state, start, end, 0, [&](int one) { return one == body; }).has_value();
  const Vec2 from = in_plane(start);
  const Vec2 to = in_plane(end);
  if (nearest_on_edge(state.bodies[body].position, from, to).distance() > info.radius())
    return false;
  const Polygon outline = state.outline_of(body);
  for (int k = 0; k < count(outline) && !contains(outline, from); ++k)
    if (segments_cross(from, to, outline[k], outline[next_around(k, count(outline))])) return true;
  return false;
}

/// The first row of this kind that a joint is far from meeting. `says` gets the joint's name, and
/// the error with its unit.
std::optional<Sign> find_unmet_row(const State& state, RowKind kind, const Watched& watched,
                                   const auto& says) {
  const World& world = *state.world;
  for (const Joint& joint : world.joints) {
    const int body = world.mover_of(joint.a, joint.b);
    if (!watched(body)) continue;
    double size = infinity;
    for (const int end : {joint.a, joint.b})
      if (!world.bodies[end].fixed() && world.bodies[end].has_shape())
        size = std::min(size, 2 * world.bodies[end].radius());

    const Constraint& constraint = *joint.constraint;
    const Ends ends = ends_of(state, joint);
    for (int which = 0; which < constraint.row_count(); ++which) {
      if (constraint.drive(which).kind != Drive::Kind::rigid) continue;
      const double error = constraint.plain_error(ends, which);
      const double unmet = kind == RowKind::normal ? -error : std::abs(error);
      const bool is_turn = constraint.name(which).is_torque;
      if (unmet > (is_turn ? (kind == RowKind::normal ? plain_overrun : plain_turn)
                           : tolerances::deep_overlap * size) &&
          constraint.row3(ends, which).kind == kind)
        return Sign{body,
                    says(name_of_object(world, joint.object),
                         is_turn ? rounded(to_degrees(unmet), 2) + "°" : with_unit(unmet, "m", 2))};
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Sign> find_sinking(const State& state, double slop, CollisionDetector& detector,
                                 const Watched& watched) {
  const World& world = *state.world;
  std::vector<Contact> contacts;
  detector.detect(state, std::vector<double>(state.bodies.size()), contacts);
  const Contact* deepest = nullptr;
  for (const Contact& contact : contacts) {
    const double thickness =
        std::min(world.bodies[contact.a].thickness(), world.bodies[contact.b].thickness());
    if (-contact.gap > slop + tolerances::deep_overlap * thickness &&
        (deepest == nullptr || contact.gap < deepest->gap) &&
        watched(world.mover_of(contact.a, contact.b)))
      deepest = &contact;
  }
  if (deepest == nullptr) return std::nullopt;
  const int sinker = world.mover_of(deepest->a, deepest->b);
  const std::string name = name_of_body(world, sinker);
  const std::string other = name_of_body(world, deepest->a + deepest->b - sinker);
  return Sign{sinker, fmt::format("{} was {} deep in {}", name, with_unit(-deepest->gap, "m", 2),
                                  other == name ? "another part" : other)};
}

std::optional<Sign> find_falling_through(const State& before, const State& state,
                                         CollisionDetector& detector, const Watched& watched) {
  const World& world = *state.world;
  if (!world.has_shapes() || world.is_column()) return std::nullopt;
  // A core that is clear of a surface cannot reach it by a much shorter move than its own depth.
  // One that creeps in has been reported as sinking.
  std::vector<double> travels(before.bodies.size());
  std::vector<bool> fast(before.bodies.size());
  for (int i = 0; i < count(before.bodies); ++i) {
    travels[i] = fastest_point(move_between(before, state, i), world.bodies[i].radius());
    fast[i] = travels[i] > tolerances::deep_overlap * world.bodies[i].thickness();
    if (!fast[i]) travels[i] = 0;
  }
  if (max_abs(travels) == 0) return std::nullopt;
  detector.find_pairs(state, travels);
  for (auto [body, other] : detector.pairs()) {
    if (world.bodies[body].fixed()) std::swap(body, other);
    if (!fast[body] || !world.bodies[other].fixed() || !watched(body)) continue;
    const Body& own = world.bodies[body];
    const Vec3 core = own.shape ? own.shape->core : own.shape3->parts[0].middle();
    Vec3 from = before.to_world(body, core);
    // Only the path relative to a kinematic body counts.
    if (world.bodies[other].is_kinematic())
      from = state.to_world(other, before.to_local(other, from));
    if (enters(state, other, from, state.to_world(body, core), world.bodies[body].radius()))
      return Sign{body, fmt::format("{} crossed {}", name_of_body(world, body),
                                    name_of_body(world, other))};
  }
  return std::nullopt;
}

std::optional<Sign> find_toppling(const State& start, const State& state, const Watched& watched) {
  const World& world = *state.world;
  for (int i = 0; i < std::min(count(start.bodies), count(state.bodies)); ++i)
    if (world.bodies[i].has_corners() && turning_of(move_between(start, state, i)) > plain_turn &&
        watched(i))
      return Sign{i, fmt::format("{} should stand still, and has tipped", name_of_body(world, i))};
  return std::nullopt;
}

std::optional<Sign> find_open_joint(const State& state, const Watched& watched) {
  return find_unmet_row(state, RowKind::equality, watched,
                        [](const auto& joint, const auto& error) {
                          return fmt::format("{} was open by {}", joint, error);
                        });
}

std::optional<Sign> find_passed_limit(const State& state, const Watched& watched) {
  return find_unmet_row(state, RowKind::normal, watched, [](const auto& joint, const auto& error) {
    return fmt::format("{} was {} beyond it", joint, error);
  });
}

std::optional<Sign> find_torn_link(const State& start, const State& state, const Watched& watched) {
  const World& world = *state.world;
  for (const Link& link : world.links) {
    if (link.elasticity) continue;
    const double stretch = stretch_of(state, link);
    const double error = link.is_rope ? stretch : std::abs(stretch);
    const int body = world.mover_of(link.a, link.b);
    if (error <= torn_stretch || !watched(body)) continue;

    // A link may be given a length that it does not start with.
    const auto first = std::ranges::lower_bound(start.world->links, link.id, {}, &Link::id);
    const double given = first != start.world->links.end() ? stretch_of(start, *first) : 0;
    if (error > torn_stretch + (link.is_rope ? std::max(0.0, given) : std::abs(given)))
      return Sign{body, fmt::format("{}{} was {}% too {}",
                                    world.objects[link.object].type == "link" ? "" : "a link of ",
                                    name_of_object(world, link.object), rounded(100 * error, 2),
                                    stretch > 0 ? "long" : "short")};
  }
  return std::nullopt;
}

}  // namespace sweeplab
