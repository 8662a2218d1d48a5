#pragma once

#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {

// Matrices and sweeps as LaTeX or NumPy, for notes.

enum class Notation { latex, numpy };

/// A and b.
std::string system_as(Notation notation, const Problem& problem, std::string_view title);

/// The forces after each sweep up to `last`.
std::string sweeps_as(Notation notation, const Record& record, int last);

}  // namespace sweeplab
