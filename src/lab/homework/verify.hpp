#pragma once

#include "lab/homework/task.hpp"
#include "lab/homework/verdict.hpp"

namespace sweeplab {

/// Compares the forces that a student printed with the task's solve, and if they differ, looks for
/// the slip. `name` is for errors. Throws InputError if the text cannot be read as a trace.
Verdict verify_sweeps(const HomeworkTask& task, std::string_view text, std::string_view name,
                      Extent extent = Extent::whole);

/// (sweep, max|c − c*|) for each of a trace's sweeps.
std::vector<Vec2> errors_of(const HomeworkTask& task, const StudentTrace& trace);

}  // namespace sweeplab
