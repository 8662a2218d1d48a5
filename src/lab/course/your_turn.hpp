#pragma once

#include "lab/course/homework.hpp"
#include "physics/methods/rows/record.hpp"

namespace sweeplab {

/// Judges a value typed for the row update at `moment`, and names the likely slip if it is wrong.
Verdict judge_update(const RowsRecord& record, Place place, std::string_view typed);

/// Whether what was typed is within a relative `tolerance` of `value`.
/// Nothing if it is not a number or a fraction.
std::optional<bool> matches_typed(std::string_view typed, double value, double tolerance);

}  // namespace sweeplab
