#pragma once

#include <array>

#include "solvers/solver.hpp"

// Each line names a RowSolver that is defined in the file of the same name. That is enough to put
// it in the menu, on the command line and through the shared tests.
// clang-format off
#define SWEEPLAB_ROW_SOLVERS(SOLVER) \
  SOLVER(jacobi)                     \
  SOLVER(gauss_seidel)               \
  SOLVER(pgs)                        \
  SOLVER(block_pgs)                  \
  SOLVER(direct)                     \
  SOLVER(newton)                     \
  SOLVER(convex_cg)                  \
  SOLVER(convex_newton)
// clang-format on

namespace sweeplab::solvers {

#define SWEEPLAB_DECLARE(name) extern const RowSolver name;
SWEEPLAB_ROW_SOLVERS(SWEEPLAB_DECLARE)
#undef SWEEPLAB_DECLARE

#define SWEEPLAB_LIST(name) &(name),
inline constexpr std::array all{SWEEPLAB_ROW_SOLVERS(SWEEPLAB_LIST)};
#undef SWEEPLAB_LIST

}  // namespace sweeplab::solvers
