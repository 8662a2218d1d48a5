#pragma once

#include <variant>

#include "lab/simulation.hpp"
#include "solvers/reference.hpp"

namespace sweeplab {

/// How good the answer is after an iteration.
struct Sample {
  std::optional<double> error = {};
  std::optional<double> residual = {};
  std::optional<double> velocity_error = {};
  double work = 0;  ///< This and the time are totals so far.
  double seconds = 0;
};

/// A solve of constraint rows.
struct RowsRecord {
  struct Iteration {
    std::vector<RowUpdate> updates;  ///< None if the solver does not go row by row.
    std::vector<double> c;           ///< Afterwards.
    IterationReport report;
    std::shared_ptr<const Problem> substep;  ///< Under TGS, this sweep's own problem.
  };
  Problem problem;  ///< With its starting forces.
  std::vector<Contact> contacts;
  Reference reference;
  std::vector<Iteration> iterations;  ///< Only the first so many, if the solve is very long.
  std::vector<double> final_c;
  std::vector<Bounds> pattern;         ///< Where A is not zero, coarsely, in columns and rows.
  std::optional<int> sweeps_needed;    ///< To bring the error to 1% of the largest force.
  std::optional<int> sweeps_to_exact;  ///< For the load column, which gets there.
  std::optional<double> rate;          ///< The spectral radius of a sweep.
};

/// A solve of IPC.
struct IpcRecord {
  struct PairMark {
    Vec2 point;
    Vec2 normal;
    double d = 0;
    double force = 0;
  };
  struct Iterate {
    State state;
    std::vector<PairMark> pairs;
    ipc::Energies energies;
    std::optional<double> min_gap;
  };
  struct Iteration {
    ipc::Search search;
    State full_step;                            ///< Where α = 1 would be.
    std::vector<Vec2> profile;                  ///< (α, E) along the line.
    std::vector<std::pair<int, int>> sparsity;  ///< The Hessian's blocks.
  };
  std::vector<Iterate> iterates;  ///< The start, then one for each iteration.
  std::vector<Iteration> iterations;
  int blocks = 0;
  ipc::Stop stop = ipc::Stop::converged;
};

/// A step of FFD.
struct FfdRecord {
  struct BodyRecord {
    int body = 0;
    std::vector<ffd::BodyRow> rows;
    ffd::Resolution resolution;
    std::optional<Twist> exact;  ///< Its velocity if all the contacts were solved together.
  };
  static constexpr int phases = 5;
  static constexpr int resolution_phase = 4;
  State halfway;
  double cell_size = 0;
  std::vector<std::pair<int, int>> pairs;
  std::vector<Contact> contacts;
  std::vector<BodyRecord> bodies;       ///< Those that have rows.
  std::optional<double> coupled_error;  ///< The worst body's, in m/s.
};

/// A place in a solve: `moves` moves into iteration `iteration`, which counts from 1.
struct Place {
  static constexpr int all = std::numeric_limits<int>::max();
  int iteration = 0;
  int moves = all;
  auto operator<=>(const Place&) const = default;
};
inline constexpr Place solve_start{0, Place::all};
inline constexpr Place solve_end{Place::all, Place::all};

/// One step, recorded so that it can be walked through in either direction.
struct Inspection {
  std::shared_ptr<const Lane> lane;
  int frame = 0;
  int substep = 0;
  State before;
  State after;
  std::vector<Sample> samples;  ///< The start, then one for each iteration.
  std::variant<RowsRecord, IpcRecord, FfdRecord> record;
  std::string warning;

  const RowsRecord* rows() const { return std::get_if<RowsRecord>(&record); }
  const IpcRecord* ipc() const { return std::get_if<IpcRecord>(&record); }
  const FfdRecord* ffd() const { return std::get_if<FfdRecord>(&record); }

  int iterations() const { return count(samples) - 1; }
  /// Row updates, line-search trials or bodies; at least 1.
  int moves_in(int iteration) const;
  /// The nearest place that this solve has.
  Place clamped(Place place) const;
};

/// How much of a record is wanted.
enum class Depth {
  glance,  ///< While playing: no extras, and a reference only where it is quick.
  thorough,
};

/// Repeats the given substep of the step from `state`, and records it.
Inspection inspect(std::shared_ptr<const Lane> lane, State state, int frame, int substep,
                   Depth depth, const std::optional<Grab>& grab = {});

// The three kinds of record; each advances `inspection.after`.
void record_rows(Inspection& inspection, Depth depth);
void record_ipc(Inspection& inspection, Depth depth, const std::optional<Grab>& grab);
void record_ffd(Inspection& inspection, Depth depth);

/// The forces at a place in a solve, and the update that led there if it was one row's.
struct RowsMoment {
  const Problem* problem = nullptr;
  std::vector<double> c;
  std::optional<RowUpdate> update;
  std::vector<double> read;  ///< The forces that the update read.
  std::vector<bool> fresh;   ///< Which of those had been updated in the same sweep.
};
RowsMoment rows_at(const Inspection& inspection, Place place);

/// The bodies at a place: an IPC iterate or trial, an FFD phase, or else the start of the step.
State bodies_at(const Inspection& inspection, Place place);

}  // namespace sweeplab
