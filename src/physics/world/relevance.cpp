#include "physics/settings/shared.hpp"
#include "physics/world/world.hpp"

namespace sweeplab {

bool setting::if_it_moves(const World& world, const Settings& /*given*/) { return world.moves(); }

bool setting::if_it_can_overlap(const World& world, const Settings& /*given*/) {
  return world.moves() && world.can_overlap();
}

bool setting::if_it_has_free_shapes(const World& world, const Settings& /*given*/) {
  return world.content == Content::objects && world.can_overlap();
}

bool setting::if_it_looks_ahead(const World& world, const Settings& given) {
  return given[speculative] && if_it_has_free_shapes(world, given);
}

bool setting::if_it_has_ties(const World& world, const Settings& /*given*/) {
  return world.has_ties();
}

bool setting::if_it_bounces(const World& world, const Settings& /*given*/) {
  return world.has_restitution();
}

bool setting::if_it_has_cones(const World& world, const Settings& /*given*/) {
  return world.is_in_space() && world.has_friction();
}

bool setting::if_it_tumbles(const World& world, const Settings& /*given*/) {
  return std::ranges::any_of(
      world.bodies, [](const Body& body) { return body.form == Form::parts && !body.fixed(); });
}

bool setting::is_in_joint_coordinates(const World& world, const Settings& given) {
  return world.has_ties() && given[coordinates] == Coordinates::joints;
}

}  // namespace sweeplab
