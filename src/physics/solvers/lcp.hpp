#pragma once

#include <string>

#include "physics/problem/problem.hpp"
#include "physics/solvers/tableau.hpp"

namespace sweeplab {

/// Rows of every kind, written as one linear complementarity problem: every unknown and its slack
/// are at least zero, and one of the two is zero.
struct Lcp {
  /// An unknown adds `weight` newtons to the force of a row, for each newton of its own.
  struct Part {
    int row = 0;
    double weight = 1;
  };
  struct Unknown {
    std::string name;  ///< This and the name of its slack are LaTeX.
    std::string slack_name;
    std::vector<Part> parts = {};
  };

  explicit Lcp(const Problem& problem);

  /// The rows' forces, for these values of the unknowns.
  std::vector<double> forces(std::span<const double> values) const;

  int rows = 0;
  std::vector<Unknown> unknowns;
  DenseMatrix a;
  std::vector<double> b;
};

/// How many unknowns that would have, at most.
int most_lcp_unknowns(const Problem& problem);

}  // namespace sweeplab
