#include "scene/schema.hpp"

#include <iostream>

#include "cli/commands.hpp"
#include "scene/fields.hpp"

namespace sweeplab::cli {

ExitStatus schema() {
  std::cout << json_schema(scene_format());
  return done;
}

}  // namespace sweeplab::cli
