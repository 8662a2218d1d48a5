#include "physics/methods/watch/names.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace sweeplab {

std::string name_of_object(const World& world, int object) {
  const Object& own = world.objects[object];
  if (world.is_column()) return "the column";
  return own.name.empty() ? fmt::format("the {} (objects.{})", own.type, object)
                          : in_quotes(own.name);
}

std::string name_of_body(const World& world, int body) {
  const Body& own = world.bodies[body];
  if (own.form == Form::ground && world.objects[own.object].name.empty()) return "the ground";
  const auto is_beside = [&](int other) {
    return other >= 0 && other < count(world.bodies) && world.bodies[other].object == own.object;
  };
  const std::string object = name_of_object(world, own.object);
  return is_beside(body - 1) || is_beside(body + 1) ? "part of " + object : object;
}

}  // namespace sweeplab
