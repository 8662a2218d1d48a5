#pragma once

#include "lab/homework/verdict.hpp"
#include "physics/script/script.hpp"

namespace sweeplab {

struct ExerciseResult {
  int passed = 0;
  int systems = 0;
  Verdict verdict;  ///< Of the first system that failed, if any did.
};

/// Runs a script on systems that are made for the exercise of this name, and that no scene shows.
/// They are the same on every run.
ExerciseResult check_exercise(std::string_view name, const Script& script);

}  // namespace sweeplab
