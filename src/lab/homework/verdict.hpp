#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/homework/student_trace.hpp"

namespace sweeplab {

/// A slip that fits a student's numbers.
struct FoundSlip {
  std::string name;
  std::string explanation;
  bool is_convention = false;
  bool operator==(const FoundSlip&) const = default;
};

/// For numbers that never leave their start, which says too little to name any other slip.
inline FoundSlip not_begun(std::string explanation) {
  return {"not begun", std::move(explanation)};
}

/// Slips that together give all of a student's numbers.
using Cause = std::vector<FoundSlip>;

/// What a student is told about their work.
struct Verdict {
  enum class Kind { correct, unfinished, wrong, script_error, not_run };

  Kind kind = Kind::wrong;
  std::string explanation = {};
  std::vector<std::string> slips = {};        ///< Each that would give all of their numbers.
  std::optional<int> first_wrong_sweep = {};  ///< Or frame, or iteration.
  StudentTrace trace = {};                    ///< As it was read, if it has forces.

  bool passes() const { return kind == Kind::correct; }
  bool has_not_begun() const { return slips == std::vector{not_begun({}).name}; }

  void add_cause(const Cause& cause, std::string_view opening);
  /// They are all single slips, or all pairs. `line` is what each line of the work is, as "sweep".
  void add_causes(std::span<const Cause> causes, std::string_view line = "sweep");
};

}  // namespace sweeplab
