#include "scene/objects/builder.hpp"

namespace sweeplab {

void Builder::begin_object(const Section& object, int index) {
  object_ = index;
  friction_ = object.number("friction");
  restitution_ = object.number("restitution");
}

int Builder::add_point(Form form, double mass, const Vec3& position, const Vec3& velocity) {
  const int index = count(world.bodies);
  world.bodies.push_back({form, index, object_, mass, 0, friction_, restitution_, nullptr});
  const Twist3 motion{mass > 0 ? velocity : Vec3(), {}};
  states.push_back({in_plane(position), 0, in_plane(motion)});
  if (world.is_in_space()) states_in_space.push_back({position, {}, motion});
  return index;
}

int Builder::add_shape(const std::shared_ptr<const Shape>& shape, double mass,
                       const BodyState& state) {
  const int index =
      add_point(shape->pieces.empty() ? Form::disc : Form::polygon, mass, state.position);
  world.bodies[index].shape = shape;
  world.bodies[index].inertia = mass * shape->inertia_per_mass;
  states[index] = state;
  return index;
}

int Builder::add_shape(const std::shared_ptr<const Shape3>& shape, double mass,
                       const BodyState3& state) {
  const int index =
      add_point(shape->is_sphere() ? Form::sphere : Form::parts, mass, state.position);
  world.bodies[index].shape3 = shape;
  world.bodies[index].inertia = mass * trace(shape->inertia_per_mass) / 3;
  states_in_space[index] = state;
  return index;
}

Vec3 Builder::place_of(int body, const Vec3& local) const {
  if (world.is_in_space())
    return states_in_space[body].position + states_in_space[body].orientation * local;
  return states[body].position + rotation(states[body].angle) * in_plane(local);
}

void Builder::add_link(int a, int b, double length, const Vec3& anchor_a, const Vec3& anchor_b) {
  world.links.push_back({a, b, anchor_a, anchor_b, length, count(world.links), object_});
}

}  // namespace sweeplab
