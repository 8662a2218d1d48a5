#pragma once

#include "lab/homework/attempt.hpp"

namespace sweeplab {

/// A classic mistake, and how to make it. Two ways of making one may share a name.
struct Slip {
  /// A number that the student chose, and that has to be worked out from their forces.
  struct Unknown {
    double (*right_value)(const Attempt&) = nullptr;
    std::array<double, 3> likely = {};  ///< For when there is only one force to go on.
  };

  std::string_view name;
  /// {value} and {right} stand for the unknown, and {rows} for those that never moved.
  std::string_view explanation;
  /// False if the slip cannot be made in this solve.
  bool (*commit)(Attempt&, double unknown);
  std::optional<Unknown> unknown = {};
  /// Then the forces are right, and only written in another way.
  bool is_convention = false;
};

std::span<const Slip> classic_slips();

/// A slip that fits a student's numbers.
struct FoundSlip {
  std::string name;
  std::string explanation;
  bool is_convention = false;
  bool operator==(const FoundSlip&) const = default;
};

FoundSlip describe_slip(const Slip& slip, const Attempt& right, double unknown);

}  // namespace sweeplab
