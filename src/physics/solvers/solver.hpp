#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/sparse/sparse_system.hpp"
#include "physics/constraints/problem.hpp"
#include "physics/settings/shared.hpp"
#include "physics/world/state.hpp"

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

/// What a solver says about one iteration.
struct IterationReport {
  double work = 1;  ///< In sweeps; see Problem::sweep_cost.
  std::optional<double> step_length = {};
  std::optional<double> objective = {};  ///< The merit or cost after the step.
  std::vector<bool> active = {};         ///< The rows that the step treated as holding.
  double smoothing = 0;
  bool searched_path = false;  ///< It gave up its own way for that of path_search.hpp.
  bool simultaneous = false;   ///< Every row update read the forces from before the sweep.
  bool corrects = false;       ///< It came after the solve, and only mended positions.
  std::optional<double> position_error = {};  ///< What such an iteration left, in metres.
};

/// A sweep whose rows are not simply those of the step.
struct Pass {
  std::string_view name = {};
  std::string_view note = {};
  bool has_own_answer = false;  ///< Its unknowns are not the forces, but pushes that correct.
  bool relinearised = false;    ///< Its accelerations were made by earlier J, and are not M⁻¹ Jᵀ c.
  bool corrects = false;
  std::vector<double> couplings = {};  ///< A compliance between a row and the next.
};

/// The arithmetic of a move, for a method that does not simply do c ← c − w / A_ii. In the formula,
/// which is LaTeX, #0 to #7 stand for the numbers, and #i for the row.
struct Working {
  std::string_view formula = {};
  std::array<double, 8> numbers = {};
  std::string_view note = {};
  int row = -1;  ///< Unless it is the row that is updated.
};

/// Where a student's script was when it set a force.
struct ScriptMove {
  struct Named {
    std::string name;
    double value = 0;
  };
  int line = 0;
  std::vector<Named> read = {};  ///< The latest values that it asked for, since its last move.
  bool read_more = false;
  std::vector<Named> locals = {};
};

/// What c* is, for a method whose sweeps do not all work on one problem.
struct ReferenceProblem {
  const Problem* problem = nullptr;        ///< c* is its answer. Null if c* is unknown.
  std::span<const double> couplings = {};  ///< A compliance between a row and the next.
  /// Whether the bodies are somewhere else than the forces alone would put them. The residual is
  /// then that of the forces in this problem, so that it is 0 only at c*.
  bool by_forces = false;
};

/// Is told of each move of a solve. Stepping by hand moves over what one of these has kept.
class RowRecorder {
 public:
  virtual ~RowRecorder() = default;
  /// The problem of the whole step, with its starting forces.
  virtual void begin(const Problem& problem) = 0;
  virtual void row_updated(const RowUpdate& /*update*/) {}
  virtual void iteration_done(const Problem& problem, const IterationReport& report) = 0;

  // The rest is for methods that are more than one solve of one problem.

  /// Comes before `begin`.
  virtual void aim_at(const ReferenceProblem& /*aim*/) {}
  /// Whether c* is worth the search.
  virtual bool seeks_exact(int /*rows*/) const { return true; }
  virtual void begin_pass(const Problem& /*problem*/, const Pass& /*pass*/) {}
  /// Comes before its move.
  virtual void worked(const Working& /*working*/) {}
  /// Comes before its move, as well.
  virtual void script_moved(const ScriptMove& /*move*/) {}
  /// Whether taking a move can be slow, as when it is written to a pipe.
  virtual bool may_wait() const { return true; }
  virtual bool wants_script_moves() const { return false; }
  virtual void printed(std::string_view /*line*/) {}
  /// A move that is one body's, or else `every_row`'s.
  virtual void body_solved(int /*body*/) {}
  static constexpr int every_row = -1;
  /// Comes after the move that did it.
  virtual void body_moved(int /*body*/, const BodyState& /*state*/) {}
};

/// All that a solver is given.
struct Solve {
  Problem& problem;
  const Settings& settings;
  SparseSystem& workspace;  ///< Lasts from step to step, so that its analysis can be reused.
  RowRecorder* recorder = nullptr;
  std::uint64_t step = 0;  ///< Seeds the random order.
};

struct Outcome {
  int iterations = 0;
  bool converged = false;  ///< Sweeps never claim this: they just spend their budget.
};

enum class SolveStyle {
  sweeping,   ///< Row by row, exactly K times.
  iterating,  ///< All rows together, until converged or K times.
  one_shot,   ///< K plays no part.
};

/// What a solver would do through a contact that stays open. The step withholds those rows from it.
enum class AcrossGap {
  nothing,
  rubs,   ///< Its friction pushes sliding bodies apart.
  pulls,  ///< It treats every row as an equation.
};

struct RowSolver {
  /// How the window writes an iteration that does not go row by row.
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
  SolveStyle style = SolveStyle::sweeping;
  int default_sweeps = 8;
  bool needs_bodies = false;
  AcrossGap across_gap = AcrossGap::nothing;
  SettingList settings = {};  ///< Those that it reads, besides K.
  Wording wording = {};
  std::string_view why_it_diverges = {};  ///< If it is known to.
  Outcome (*solve)(const Solve&) = nullptr;
};

}  // namespace sweeplab
