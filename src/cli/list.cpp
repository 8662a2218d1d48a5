#include <iostream>

#include "cli/commands.hpp"
#include "lab/document/built_in.hpp"

namespace sweeplab::cli {

ExitStatus list() {
  for (const BuiltIn& scene : built_in_scenes())
    std::cout << fmt::format("{:<25} {}\n", scene.name, scene.title);
  return done;
}

}  // namespace sweeplab::cli
