#pragma once

#include <limits>

#include "physics/methods/setup.hpp"
#include "physics/world/grab.hpp"

namespace sweeplab {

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

/// A place in a solve: `moves` moves into iteration `iteration`, which counts from 1.
struct Place {
  static constexpr int all = std::numeric_limits<int>::max();
  int iteration = 0;
  int moves = all;
  auto operator<=>(const Place&) const = default;
};
inline constexpr Place solve_start{0, Place::all};
inline constexpr Place solve_end{Place::all, Place::all};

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
/// iterations, each of one or more moves. A method's own kind of record takes the step in its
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
  std::vector<Sample> samples;  ///< The start, then one for each iteration.
  std::string warning;          ///< If a solve that should converge did not.
  bool unfinished = false;      ///< If one that only spends its budget did not.
  int corrections = 0;          ///< Iterations at the end that only mend positions.

  int iterations() const { return count(samples) - 1; }
  int solving_iterations() const { return iterations() - corrections; }
  /// Row updates, line-search trials or bodies; at least 1.
  int moves_in(int iteration) const;
  /// The nearest place that this solve has.
  Place clamped(Place place) const;
  State bodies_at(Place place) const;
  /// Nothing if it has no such quantity at that iteration. Throws InputError for a bad index.
  std::optional<double> value_of(const Quantity& quantity) const;

  /// The forces that the solve comes to. Gravity and loads are left out.
  virtual std::vector<Push> pushes() const { return kept_pushes; }

  /// Null if it is another kind of record.
  template <class Kind>
  const Kind* as() const {
    return dynamic_cast<const Kind*>(this);
  }

 protected:
  std::vector<Push> kept_pushes;

  // These are asked only about iterations that the solve has, and the first two not about its
  // start.
  virtual int count_moves(int /*iteration*/) const { return 1; }
  virtual State bodies_within(Place /*place*/) const { return before; }
  virtual std::optional<double> own_value_of(const Quantity& /*quantity*/) const {
    return std::nullopt;
  }
};

}  // namespace sweeplab
