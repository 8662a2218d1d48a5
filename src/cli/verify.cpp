#include "lab/homework/verify.hpp"

#include <iostream>

#include "cli/commands.hpp"
#include "physics/methods/simulation.hpp"
#include "platform/files.hpp"

namespace sweeplab::cli {

ExitStatus verify(const SceneArguments& scene, const std::string& file, int frame, bool partial) {
  const Lane lane = scene.load(Purpose::run);
  const Verdict verdict = verify_file(lane, state_at(lane, frame), path_from_utf8(file),
                                      partial ? Extent::partial : Extent::whole);
  std::cout << verdict.explanation << '\n';
  if (verdict.kind == Verdict::Kind::unfinished) std::cout << "With --partial, it passes.\n";
  if (verdict.kind == Verdict::Kind::wrong && verdict.slips.empty() && !verdict.trace.lines.empty())
    std::cout << "\"sweeplab trace --rows\" shows each of our updates.\n";
  return verdict.passes() ? done : failed;
}

}  // namespace sweeplab::cli
