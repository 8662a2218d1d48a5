#pragma once

#include "lab/homework/verdict.hpp"
#include "physics/solvers/worksheet.hpp"

namespace sweeplab {

/// Judges what a student typed for one stage of an iteration: a number, or a list with one for each
/// row. Each may be a sum, and three digits are enough.
Verdict judge_exercise(const Exercise& exercise, std::string_view typed);

}  // namespace sweeplab
