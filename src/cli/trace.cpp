#include "lab/report/trace.hpp"

#include <iostream>

#include "cli/commands.hpp"
#include "physics/methods/simulation.hpp"

namespace sweeplab::cli {

ExitStatus trace(const SceneArguments& scene, int frame, bool by_row, const std::string& solve) {
  const auto lane = std::make_shared<const Lane>(scene.load(Purpose::run));
  const TraceResult result =
      write_trace(std::cout, lane, state_at(*lane, frame),
                  {by_row ? TraceDetail::rows : TraceDetail::sweeps, solve, &std::cerr});
  if (!result.warning.empty()) std::cerr << "warning: " << result.warning << '\n';
  if (result.diverged) throw Diverged(*lane, frame);
  return done;
}

}  // namespace sweeplab::cli
