#pragma once

#include "lab/homework/task.hpp"
#include "lab/homework/verdict.hpp"

// Mistakes that are not in the solve, but in the problem that it was given.
namespace sweeplab {

/// Looks for the student's numbers in other frames, and in runs that made a slip in every step. It
/// finds nothing in a scene that is too large to run again and again.
std::optional<FoundSlip> find_run_slip(const HomeworkTask& task, const StudentTrace& trace);

/// The verdict on a text that sweeps a column by the blackboard's rule, c_i = c_{i+1} + m g, where
/// the engine's system was asked for. Nothing if it does not.
std::optional<Verdict> load_rule_in(const HomeworkTask& task, std::string_view text,
                                    std::string_view name);

}  // namespace sweeplab
