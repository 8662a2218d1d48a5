#pragma once

#include "lab/homework/exercises.hpp"
#include "lab/session/lane.hpp"

namespace sweeplab {

/// All that the window says about a script, apart from its lane.
struct ScriptReview {
  struct Printed {
    int sweep = 0;
    std::string text;
  };
  std::vector<Printed> console;  ///< Up to any fault.
  std::optional<ScriptFault> fault;
  std::optional<Verdict> against_pgs;  ///< If the scene sets no exercise, and something touches.
  std::optional<ExerciseResult> exercise;
};

/// Runs a script in place of the lane's own, on the solve from `state`.
ScriptReview review_script(const Lane& lane, const State& state, const Script& script);

}  // namespace sweeplab
