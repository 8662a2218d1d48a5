#pragma once

#include "lab/homework/attempt.hpp"
#include "lab/homework/verdict.hpp"

namespace sweeplab {

/// A classic mistake, and how to make it. Two ways of making one may share a name.
struct Slip {
  /// A number that the student chose, and that has to be worked out from their forces.
  struct Unknown {
    double (*right_value)(const Attempt&) = nullptr;
    std::array<double, 3> likely = {};  ///< For when there is only one force to go on.
  };

  std::string_view name;
  /// {value} and {right} stand for the unknown, {rows} for those that never moved, and {last} for
  /// the last row.
  std::string_view explanation;
  /// False if the slip cannot be made in this solve.
  bool (*commit)(Attempt&, double unknown);
  std::optional<Unknown> unknown = {};
  enum class Kind {
    mistake,
    convention,   ///< The forces are right, and only written in another way.
    last_resort,  ///< It fits so many traces that any other slip is more likely.
  };
  Kind kind = Kind::mistake;
};

std::span<const Slip> classic_slips();

FoundSlip describe_slip(const Slip& slip, const Attempt& right, double unknown);

}  // namespace sweeplab
