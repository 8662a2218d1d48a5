#pragma once

#include "physics/methods/method.hpp"
#include "physics/methods/rows/step.hpp"
#include "physics/reference/error_meter.hpp"
#include "physics/script/script.hpp"

namespace sweeplab {

/// A method that solves constraint rows. The driver steps it, and it gets their record, and with
/// that the matrix, the exact answer, `trace --rows`, `system` and `verify`.
class RowMethod : public Method {
 public:
  /// Adds the settings that the driver reads, and the quantities of the record.
  RowMethod(MethodDescription description, const TimeStep& step);

  TimeStep scheme;

  /// If a step is one solve of one problem, its solver; otherwise null.
  virtual const RowSolver* solver() const { return nullptr; }

  /// As it stands, it runs all that moves but solids.
  std::string why_not(const World& world) const override {
    return world.moves() ? refuse_solids(world) : refuse_without_motion(world);
  }
  std::string_view why_not_in_joints() const override {
    return scheme.sweeps_are_substeps
               ? "it moves each body along a straight line between its sweeps"
               : Method::why_not_in_joints();
  }
  std::unique_ptr<Stepper> make_stepper() const final;
  std::unique_ptr<Record> record(const RecordRequest& request) const final;
  std::optional<std::string> advise(const Setup& setup, TroubleKind kind) const override;
  bool is_affected_by(const AnySetting& setting, const Setup& setup) const override;

 private:
  bool pushes_out_overlaps_ = false;  // At `push_speed`, which the others use only for limits.
};

inline std::shared_ptr<const Method> row_method(MethodDescription description,
                                                const TimeStep& step) {
  return std::make_shared<RowMethod>(std::move(description), step);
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

/// For the solve of this problem in this step of a run.
ErrorMeter error_meter_for(const Setup& setup, const Problem& problem, const Reference& reference,
                           std::uint64_t step);

/// As `sweeps_needed`, within `cap` iterations whatever the setup's K. Nothing if it has no solver,
/// as under TGS, where another K is another problem.
std::optional<int> sweeps_needed(const Setup& setup, const Problem& problem,
                                 const Reference& reference, double tolerance, int cap,
                                 std::uint64_t step = 0);

}  // namespace sweeplab
