#pragma once

#include "physics/methods/rows/step.hpp"

namespace sweeplab {

/// A contact that is closed at the end of a step.
struct Arrival {
  int row = 0;
  double approach = 0;     ///< Its speed, at the start.
  double closed = 0;       ///< By how much the gap has shrunk.
  double restitution = 0;  ///< Zero if it is too slow to bounce.
  double rebound = 0;      ///< The speed at which Newton's rule has it leave, or 0 for no bounce.
};

/// A bat that turns far in a step catches up with the ball again, which gives the two a second
/// contact. A ball that had bounced at the first would have been gone by then.
struct SecondHit {
  int first_row = 0;
  int row = 0;
};

/// False if no contact that could bounce comes in quickly enough. It needs no rows.
bool has_quick_arrival(const Step& step);
std::vector<SecondHit> find_second_hits(const Step& step);
/// After the bodies have moved. They are in the order of their rows.
std::vector<Arrival> find_arrivals(const Step& step, std::span<const SecondHit> hits);

}  // namespace sweeplab
