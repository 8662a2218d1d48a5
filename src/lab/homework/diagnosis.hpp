#pragma once

#include "lab/homework/slips.hpp"
#include "lab/homework/verdict.hpp"

namespace sweeplab {

/// The first row, in this order or else from 0, at which a line is further from ours than its
/// rounding allows. `ours` has the start and then each sweep; its last stands for any later ones.
std::optional<int> first_wrong_row(const StudentTrace::Line& line, const Iterates& ours,
                                   std::span<const int> order = {});
bool matches(const StudentTrace& trace, const Iterates& ours);

/// What a student's code gave for one solve.
struct Evidence {
  const ModelSolve* model;
  const StudentTrace* trace;
};

/// Runs the solves again with each classic slip and, if none gives all of the traces, with each
/// pair. The first trace must be a wrong one.
std::vector<Cause> find_causes(std::span<const Evidence> evidence);

/// The slips that can be made in this solve, and that would give this trace too.
std::vector<std::string> slips_that_pass(const ModelSolve& model, const StudentTrace& trace);

/// "First difference at sweep 2, row 0: …"
Verdict first_difference(const ModelSolve& model, const StudentTrace::Line& line, int row,
                         const Iterates& ours);

}  // namespace sweeplab
