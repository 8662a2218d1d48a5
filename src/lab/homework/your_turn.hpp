#pragma once

#include "lab/homework/verdict.hpp"
#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {

/// Judges a value typed for the row update at `place`, and names the likely slips if it is wrong.
Verdict judge_update(const Record& record, Place place, std::string_view typed);

}  // namespace sweeplab
