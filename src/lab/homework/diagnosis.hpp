#pragma once

#include "lab/homework/slips.hpp"
#include "lab/homework/student_trace.hpp"

namespace sweeplab {

/// The first row, in this order or else from 0, at which a line is further from ours than its
/// rounding allows. `ours` has the start and then each sweep; its last stands for any later ones.
std::optional<int> first_wrong_row(const StudentTrace::Line& line, const Iterates& ours,
                                   std::span<const int> order = {});
bool matches(const StudentTrace& trace, const Iterates& ours);

/// Slips that together give all of a student's numbers.
using Cause = std::vector<FoundSlip>;

/// Runs the solve again with each classic slip and, if none gives the trace, with each pair.
/// `step` seeds a random order.
std::vector<Cause> find_causes(const StudentTrace& trace, Attempt right, std::uint64_t step);

}  // namespace sweeplab
