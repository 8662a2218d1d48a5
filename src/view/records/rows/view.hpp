#pragma once

#include "view/records/record_view.hpp"

namespace sweeplab {

const RecordView& rows_view();

// Its larger parts, each in a file of its own.

/// The row update that led to `moment`.
Explanation explain_update(const Record& record, const RowsMoment& moment, const RowUpdate& update,
                           Place place, bool as_question);
void draw_rows_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector);

}  // namespace sweeplab
