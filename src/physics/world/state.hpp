#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "physics/geometry/distance.hpp"
#include "physics/world/memory.hpp"
#include "physics/world/world.hpp"

namespace sweeplab {

struct BodyState {
  Vec2 position;  ///< Of the centre of mass.
  double angle = 0;
  Twist velocity;
  bool operator==(const BodyState&) const = default;
};

inline Twist move_between(const BodyState& from, const BodyState& to) {
  return {to.position - from.position, to.angle - from.angle};
}

inline void shift(BodyState& body, const Twist& move) {
  body.position += move.linear;
  body.angle += move.angular;
}

/// A body in space. Its spin is in the world's frame.
struct BodyState3 {
  Vec3 position;
  Quaternion orientation;  ///< From its own frame to the world's.
  Twist3 velocity;
};

/// What such a body has besides a `BodyState`, whose angle then stays at zero.
struct OutOfPlane {
  double z = 0;
  double vz = 0;
  Vec2 spin = {};  ///< About x and y.
  Quaternion orientation = {};

  bool operator==(const OutOfPlane&) const = default;
};

/// An affine body's points are at Q X + position.
struct Deformation {
  Mat2 a = identity;
  Mat2 rate;
  bool operator==(const Deformation&) const = default;
};

/// A point that has sunk through a polyline, which world/lines.hpp still holds it to.
struct SunkPoint {
  int point = 0;  ///< These two are ids.
  int line = 0;
  int segment = 0;
  double side = 1;  ///< Where it belongs: 1 is on the line's left, and −1 on its right.
};

/// How a joint's motor and limits stand. constraints/travel.hpp keeps this up.
struct TravelState {
  double slip = 0;    ///< How far a brake has crept, while it had strength to spare.
  double leeway = 0;  ///< How far a limit still stands back, for a joint that began outside it.
  bool has_arrived = false;  ///< Its motor was at a limit in the last step.
  double extra_speed = 0;    ///< What is added to the motor's speed in this step.
  bool is_arriving = false;  ///< Whether a limit is the reason.
  double angle = 0;          ///< Of a hinge in space, with its whole turns, after the last step.
};

/// All that carries over from one step to the next. The same state always gives the same step.
struct State {
  std::shared_ptr<const World> world;
  std::vector<BodyState> bodies;
  std::vector<Deformation> deformations = {};  ///< One for each body under ipc; otherwise none.
  Memory memory = {};
  std::uint64_t steps = 0;
  std::vector<SunkPoint> sunk = {};       ///< In the order of the points, and then of the lines.
  std::vector<TravelState> travels = {};  ///< By each joint's id, if any has a motor or limits.
  std::vector<OutOfPlane> out_of_plane = {};  ///< One for each body in space; otherwise none.

  // These serve the plane and space alike.

  bool is_in_space() const { return !out_of_plane.empty(); }
  Vec3 position_of(int body) const {
    const Vec2 at = bodies[body].position;
    return {at.x, at.y, is_in_space() ? out_of_plane[body].z : 0};
  }
  Quaternion orientation_of(int body) const {
    return is_in_space() ? out_of_plane[body].orientation : turn_by({0, 0, bodies[body].angle});
  }
  Twist3 velocity_of(int body) const {
    if (!is_in_space()) return bodies[body].velocity;
    const auto& [linear, angular] = bodies[body].velocity;
    const OutOfPlane& rest = out_of_plane[body];
    return {{linear.x, linear.y, rest.vz}, {rest.spin.x, rest.spin.y, angular}};
  }
  void set_velocity(int body, const Twist3& velocity) {
    bodies[body].velocity = in_plane(velocity);
    if (!is_in_space()) return;
    out_of_plane[body].vz = velocity.linear.z;
    out_of_plane[body].spin = in_plane(velocity.angular);
  }
  /// In space the turn is exact: q ← (cos ½θ, sin ½θ u) q, for a move of θ about u.
  void shift(int body, const Twist3& move) {
    bodies[body].position += in_plane(move.linear);
    if (!is_in_space()) {
      bodies[body].angle += move.angular.z;
      return;
    }
    OutOfPlane& rest = out_of_plane[body];
    rest.z += move.linear.z;
    if (move.angular != Vec3())
      rest.orientation = normalised(turn_by(move.angular) * rest.orientation);
  }
  /// Only for a world in space.
  void set_body(int body, const BodyState3& to);
  /// Takes another state's world and bodies, and nothing that a method remembers.
  void copy_bodies(const State& from) {
    std::tie(world, bodies, out_of_plane) = std::tie(from.world, from.bodies, from.out_of_plane);
  }

  /// A direction of the body's own frame, in the world's.
  Vec3 turned(int body, const Vec3& local) const {
    return is_in_space() ? out_of_plane[body].orientation * local
                         : Vec3(frame_of(body) * in_plane(local));
  }
  Vec3 to_world(int body, const Vec3& local) const {
    return position_of(body) + turned(body, local);
  }
  Vec3 to_local(int body, const Vec3& point) const;

  /// R I Rᵀ
  Mat3 inertia_of(int body) const;
  InverseMass3 inverse_mass_of(int body) const;
  /// aᵀ M b
  double weigh(int body, const Twist3& a, const Twist3& b) const {
    const Body& own = world->bodies[body];
    if (!is_in_space()) return own.weigh(in_plane(a), in_plane(b));
    return own.mass * dot(a.linear, b.linear) + dot(a.angular, inertia_of(body) * b.angular);
  }
  /// With no constraints: g + M⁻¹ load.
  Twist3 free_acceleration(int body, const Vec3& gravity) const {
    const Body& own = world->bodies[body];
    if (own.fixed()) return {};
    const Twist3 fall{gravity, {}};
    return own.load == Twist3() ? fall : fall + inverse_mass_of(body) * own.load;
  }
  /// Out of a ground.
  Vec3 normal_of(int ground) const {
    return is_in_space() ? turned(ground, world_axes[1]) : Vec3(half_plane_of(ground).normal);
  }
  /// Of everything but grounds.
  Bounds3 bounds3() const;
  /// Of one body's shape, or of its point.
  Bounds3 box_of(int body) const;

  // The rest are for the plane.

  /// From the body's frame to the world's, position aside.
  Mat2 frame_of(int body) const {
    return spins_within_outline(body) ? deformations[body].a * rotation(bodies[body].angle)
                                      : outline_frame_of(body);
  }
  /// Under ipc, a disc's outline stretches but does not turn.
  bool spins_within_outline(int body) const {
    return !deformations.empty() && world->bodies[body].form == Form::disc;
  }
  Mat2 outline_frame_of(int body) const {
    return deformations.empty() ? rotation(bodies[body].angle) : deformations[body].a;
  }
  Vec2 to_world(int body, Vec2 local) const {
    return bodies[body].position + frame_of(body) * local;
  }
  Polygon outline_of(int body) const;
  /// D, whose columns are the edges from its first node.
  Mat2 edges_of(const Triangle& triangle) const {
    const auto [a, b, c] = triangle.nodes;
    return {bodies[b].position - bodies[a].position, bodies[c].position - bodies[a].position};
  }
  HalfPlane half_plane_of(int ground) const {
    return {bodies[ground].position, perp(direction(bodies[ground].angle))};
  }
  Bounds bounds() const { return in_plane(bounds3()); }
};

/// In space, its turn is the shorter way round.
inline Twist3 move_between(const State& from, const State& to, int body) {
  if (!from.is_in_space()) return move_between(from.bodies[body], to.bodies[body]);
  return {to.position_of(body) - from.position_of(body),
          rotation_vector_of(to.orientation_of(body) * inverse_of(from.orientation_of(body)))};
}

}  // namespace sweeplab
