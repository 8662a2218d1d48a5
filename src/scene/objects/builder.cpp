#include "scene/objects/builder.hpp"

namespace sweeplab {

void Builder::begin_object(const Section& object, int index) {
  object_ = index;
  friction_ = object.number("friction");
  restitution_ = object.number("restitution");
}

int Builder::add_point(Form form, double mass, Vec2 position, Vec2 velocity) {
  const int index = count(world.bodies);
  world.bodies.push_back({form, index, object_, mass, 0, friction_, restitution_, nullptr});
  states.push_back({position, 0, {mass > 0 ? velocity : Vec2{}, 0}});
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

void Builder::add_link(int a, int b, double length, Vec2 anchor_a, Vec2 anchor_b) {
  world.links.push_back({a, b, anchor_a, anchor_b, length, count(world.links), object_});
}

}  // namespace sweeplab
