#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "physics/problem/problem.hpp"
#include "physics/solvers/worksheet.hpp"

namespace sweeplab {

/// One row's move in a sweep.
struct RowUpdate {
  int row = 0;
  double before = 0;
  double w = 0;
  double unprojected = 0;  ///< before − ω w / A_ii
  Limits limits;
  double after = 0;
  int partner = -1;  ///< The row solved together with this one, if there is one.
};

/// The arithmetic of a move, for a method that does not simply do c ← c − w / A_ii.
struct Working {
  std::string_view formula;  ///< LaTeX, in which #name stands for that value, and #i for the row.
  std::vector<NamedValue> values = {};
  std::vector<std::string> notes = {};
  int row = -1;  ///< Unless it is the row that is updated.
  int line = 0;  ///< Of the solver's own text, if it has one to show.
};

/// The small step by hand.
struct Move {
  static constexpr int every_row = -1;

  std::optional<RowUpdate> update = {};
  std::optional<int> body = {};  ///< If the move is one body's, or else `every_row`'s.
  std::shared_ptr<const Working> working = {};
  std::shared_ptr<const Worksheet> worksheet = {};  ///< If it is a stage for all the rows at once.
};

inline std::shared_ptr<const Working> worked(Working working) {
  return std::make_shared<const Working>(std::move(working));
}

/// What a solver says about one iteration.
struct IterationReport {
  double work = 1;  ///< In sweeps; see Problem::sweep_cost.
  std::optional<double> step_length = {};
  std::optional<double> objective = {};  ///< The merit or cost after the step.
  std::vector<bool> active = {};         ///< The rows that the step treated as holding.
  double smoothing = 0;
  bool searched_path = false;     ///< It gave up its own way for that of path_search.hpp.
  bool simultaneous = false;      ///< Every row update read the forces from before the sweep.
  bool least_forces = false;      ///< It gave up its answer for that of least_forces.hpp.
  std::string_view failure = {};  ///< Why the solver can go no further, if it cannot.
};

/// Is told of each move of a solve. Stepping by hand moves over what one of these has kept.
class RowRecorder {
 public:
  virtual ~RowRecorder() = default;

  virtual void moved(const Move& /*move*/) {}
  /// Adds a move for each worksheet. They are made only if they will be kept.
  virtual void explain(const std::function<Worksheets()>& /*make*/) {}
  virtual void iteration_done(const Problem& problem, const IterationReport& report) = 0;
  virtual void printed(std::string_view /*line*/) {}
  /// If not, a solver need not go to the trouble of making them.
  virtual bool keeps_workings() const { return false; }
};

}  // namespace sweeplab
