#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/homework/student_trace.hpp"

namespace sweeplab {

/// What a student is told about their work.
struct Verdict {
  enum class Kind { correct, unfinished, wrong, script_error };

  Kind kind = Kind::wrong;
  std::string explanation = {};
  std::vector<std::string> slips = {};  ///< Each that would give all of their numbers.
  std::optional<int> first_wrong_sweep = {};
  StudentTrace trace = {};  ///< As it was read.

  bool passes() const { return kind == Kind::correct; }
};

}  // namespace sweeplab
