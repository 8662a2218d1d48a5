#pragma once

#include <array>

#include "physics/solvers/solver.hpp"

// Each is defined in the file of the same name.
namespace sweeplab::solvers {

extern const RowSolver jacobi;
extern const RowSolver gauss_seidel;
extern const RowSolver pgs;
extern const RowSolver block_pgs;
extern const RowSolver direct;
extern const RowSolver newton;
extern const RowSolver lemke;
extern const RowSolver staggered;
extern const RowSolver apgd;
extern const RowSolver nncg;
extern const RowSolver admm;
extern const RowSolver convex_cg;
extern const RowSolver convex_newton;

/// A place in this list puts a solver in the menu, on the command line and through the shared
/// tests.
inline constexpr std::array all{&jacobi, &gauss_seidel, &pgs,           &block_pgs, &direct,
                                &newton, &convex_cg,    &convex_newton, &lemke,     &staggered,
                                &apgd,   &nncg,         &admm};

}  // namespace sweeplab::solvers
