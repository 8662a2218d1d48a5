#pragma once

#include "lab/course/homework.hpp"
#include "physics/methods/rows/record.hpp"

namespace sweeplab {

/// Judges a value typed for the row update at `moment`, and names the likely slip if it is wrong.
Verdict judge_update(const RowsRecord& record, Place place, std::string_view typed);

}  // namespace sweeplab
