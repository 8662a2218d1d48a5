#pragma once

#include "view/records/record_view.hpp"

namespace sweeplab {

// A contact in space, seen from above.

/// The arithmetic of a move in which both friction rows are projected together.
Explanation explain_cone(const Record& record, const RowsMoment& moment, bool as_question);

/// The cone of the contact that is being stepped or pointed at, if there is one.
void write_cone(Sheet& sheet, const Shot& shot, const Inspector& inspector);

}  // namespace sweeplab
