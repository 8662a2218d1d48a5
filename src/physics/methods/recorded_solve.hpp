#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "physics/reference/coupled.hpp"
#include "physics/reference/error_meter.hpp"
#include "physics/solvers/solver.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// A place in a solve: `moves` moves into iteration `iteration`, which counts from 1.
struct Place {
  static constexpr int all = std::numeric_limits<int>::max();

  int iteration = 0;
  int moves = all;

  auto operator<=>(const Place&) const = default;
};
inline constexpr Place solve_start{0, Place::all};
inline constexpr Place solve_end{Place::all, Place::all};

/// A sweep whose rows are not simply those that its solve began with. It lasts until the next.
struct RecordedPass {
  std::string_view name;
  std::string_view note;
  int first_move = 0;  ///< How many moves of its iteration come before it.
  CoupledProblem system;
};

/// How good the answer is after an iteration.
struct Sample {
  std::optional<double> error = {};
  std::optional<double> residual = {};
  std::optional<double> velocity_error = {};
  double work = 0;  ///< This and the time are totals so far.
  double seconds = 0;
  std::optional<double> position_error = {};  ///< After an iteration that only corrects positions.
  std::optional<double> force_error = {};     ///< The error in two parts, if some rows are torques.
  std::optional<double> torque_error = {};
};

struct RecordedIteration {
  /// Where a body is, from a move onwards.
  struct Shift {
    int move = 0;
    int body = 0;
    BodyState state;
    OutOfPlane rest = {};  ///< In space.
  };

  std::vector<Move> moves;  ///< None if the solver takes all the rows at once.
  std::vector<RecordedPass> passes;
  std::vector<Shift> shifts;
  std::vector<double> c;  ///< Afterwards.
  IterationReport report;
};

/// What the exact forces are for. Each of the three numbers is a part of the upward force on all
/// the bodies together, in newtons.
struct ForceShares {
  double weight = 0;      ///< All that it would be with the bodies at rest and β = 0.
  double motion = 0;      ///< What stopping their motion adds.
  double correction = 0;  ///< What undoing β of the position error adds.
  Reference at_rest;      ///< The forces that give the first.

  double total() const { return weight + motion + correction; }
};

namespace solve_name {
inline constexpr std::string_view forces = "forces";          ///< A step's first solve.
inline constexpr std::string_view correction = "correction";  ///< It only mends positions.
inline constexpr std::string_view bounce = "bounce";
/// The bounce's rows with no restitution. It is recorded only if the bounce has to be scaled down.
inline constexpr std::string_view stop = "stop";
inline constexpr std::array all{forces, correction, bounce, stop};
}  // namespace solve_name

struct RowsMoment;

/// One solve of constraint rows, move by move.
struct RecordedSolve {
  std::string_view name;
  Problem problem;  ///< With its starting forces.
  Reference reference;
  /// Whether it has unknowns of its own. A correction that has none leaves the forces as they were,
  /// and keeps their `reference`.
  bool has_own_rows = true;
  const RowSolver* solver = nullptr;  ///< Null if the method goes through the rows by itself.
  std::string note = {};              ///< What it is for.
  int earlier_iterations = 0;         ///< Those of the step's earlier solves.
  Sample start = {};
  int iterations = 0;
  std::vector<RecordedIteration> history = {};  ///< Only the first so many, if it is very long.
  std::vector<double> final_c = {};
  std::string_view failure = {};  ///< As in an `Outcome`.
  std::string warning = {};       ///< For a later solve that ends far from converged.

  ErrorKind error_kind = ErrorKind::none;
  std::optional<double> error_of_no_forces = {};  ///< What an error is a share of.
  std::vector<Bounds> pattern = {};  ///< Where A is not zero, coarsely, in columns and rows.

  // The rest is worked out for the solve of the forces alone.
  std::optional<ForceShares> shares = {};
  std::vector<int> groups = {};             ///< Of each row, if the order is by colours.
  std::optional<int> sweeps_needed = {};    ///< To bring the error to 1% of the largest force.
  std::optional<int> sweeps_to_exact = {};  ///< For the load column, which gets there.
  std::optional<double> rate = {};          ///< The spectral radius of a sweep.

  /// The place is counted from this solve's start, and must be in its history.
  RowsMoment at(Place place) const;
  /// Whether its unknowns are not forces, but pseudo-forces that only move the bodies.
  bool is_split() const { return name == solve_name::correction && has_own_rows; }
  int last_iteration() const { return earlier_iterations + iterations; }
  int group_count() const { return groups.empty() ? 0 : std::ranges::max(groups) + 1; }
};

/// One part of the impulses that a step gives, such as that of its bounce.
struct ImpulsePart {
  std::string_view name;
  std::vector<double> impulses;  ///< For each row of the solve of the forces, in N s.
  std::string note = {};
};

/// The forces at a place in a solve, and the move that led there.
struct RowsMoment : Move {
  const RecordedSolve* solve = nullptr;
  const RecordedPass* pass = nullptr;
  const Problem* problem = nullptr;  ///< The pass's, or else the solve's.
  std::vector<double> c = {};
  std::optional<RowUpdate> partner = {};  ///< That of the row that moved together with `update`'s.
  std::vector<double> read = {};          ///< The forces that a row's update read.
  std::vector<bool> fresh = {};           ///< Which of those had been updated in the same sweep.

  /// A_ij
  double entry(int i, int j) const {
    return pass != nullptr ? pass->system.entry(i, j) : problem->entry(i, j);
  }
  /// w_i, with these forces.
  double residual(int i) const;
};

}  // namespace sweeplab
