#pragma once

#include <filesystem>

#include "lab/course/student_trace.hpp"
#include "lab/session/lane.hpp"

namespace sweeplab {

struct Verdict {
  bool agrees = false;
  std::string explanation;
  std::vector<std::string> slips;  ///< The classic slips that reproduce the whole trace.
  std::vector<Vec2> errors;        ///< (sweep, max|c − c*|) of the student's iterates.
};

/// Compares a student's iterates with the solve from `state`. If they differ, it runs the solver
/// again with each classic slip, and with each pair of them, to see which gives the student's.
Verdict verify_trace(const Lane& lane, const State& state, StudentTrace trace);

/// The same for a trace in a file. Throws InputError.
Verdict verify_file(const Lane& lane, const State& state, const std::filesystem::path& path);

}  // namespace sweeplab
