#pragma once

#include "physics/methods/record.hpp"

namespace sweeplab {

/// Where the user is: a frame, and a place in the solve that leads on from it.
struct Cursor {
  int frame = 0;
  int substep = 0;
  Place place = solve_start;
  bool operator==(const Cursor&) const = default;
};

enum class Stride { row, sweep, frame };

/// Where a row or a sweep leads, through the record of the step at `from` and on into the next.
/// Sweep by sweep the solve lasts at least `iterations`, so that other lanes can finish theirs.
Cursor stride_forwards(Cursor from, Stride stride, const Record& record, int iterations = 0);
/// It goes back no farther than the start of `first_frame`.
Cursor stride_backwards(Cursor from, Stride stride, const Record& record, int first_frame);
/// The place in another lane's record that goes with a place in this one. It is in the solve of the
/// same name, and unless both go row by row, at the end of an iteration.
Place matching_place(const Record& own, Place place, const Record& other);
/// Where a whole frame leads. A scene that does not move has only its solve's start and end.
Cursor stride_by_frame(Cursor from, bool forwards, int first_frame, bool moves);

}  // namespace sweeplab
