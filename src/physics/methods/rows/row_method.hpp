#pragma once

#include <functional>

#include "physics/constraints/row_pushes.hpp"
#include "physics/methods/method.hpp"
#include "physics/methods/rows/step_rows.hpp"
#include "physics/reference/error_meter.hpp"
#include "physics/script/script.hpp"

namespace sweeplab {

/// The stepper of a method that solves constraint rows.
class RowStepper : public Stepper {
 public:
  /// The recorder may be null.
  virtual StepReport take_step(State& state, const StepSettings& settings,
                               RowRecorder* recorder) = 0;

  StepReport step(State& state, const StepSettings& settings,
                  const std::optional<Grab>& /*grab*/) final {
    return take_step(state, settings, nullptr);
  }
  std::optional<double> overlap_found() const final { return deepest_overlap(rows.contacts); }
  std::vector<ContactMark> marks() const final {
    const Problem& problem = solved();
    return contact_marks(problem, rows.contacts, problem.c);
  }
  std::vector<Push> pushes(const State& after, double /*h*/) final {
    const Problem& problem = solved();
    return pushes_of_rows(after, problem, rows.contacts, problem.c);
  }

  StepRows rows;  ///< Of the last step, with the forces that it came to.

 protected:
  /// `rows.problem`, or what it would have been if a twin had not done without it.
  virtual const Problem& solved() const { return rows.problem; }

  /// Builds the rows, and has `attempt` solve them and move the bodies. A body that is struck can
  /// go where no contact was looked for, and then the bodies are put back for another attempt.
  /// Only the last is given the recorder, which it must `begin`.
  void solve_and_move(State& state, const StepSettings& settings, RowRecorder* recorder,
                      const std::function<void(RowRecorder*)>& attempt);

 private:
  std::vector<BodyState> other_bodies_;
};

/// A method that solves constraint rows. It gets their record, and with it the matrix, the exact
/// answer, `trace --rows`, `system` and `verify`.
class RowMethod : public Method {
 public:
  /// Adds the settings that building rows needs, and the quantities of their record.
  explicit RowMethod(MethodDescription description);

  virtual std::unique_ptr<RowStepper> make_row_stepper() const = 0;
  /// If a step is one solve of one problem, its solver; otherwise null.
  virtual const RowSolver* solver() const { return nullptr; }

  std::unique_ptr<Stepper> make_stepper() const final { return make_row_stepper(); }
  std::unique_ptr<Record> record(const RecordRequest& request) const final;
  std::string_view likely_cause(const Setup& setup) const override;
  std::optional<std::string> advise(const Setup& setup, TroubleKind kind) const override;
};

/// A method that runs all that moves but solids, and whose stepper needs no arguments.
template <class OwnStepper>
std::shared_ptr<const Method> row_method(MethodDescription description) {
  struct Own final : RowMethod {
    using RowMethod::RowMethod;
    std::string why_not(const World& world) const override {
      return world.moves() ? refuse_solids(world) : refuse_without_motion(world);
    }
    std::unique_ptr<RowStepper> make_row_stepper() const override {
      return std::make_unique<OwnStepper>();
    }
  };
  return std::make_shared<Own>(std::move(description));
}

/// The settings for so many sweeps of plain PGS, as a bounce needs.
inline StepSettings plain_sweeps(const StepSettings& step, int sweeps) {
  const Settings solver =
      Settings()
          .set(setting::sweeps, sweeps)
          .set(setting::bounce_threshold, step.solver[setting::bounce_threshold]);
  return {solver, step.gravity, step.h};
}

/// Null if the method has no rows.
inline const RowMethod* with_rows(const Method& method) {
  return dynamic_cast<const RowMethod*>(&method);
}

/// Null unless the method has rows and a `solver`.
inline const RowSolver* row_solver_of(const Method& method) {
  return with_rows(method) != nullptr ? with_rows(method)->solver() : nullptr;
}

inline bool runs_script(const Method& method) { return row_solver_of(method) == &solvers::script; }

/// As `try_script`, on the first step's rows. Throws ScriptFault.
void try_script_at_start(const Setup& setup);

/// For the solve of this problem in this step of a run.
ErrorMeter error_meter_for(const Setup& setup, const Problem& problem, const Reference& reference,
                           std::uint64_t step);

/// As `sweeps_needed`, within `cap` iterations whatever the setup's K. Nothing if it has no solver,
/// as under TGS, where another K is another problem.
std::optional<int> sweeps_needed(const Setup& setup, const Problem& problem,
                                 const Reference& reference, double tolerance, int cap,
                                 std::uint64_t step = 0);

}  // namespace sweeplab
