#pragma once

#include <string>

#include "physics/world/world.hpp"

namespace sweeplab {

// What a report calls things, so that they can be found in the scene.

/// Its name in quotes, or else such as `the hinge (objects.3)`.
std::string name_of_object(const World& world, int object);
/// The same, or for one body of many such as `part of the stack (objects.1)`.
std::string name_of_body(const World& world, int body);

}  // namespace sweeplab
