#pragma once

#include <string>

#include "physics/methods/method.hpp"
#include "scene/section.hpp"

namespace sweeplab {

// Each takes the scene of one lane, before any method's defaults have been filled in.

/// The method that it names, or else the usual one among those that ignore the fewest of its keys.
const Method& method_of(const Section& scene, const World& world);

/// Tells of the keys that have no effect under its method. It is empty if there are none.
std::string notice_of_ignored_keys(const Section& scene, int lane, const World& world,
                                   const Method& method);

/// The settings that decide which methods can run it, whatever its own method is.
Settings options_of(const Section& scene);

}  // namespace sweeplab
