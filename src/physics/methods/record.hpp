#pragma once

#include <limits>

#include "physics/methods/recorded_solve.hpp"
#include "physics/methods/setup.hpp"
#include "physics/methods/trouble.hpp"
#include "physics/world/contact.hpp"
#include "physics/world/grab.hpp"

namespace sweeplab {

/// How much of a record is wanted.
enum class Depth {
  glance,  ///< While playing: no extras, and a reference only where it is quick.
  thorough,
};

/// A number that a lesson or a trace asks a record for. "A1,2" has the name "A", and two indices.
struct Quantity {
  std::string name;
  std::vector<int> indices = {};
  int iteration = 0;

  /// Throws InputError unless there is such an index, and it is below `size`.
  int index(int which, int size) const;
};

/// The step that is to be recorded.
struct RecordRequest {
  std::shared_ptr<const Setup> setup;
  State state;
  int frame = 0;
  int substep = 0;
  Depth depth = Depth::thorough;
  std::optional<Grab> grab = {};
};

/// One step, kept so that it can be walked through in either direction. It is a number of
/// iterations, each of one or more moves.
///
/// A step with constraint rows is just this: a list of solves, whose iterations are counted on from
/// one to the next. Any other method has a kind of its own, which takes the step in its
/// constructor: it advances `after`, and fills in `samples`.
class Record {
 public:
  explicit Record(const RecordRequest& request)
      : setup(request.setup),
        frame(request.frame),
        substep(request.substep),
        before(request.state),
        after(request.state) {}
  virtual ~Record() = default;

  std::shared_ptr<const Setup> setup;
  int frame;
  int substep;
  State before;
  State after;
  std::vector<Sample> samples;      ///< The start, then one for each iteration.
  std::string warning;              ///< If a solve that should converge did not.
  bool unfinished = false;          ///< If one that only spends its budget did not.
  std::vector<RetryCause> retries;  ///< One for each time that the step was solved again.
  std::vector<Contact> contacts;
  std::vector<RecordedSolve> solves;  ///< That of the forces comes first.
  /// What the bodies receive, part by part. It is empty if that is just h c.
  std::vector<ImpulsePart> impulse_parts;

  /// Null if the method has no rows.
  const RecordedSolve* forces() const { return solves.empty() ? nullptr : solves.data(); }
  int iterations() const { return count(samples) - 1; }
  /// Without those of any later solve.
  int solving_iterations() const { return solves.empty() ? iterations() : solves[0].iterations; }
  /// The solve that makes this iteration of the step. It must have rows.
  const RecordedSolve& solve_at(int iteration) const;
  /// The one that is on show at this place. Once a step is over, that is the solve of its forces.
  const RecordedSolve& solve_on_show(Place place) const {
    return solve_at(place == solve_end ? 0 : place.iteration);
  }
  /// Null if it has none of that name.
  const RecordedSolve* solve_named(std::string_view name) const;
  /// After so many of that solve's own iterations.
  const Sample& sample_in(const RecordedSolve& solve, int iterations) const {
    return iterations == 0 ? solve.start : samples[solve.earlier_iterations + iterations];
  }
  /// The sum of `impulse_parts`.
  std::vector<double> total_impulses() const;
  /// Null if that iteration of the rows was not kept.
  const RecordedIteration* kept(int iteration) const;
  /// It must have rows. In an iteration that was not kept, these are the last forces.
  RowsMoment rows_at(Place place) const;
  /// Row updates, line-search trials or bodies; at least 1.
  int moves_in(int iteration) const;
  /// The nearest place that this solve has.
  Place clamped(Place place) const;
  State bodies_at(Place place) const;
  /// Nothing if it has no such quantity at that iteration. Throws InputError for a bad index.
  std::optional<double> value_of(const Quantity& quantity) const;

  /// The forces that the solve comes to, with all its `impulse_parts`. Gravity and loads are left
  /// out.
  std::vector<Push> pushes() const;

  /// Null if it is another kind of record.
  template <class Kind>
  const Kind* as() const {
    return dynamic_cast<const Kind*>(this);
  }

 protected:
  std::vector<Push> kept_pushes;

  // These are asked only about iterations that the solve has, and the first two not about its
  // start.
  virtual int count_moves(int iteration) const;
  virtual State bodies_within(Place place) const;
  virtual std::optional<double> own_value_of(const Quantity& quantity) const;
};

/// Null if there is no record, or it has no rows.
inline const RecordedSolve* forces_of(const Record* record) {
  return record != nullptr ? record->forces() : nullptr;
}

}  // namespace sweeplab
