#pragma once

#include "lab/homework/task.hpp"

namespace sweeplab {

/// The start, and then a line for each sweep.
using Iterates = std::vector<std::vector<double>>;

/// What a solve's numbers were made from, which a student may have put together wrongly.
struct Ingredients {
  /// Of a system that is simply given.
  Ingredients() = default;
  Ingredients(const Setup& setup, const State& state, const Problem& problem);

  double h = 0;
  Vec3 gravity;
  std::vector<double> weight;         ///< The part of each b that is gravity's,
  std::vector<double> bias;           ///< and the part that is β's, if the method has a β.
  std::vector<double> written_scale;  ///< The blackboard's row of J over ours: −|e| for a link.
  bool has_friction = false;          ///< Whether any system of the assignment has.
};

/// A solve as it should be, to compare a student's with.
struct ModelSolve {
  /// The task's own. Throws InputError if it has no rows.
  explicit ModelSolve(const HomeworkTask& task);
  /// The same method on another system, which `about` describes.
  ModelSolve(const ModelSolve& like, Problem other, std::string about, int sweeps);

  std::string method;
  const RowSolver* solver;
  Problem problem;
  Settings settings;
  std::uint64_t step = 0;  ///< Seeds a random order.
  Ingredients ingredients;
  std::string description;  ///< Empty for the task's own.

  int sweeps() const { return settings[setting::sweeps]; }
  /// There are fewer if the method has converged. The last then stands for the rest.
  Iterates iterates(int up_to) const;
  /// Whether the classic slips can be made in this method.
  bool has_known_slips() const;

 private:
  Iterates recorded_;  // If there is no solver to run again.
};

}  // namespace sweeplab
