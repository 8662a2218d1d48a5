#pragma once

#include "view/records/record_view.hpp"

namespace sweeplab {

// The inspector of the lane with the focus. The shot must have a record.

/// The move that led to the cursor, in arithmetic and in words.
void write_update(Sheet& sheet, const Shot& shot, const Inspector& inspector);
/// That, and then what the record's own view has to show.
void write_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector);

/// For a session whose lane has no record.
std::string_view why_no_solve(const Session& session);

}  // namespace sweeplab
