#pragma once

#include <functional>

#include "lab/session/lane.hpp"

namespace sweeplab {

/// A mistake that is not in the solve, but in the steps that led to it.
struct RunSlip {
  std::string name;
  std::string explanation;
};

/// Whether the solve from this state gives the student's numbers.
using GivesTrace = std::function<bool(const Lane&, const State&)>;

/// Looks for the student's numbers in other frames, and in runs that made a slip in every step.
/// It finds nothing in a scene that is too large to run again and again.
std::optional<RunSlip> find_run_slip(const Lane& lane, int frame, const GivesTrace& gives_trace);

}  // namespace sweeplab
