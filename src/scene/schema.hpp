#pragma once

#include <string>

#include "scene/rules.hpp"

namespace sweeplab {

/// The JSON Schema (draft 7) of the tidy spelling of a scene, for editors to complete and check.
std::string json_schema(const Rule& scene);

}  // namespace sweeplab
