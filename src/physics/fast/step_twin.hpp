#pragma once

#include "physics/methods/rows/step.hpp"

namespace sweeplab {

/// The tuned twin of a method's whole step.
class StepTwin {
 public:
  virtual ~StepTwin() = default;

  /// As the method's own step, but it leaves the problem unbuilt.
  virtual Outcome take(Step& step) = 0;
  /// The rows of the last step and their forces, for drawing. Only friction rows have the right b.
  virtual const Problem& rows_of(const State& start, std::span<const Contact> contacts) = 0;
};

}  // namespace sweeplab
