#pragma once

#include "physics/methods/rows/step.hpp"

namespace sweeplab {

/// The tuned twin of a method's whole step.
class StepTwin {
 public:
  virtual ~StepTwin() = default;

  /// Whether it can take this step. If so, `take` may follow.
  virtual bool suits(const State& state, const Settings& settings) = 0;
  /// As the method's own step, but it leaves the problem unbuilt.
  virtual Outcome take(Step& step) = 0;
  /// Builds the rows of the last step, with their forces. Of the contacts' rows, only those of
  /// friction have the right b.
  virtual void build(const State& start, std::span<const Contact> contacts, Problem& problem) = 0;
};

}  // namespace sweeplab
