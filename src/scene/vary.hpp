#pragma once

#include "scene/value.hpp"

namespace sweeplab {

/// One entry of a scene's "vary".
struct Varied {
  std::string path;
  std::vector<std::string> values;  ///< Each in JSON.
};

/// From a checked scene, in its order. Throws PlacedError.
std::vector<Varied> read_varied(const Value& root);

}  // namespace sweeplab
