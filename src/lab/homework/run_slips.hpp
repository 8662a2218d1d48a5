#pragma once

#include "lab/homework/diagnosis.hpp"
#include "lab/session/lane.hpp"

namespace sweeplab {

/// Looks for a mistake that is not in the solve from `state`, but in the steps that led to it: for
/// the student's numbers in other frames, and in runs that made a slip in every step. It finds
/// nothing in a scene that is too large to run again and again.
std::optional<FoundSlip> find_run_slip(const Lane& lane, const State& state,
                                       const StudentTrace& trace);

}  // namespace sweeplab
