#include "scene/schema.hpp"

#include <iostream>

#include "cli/commands.hpp"
#include "lab/methods.hpp"

namespace sweeplab::cli {

ExitStatus schema() {
  std::cout << json_schema(scene_format());
  return done;
}

}  // namespace sweeplab::cli
