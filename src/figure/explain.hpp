#pragma once

#include "lab/inspection.hpp"

namespace sweeplab {

/// A move, in words and arithmetic.
struct Explanation {
  std::vector<std::string> formula;
  std::vector<std::string> notes;
};

/// With `as_question`, a row update's numbers are left for the student to put in.
Explanation explain_move(const Inspection& inspection, Place place, bool as_question = false);

/// The same for the row update that led to `moment`.
Explanation explain_update(const Inspection& inspection, const RowsMoment& moment, Place place,
                           bool as_question);

/// "sweep 2 of 3 · row 1"
std::string describe_place(const Inspection& inspection, Place place);

/// What is known about c*, if that needs saying.
std::string describe_reference(const Reference& reference);

}  // namespace sweeplab
