#pragma once

#include <array>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "base/sparse/sparse_system.hpp"
#include "physics/problem/problem.hpp"
#include "physics/settings/shared.hpp"
#include "physics/solvers/family.hpp"
#include "physics/solvers/recorder.hpp"

namespace sweeplab {

/// All that a solver is given.
struct Solve {
  Problem& problem;
  const Settings& settings;
  SparseSystem& workspace;  ///< Lasts from step to step, so that its analysis can be reused.
  RowRecorder* recorder = nullptr;
  std::uint64_t step = 0;  ///< Seeds the random order.

  /// If the solve is being stepped by hand, shows the worksheets that `make` returns.
  void explain(const auto& make) const {
    if (recorder != nullptr) recorder->explain(make);
  }
};

struct Outcome {
  int iterations = 0;
  bool converged = false;         ///< Sweeps never claim this: they just spend their budget.
  bool least_forces = false;      ///< The rows contradict each other; see least_forces.hpp.
  std::string_view failure = {};  ///< Why it did not converge, if the solver can say.
};

enum class SolveStyle {
  sweeping,   ///< Row by row, exactly K times.
  iterating,  ///< All rows together, until converged or K times.
  one_shot,   ///< K plays no part.
};

/// What a solver would do through a contact that stays open. The step withholds those rows from it.
enum class AcrossGap {
  nothing,
  brakes,  ///< Its friction pushes sliding bodies apart.
  pulls,   ///< It treats every row as an equation.
};

struct RowSolver {
  /// How the window sums up an iteration that does not go row by row.
  struct Wording {
    std::string_view direction = {};
    std::string_view move = {};       ///< For a report with a step length.
    std::string_view objective = {};  ///< For a report with an objective.
    std::string_view remark = {};
  };

  std::string_view name;
  std::string_view alias = {};
  std::string_view title;
  std::string_view summary;
  const Family* family = &family::sweeps;
  SolveStyle style = SolveStyle::sweeping;
  std::string_view iteration = style == SolveStyle::sweeping ? "sweep" : "iteration";
  std::string_view move = style == SolveStyle::sweeping ? "row" : "stage";
  int default_sweeps = 8;
  bool needs_bodies = false;  ///< Whether it runs only on `PrimalOperators`.
  int most_bodies = std::numeric_limits<int>::max();
  bool divides_by_diagonal = style == SolveStyle::sweeping;
  bool takes_warm_start = true;
  bool takes_round_cones = true;
  AcrossGap across_gap = AcrossGap::nothing;
  SettingList settings = {};  ///< Those that it reads, besides K.
  Wording wording = {};
  std::string_view quantities = {};  ///< Those of its worksheets' values that a lesson may name.
  std::string_view why_it_diverges = {};  ///< If it is known to.
  Outcome (*solve)(const Solve&) = nullptr;
};

}  // namespace sweeplab
