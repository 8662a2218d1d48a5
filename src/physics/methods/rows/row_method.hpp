#pragma once

#include "physics/methods/method.hpp"
#include "physics/methods/rows/step_rows.hpp"
#include "physics/reference/reference.hpp"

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
  std::vector<ContactMark> marks() const final {
    return contact_marks(rows.problem, rows.contacts, rows.problem.c);
  }

  StepRows rows;  ///< Of the last step, with the forces that it came to.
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
};

/// Null if the method has no rows.
inline const RowMethod* with_rows(const Method& method) {
  return dynamic_cast<const RowMethod*>(&method);
}

/// Null unless the method has rows and a `solver`.
inline const RowSolver* row_solver_of(const Method& method) {
  return with_rows(method) != nullptr ? with_rows(method)->solver() : nullptr;
}

/// As `sweeps_needed`, within `cap` iterations whatever the setup's K. Nothing if it has no solver,
/// as under TGS, where another K is another problem.
std::optional<int> sweeps_needed(const Setup& setup, const Problem& problem,
                                 const Reference& reference, double tolerance, int cap,
                                 std::uint64_t step = 0);

}  // namespace sweeplab
