#pragma once

#include "physics/constraints/row_pushes.hpp"
#include "physics/methods/rows/force_shares.hpp"
#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {

struct RecordedPass : Pass {
  int first_move = 0;  ///< How many moves of its iteration come before it.
  Problem problem = {};
  std::shared_ptr<const Reference> reference = {};  ///< If it has its own answer.
};

/// The forces at a place in a solve, and the update that led there if it was one row's.
struct RowsMoment {
  const Problem* problem = nullptr;
  std::vector<double> c;
  std::optional<RowUpdate> update;
  std::vector<double> read;  ///< The forces that the update read.
  std::vector<bool> fresh;   ///< Which of those had been updated in the same sweep.
  const RecordedPass* pass = nullptr;
  const Working* working = nullptr;
  const ScriptMove* script_move = nullptr;
  std::optional<int> body = {};  ///< If the move was a body's, or `every_row`'s.

  /// A_ij
  double entry(int i, int j) const;
  /// w_i, with these forces.
  double residual(int i) const;
};

/// A solve of constraint rows.
class RowsRecord final : public Record {
 public:
  RowsRecord(const RowMethod& method, const RecordRequest& request);

  RowsMoment rows_at(Place place) const;
  /// Whether the step is just v*, one solve of A c = b, and the move.
  bool is_plain() const;
  /// The error at the end, as a share of `error_of_no_forces`.
  std::optional<double> error_left() const;
  /// None in a pass that corrects positions, which has rows of its own.
  std::span<const int> groups_at(const RowsMoment& moment) const {
    return moment.pass != nullptr && moment.pass->corrects ? std::span<const int>() : groups;
  }
  int group_count() const { return groups.empty() ? 0 : std::ranges::max(groups) + 1; }

  struct Iteration {
    std::vector<RowUpdate> updates;  ///< None if the solver does not go row by row.
    std::vector<double> c;           ///< Afterwards.
    IterationReport report;
    std::vector<RecordedPass> passes;
    std::vector<int> bodies;        ///< Its moves, if it goes body by body.
    std::vector<Working> workings;  ///< For each move, if the method gives them.
    std::vector<ScriptMove> script_moves;
    struct Shift {
      int move;
      int body;
      BodyState state;
    };
    std::vector<Shift> shifts;

    int moves() const { return count(updates) + count(bodies); }
  };
  Problem problem;  ///< With its starting forces.
  std::vector<Contact> contacts;
  Reference reference;
  ErrorKind error_kind = ErrorKind::none;
  std::optional<double> error_of_no_forces;  ///< What an error is a share of.
  std::optional<ForceShares> shares;
  std::vector<Iteration> history;  ///< Only the first so many, if the solve is very long.
  std::vector<double> final_c;
  std::vector<int> groups;             ///< Of each row, if the order is by colours.
  std::vector<Bounds> pattern;         ///< Where A is not zero, coarsely, in columns and rows.
  std::optional<int> sweeps_needed;    ///< To bring the error to 1% of the largest force.
  std::optional<int> sweeps_to_exact;  ///< For the load column, which gets there.
  std::optional<double> rate;          ///< The spectral radius of a sweep.

  std::vector<Push> pushes() const override {
    return pushes_of_rows(before, *rows_at(clamped({solving_iterations(), Place::all})).problem,
                          contacts, final_c);
  }

 private:
  int count_moves(int iteration) const override;
  State bodies_within(Place place) const override;
  std::optional<double> own_value_of(const Quantity& quantity) const override;
};

}  // namespace sweeplab
