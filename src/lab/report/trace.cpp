#include "lab/report/trace.hpp"

#include "base/text.hpp"
#include "lab/report/csv.hpp"
#include "physics/methods/record.hpp"
#include "physics/methods/rows/driver.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

/// A solver that gives its reason is heard even when it came close.
std::string said_of(const std::string& warning, std::string_view failure) {
  return warning.empty() && !failure.empty()
             ? fmt::format("close, but not converged, because {}", failure)
             : warning;
}

class TraceWriter final : public StepRecorder {
 public:
  TraceWriter(std::ostream& out, const TraceRequest& request, const Lane& lane, std::uint64_t step)
      : out_(out), request_(request), lane_(lane), step_(step) {}

  void begin_solve(const Problem& problem, const SolveStart& start) override {
    solves.emplace_back(start.name);
    is_wanted_ = start.name == request_.solve;
    if (!is_wanted_) return;
    solver_ = start.solver;
    out_ << (by_row_ ? "sweep,row" : "sweep");
    if (start.has_own_rows()) {
      yardstick_ = Yardstick(problem, start, /*seeks_exact=*/true);
      meter_ = error_meter_for(lane_, yardstick_.system().problem, yardstick_.answer(), step_);
      out_ << ",error,residual";
      for (int i = 0; i < problem.size(); ++i) out_ << ",c" << std::to_string(i);
      problem_ = &problem;
    } else {
      out_ << ",position_error";
      position_error_ = start.position_error;
    }
    out_ << '\n';
    write_line("");
    ++sweep_;
  }

  void moved(const Move& move) override {
    // In any other solver's iteration, a sweep may not start from the last c.
    const bool goes_by_rows = solver_ == nullptr || solver_->style == SolveStyle::sweeping;
    if (!move.update || !is_wanted_ || !goes_by_rows) return;
    if (by_row_) write_line(std::to_string(move.update->row));
    wrote_rows_ = by_row_;
  }

  void iteration_done(const Problem& /*problem*/, const IterationReport& /*report*/) override {
    if (!is_wanted_) return;
    if (!wrote_rows_) write_line("");
    ++sweep_;
  }

  void end_solve(const Problem& problem, const Outcome& outcome) override {
    if (!is_wanted_) return;
    warning = said_of(warning_after(*solver_, outcome, problem), outcome.failure);
    if (row_solver_of(*lane_.method) != nullptr) fill_budget();
  }

  void printed(std::string_view line) override {
    if (request_.console != nullptr && is_wanted_) *request_.console << line << '\n';
  }

  /// A solver that finished early keeps its answer for the sweeps that it did not need.
  void fill_budget() {
    if (!lane_.states_sweeps || by_row_) return;
    for (; sweep_ <= lane_.settings.solver[setting::sweeps]; ++sweep_) write_line("");
  }
  bool diverged() const { return diverged_; }

  std::vector<std::string> solves;  ///< The names of all that the step has begun.
  std::string warning;              ///< Of a later solve.

 private:
  void write_line(const std::string& row) {
    if (diverged_) return;
    std::string line = fmt::format("{},{}", sweep_, by_row_ ? row + "," : "");
    if (problem_ == nullptr) {
      out_ << line << (position_error_ ? all_digits(position_error_()) : "") << '\n';
      return;
    }
    line += fmt::format("{},{}", csv_number(meter_.error_of(problem_->c)),
                        all_digits(residual_norm(yardstick_.measured(*problem_))));
    for (const double c : problem_->c) line.append(",").append(all_digits(c));
    out_ << line << '\n';
    diverged_ = beyond_reason(max_abs(problem_->c));
  }

  std::ostream& out_;
  TraceRequest request_;
  const Lane& lane_;
  std::uint64_t step_;
  bool by_row_ = request_.detail == TraceDetail::rows;
  const RowSolver* solver_ = nullptr;
  bool wrote_rows_ = false;
  bool is_wanted_ = false;
  bool diverged_ = false;
  const Problem* problem_ = nullptr;  // Null for a correction that only moves the bodies.
  std::function<double()> position_error_;
  Yardstick yardstick_;
  ErrorMeter meter_;
  int sweep_ = 0;
};

InputError no_such_solve(std::string_view name, std::span<const std::string> solves) {
  return InputError(fmt::format(
      "--solve {}: this step has no such solve, but only {}; {}", name, joined(solves, " and "),
      name == solve_name::correction
          ? "set solver.correction to split or ngs, in a frame that has rows"
      : name == solve_name::bounce ? "give --frame the frame from which a body lands and bounces"
                                   : "a step has one only when its bounce is scaled down"));
}

TraceResult write_quantities(std::ostream& out, const Record& record) {
  const std::vector<std::string>& columns = record.setup->method->trace_columns;
  out << "iteration," << joined(columns, ",") << '\n';
  for (int k = 0; k <= record.iterations(); ++k) {
    std::string line = std::to_string(k);
    for (const std::string& name : columns)
      line += "," + csv_number(record.value_of({name, {}, k}));
    out << line << '\n';
  }
  return {has_diverged(record.after), record.warning};
}

Driver driver_of(const Method& method) {
  if (with_rows(method) == nullptr)
    throw InputError(fmt::format(
        "{} has no constraint rows or sweeps; set solver.method to one that has, such as pgs",
        method.name));
  return Driver(*with_rows(method));
}

}  // namespace

TraceResult write_trace(std::ostream& out, const std::shared_ptr<const Lane>& lane,
                        const State& state, const TraceRequest& request) {
  const Method& method = *lane->method;
  const bool of_forces = request.solve == solve_name::forces;
  if (with_rows(method) == nullptr && !method.trace_columns.empty() &&
      request.detail == TraceDetail::sweeps && of_forces)
    return write_quantities(out, *record_step({lane, state}));

  Driver driver = driver_of(method);
  TraceWriter writer(out, request, *lane, state.steps);
  State after = state;
  const StepReport report = driver.take_step(after, lane->settings, &writer);
  if (std::ranges::count(writer.solves, request.solve) == 0)
    throw no_such_solve(request.solve, writer.solves);
  if (!of_forces) return {writer.diverged(), writer.warning};
  writer.fill_budget();
  return {writer.diverged(), said_of(report.warning.value_or(""), report.failure)};
}

void write_trace(std::ostream& out, const RecordRequest& step, Place place) {
  const std::unique_ptr<Record> record = record_step(step);
  if (with_rows(*step.setup->method) == nullptr)
    write_quantities(out, *record);
  else
    write_trace(out, std::static_pointer_cast<const Lane>(step.setup), record->before,
                {.solve = record->solve_on_show(place).name});
}

CoupledProblem system_at(const Setup& setup, const State& state) {
  // The contacts are settled only once the step is under way, so it is begun and then abandoned.
  struct Interrupter final : StepRecorder {
    void begin_solve(const Problem& problem, const SolveStart& start) override {
      CoupledProblem begun = Yardstick(problem, start, /*seeks_exact=*/true).system();
      begun.problem.set_forces(problem.c);
      throw std::move(begun);
    }
    void iteration_done(const Problem& /*problem*/, const IterationReport& /*report*/) override {}
  } interrupter;
  Driver driver = driver_of(*setup.method);
  try {
    State moved = state;
    driver.take_step(moved, setup.settings, &interrupter);
  } catch (CoupledProblem& begun) {
    return std::move(begun);
  }
  throw std::logic_error(fmt::format("{} never began its solve", setup.method->name));
}

}  // namespace sweeplab
