#include <iostream>

#include "cli/commands.hpp"
#include "lab/report/tables.hpp"
#include "lab/report/trace.hpp"
#include "physics/methods/simulation.hpp"

namespace sweeplab::cli {

ExitStatus show_system(const SceneArguments& scene, int frame) {
  const Lane lane = scene.load(Purpose::show_system);
  const State state = lane.world().moves() ? state_at(lane, frame) : lane.start;
  write_system(std::cout, system_at(lane, state), state);
  return done;
}

}  // namespace sweeplab::cli
