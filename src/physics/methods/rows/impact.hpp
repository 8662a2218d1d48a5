#pragma once

#include <functional>

#include "physics/methods/rows/arrivals.hpp"

namespace sweeplab {

/// The rows that take part in a step's bounces, and what is known of each.
struct Impact {
  Problem stop;  ///< Each has the b that would just stop its contact, and keep its tie as it is.
  std::vector<int> origins = {};       ///< Each one's number among the step's rows.
  std::vector<Arrival> arrivals = {};  ///< Blank for all but the normal rows of contacts.

  int size() const { return count(origins); }
};

/// Nothing if nothing bounces. With `starts_afresh`, the impulses that the bouncing contacts have
/// had in this step are taken back first.
std::optional<Impact> find_impact(Step& step, bool starts_afresh);

/// Gives the bodies an impulse of one of the step's rows, and adds that change to `changes`.
void give_impulse(Step& step, int row, double impulse, std::span<Twist3> changes);

/// One of the step's rows, with the b that would stop it. A tie asks only to have `changes` undone.
Row3 row_to_stop(const Step& step, int i, std::span<const Twist3> changes);

}  // namespace sweeplab
