#pragma once

#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// A solve as a student might have coded it.
struct Attempt {
  const RowSolver* solver;
  Problem problem;
  Settings settings;
  double h;
  double scale = 1;
};

/// A classic mistake, and how to make it.
struct Slip {
  std::string_view name;
  std::string_view explanation;
  void (*commit)(Attempt&);
};

std::span<const Slip> classic_slips();

/// "name: explanation", for the slip of that name.
std::string describe_slip(std::string_view name);

}  // namespace sweeplab
