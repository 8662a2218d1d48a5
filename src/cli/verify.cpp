#include <iostream>

#include "cli/commands.hpp"
#include "lab/course/homework.hpp"
#include "physics/methods/simulation.hpp"
#include "platform/files.hpp"

namespace sweeplab::cli {

ExitStatus verify(const SceneArguments& scene, const std::string& trace_file, int frame) {
  const Lane lane = scene.load(Purpose::run);
  const Verdict verdict = verify_file(lane, state_at(lane, frame), path_from_utf8(trace_file));
  std::cout << verdict.explanation << '\n';
  return verdict.agrees ? done : failed;
}

}  // namespace sweeplab::cli
