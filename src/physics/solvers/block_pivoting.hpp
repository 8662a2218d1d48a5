#pragma once

#include <functional>

#include "physics/solvers/linearised.hpp"
#include "physics/solvers/worksheet.hpp"

namespace sweeplab {

/// For each row, whether it is free or at a limit.
using Guess = std::vector<Support>;

/// The two halves of a round of block principal pivoting: solve the linear system for a guess, and
/// see which rows it was wrong about. Those are called infeasible.
class BlockPivoting {
 public:
  BlockPivoting(Problem& problem, LinearisedRows& linear, Guess first)
      : guess(std::move(first)), problem_(problem), linear_(linear), centre_(problem.c) {}

  /// From now on, w_i + δ A_ii (c_i − centre_i) stands in place of w_i, where the centre is the
  /// present c. This proximal term gives redundant rows a single answer.
  void tie_to_present_forces(double delta);
  /// Sets the problem's forces. False if the guess has no answer.
  bool solve_guess();
  /// The guess, with every row that is infeasible at the present forces exchanged.
  Guess revised() const;

  const Problem& problem() const { return problem_; }
  const std::vector<double>& centre() const { return centre_; }
  double delta() const { return delta_; }

  Guess guess;

 private:
  double pull(int i) const { return delta_ * (problem_.c[i] - centre_[i]); }

  Problem& problem_;
  LinearisedRows& linear_;
  std::vector<double> centre_;
  double delta_ = 0;
};

/// The rows on which two guesses differ.
std::vector<int> exchanged_rows(const Guess& before, const Guess& after);

/// A contact with b < 0 is off, and every other row is free.
Guess plain_guess(const Problem& problem);

/// Makes rounds until no row is infeasible, and calls `after_round` after each solve. False if it
/// runs out of rounds.
bool pivot_in_blocks(BlockPivoting& pivoting, int most_rounds,
                     const std::function<void()>& after_round);

/// For the window: the round that has just been solved and, if it is small, its elimination.
Worksheets explain_round(const BlockPivoting& pivoting, int round);

}  // namespace sweeplab
