#pragma once

#include "lab/homework/model_solve.hpp"
#include "lab/homework/verdict.hpp"

// Judging a trajectory, or the iterates of Newton's method.
namespace sweeplab {

/// `name` is for errors. Throws InputError if the text cannot be read.
Verdict verify_motion(const HomeworkTask& task, std::string_view text, std::string_view name,
                      Extent extent = Extent::whole);

/// How many frames or iterations are asked for.
int rounds_of(const HomeworkTask& task);

/// The verdict on each run of a program, whose lines have every point's x and y. A slip is named
/// only if it gives all of the runs.
std::vector<Verdict> judge_positions(std::span<const HomeworkTask> tasks,
                                     std::span<const Iterates> runs);

/// The free points' positions, as a CSV table that passes. Throws Diverged.
std::string model_positions(const HomeworkTask& task);

/// The slips that can be made in this task, and that would pass.
std::vector<std::string> motion_slips_that_pass(const HomeworkTask& task);

/// Whether the plain method, as a student would write it, gives this task's motion.
bool is_plain_motion(const HomeworkTask& task);

}  // namespace sweeplab
