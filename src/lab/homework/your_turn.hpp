#pragma once

#include "lab/homework/verdict.hpp"
#include "physics/methods/rows/record.hpp"

namespace sweeplab {

/// Judges a value typed for the row update at `place`, and names the likely slips if it is wrong.
Verdict judge_update(const RowsRecord& record, Place place, std::string_view typed);

}  // namespace sweeplab
