#include "physics/world/state.hpp"

#include "base/text.hpp"

namespace sweeplab {

std::string World::describe(int object) const {
  const Object& entry = objects[object];
  return fmt::format("objects.{} ({}{})", object, entry.type,
                     entry.name.empty() ? "" : fmt::format(" {}", in_quotes(entry.name)));
}

Polygon State::outline_of(int body) const {
  Polygon outline = world->bodies[body].shape->outline;
  const Mat2 frame = outline_frame_of(body);
  for (Vec2& p : outline) p = bodies[body].position + frame * p;
  return outline;
}

void State::set_body(int body, const BodyState3& to) {
  out_of_plane.resize(bodies.size());
  bodies[body].position = in_plane(to.position);
  out_of_plane[body].z = to.position.z;
  out_of_plane[body].orientation = to.orientation;
  set_velocity(body, to.velocity);
}

Vec3 State::to_local(int body, const Vec3& point) const {
  const Vec3 arm = point - position_of(body);
  return is_in_space() ? inverse_of(orientation_of(body)) * arm
                       : Vec3(inverse_of(frame_of(body)) * in_plane(arm));
}

Mat3 State::inertia_of(int body) const {
  const Body& own = world->bodies[body];
  if (!own.shape3 || own.inertia == 0) return diagonal_matrix({0, 0, own.inertia});
  return own.mass * turned_tensor(matrix_of(orientation_of(body)), own.shape3->inertia_per_mass);
}

InverseMass3 State::inverse_mass_of(int body) const {
  const Body& own = world->bodies[body];
  const auto [linear, angular] = own.inverse_mass();
  if (!own.shape3 || angular == 0) return {linear, diagonal_matrix({0, 0, angular})};
  return {linear,
          linear * turned_tensor(matrix_of(orientation_of(body)), own.shape3->inverse_inertia)};
}

Bounds3 State::box_of(int body) const {
  const Body& own = world->bodies[body];
  Bounds3 box;
  if (own.shape) {
    for (const Vec2 corner : outline_of(body)) box.include(corner);
  } else if (own.shape3) {
    const Mat3 turn = matrix_of(orientation_of(body));
    for (const Part& part : own.shape3->parts)
      for (const Vec3& point : part.points()) {
        const Vec3 at = position_of(body) + turn * point;
        box.include(Bounds3{at, at}.grown(part.rounding));
      }
  } else if (own.form != Form::ground) {
    box.include(position_of(body));
  }
  return box;
}

Bounds3 State::bounds3() const {
  Bounds3 all;
  for (int i = 0; i < count(bodies); ++i) all.include(box_of(i));
  return all;
}

}  // namespace sweeplab
