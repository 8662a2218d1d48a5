#pragma once

#include "lab/homework/programs.hpp"

namespace sweeplab {

/// All that the window says about a script, apart from its lane.
struct ScriptReview {
  struct Printed {
    int sweep = 0;
    std::string text;
  };
  std::vector<Printed> console;  ///< Up to any fault.
  std::optional<ScriptFault> fault;
  std::string method;                   ///< That it was compared with.
  std::optional<ProgramResult> result;  ///< Unless it has a fault, or there is nothing to compare.
};

/// Runs a script in place of the lane's own, on the solve from `state`, and then judges it as work
/// for `task`.
ScriptReview review_script(const Lane& lane, const State& state, const Script& script,
                           const HomeworkTask& task);

}  // namespace sweeplab
