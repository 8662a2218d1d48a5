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

class TraceWriter final : public StepRecorder {
 public:
  TraceWriter(std::ostream& out, std::ostream* console, TraceDetail detail, const Setup& setup,
              std::uint64_t step)
      : out_(out),
        console_(console),
        setup_(setup),
        step_(step),
        by_row_(detail == TraceDetail::rows) {}

  void begin_solve(const Problem& problem, const SolveStart& start) override {
    correcting_ = start.name != solve_name::forces;
    if (correcting_) return;
    yardstick_ = Yardstick(problem, start, /*seeks_exact=*/true);
    meter_ = error_meter_for(setup_, yardstick_.system().problem, yardstick_.answer(), step_);
    out_ << (by_row_ ? "sweep,row,error,residual" : "sweep,error,residual");
    for (int i = 0; i < problem.size(); ++i) out_ << ",c" << std::to_string(i);
    out_ << '\n';
    problem_ = &problem;
    write_line("");
    ++sweep_;
  }
  void moved(const Move& move) override {
    if (!move.update || correcting_) return;
    if (by_row_) write_line(std::to_string(move.update->row));
    wrote_rows_ = by_row_;
  }

  void iteration_done(const Problem& /*problem*/, const IterationReport& /*report*/) override {
    if (correcting_) return;
    if (!wrote_rows_) write_line("");
    ++sweep_;
  }

  void printed(std::string_view line) override {
    if (console_ != nullptr && !correcting_) *console_ << line << '\n';
  }

  /// A solver that finished early keeps its answer for the sweeps that it did not need.
  void repeat_until(int last_sweep) {
    for (; sweep_ <= last_sweep; ++sweep_) write_line("");
  }
  bool diverged() const { return diverged_; }

 private:
  void write_line(const std::string& row) {
    if (diverged_) return;
    std::string line = fmt::format("{},{}{},{}", sweep_, by_row_ ? row + "," : "",
                                   csv_number(meter_.error_of(problem_->c)),
                                   all_digits(residual_norm(yardstick_.measured(*problem_))));
    for (const double c : problem_->c) line.append(",").append(all_digits(c));
    out_ << line << '\n';
    diverged_ = beyond_reason(max_abs(problem_->c));
  }

  std::ostream& out_;
  std::ostream* console_;
  const Setup& setup_;
  std::uint64_t step_;
  bool by_row_;
  bool wrote_rows_ = false;
  bool correcting_ = false;
  bool diverged_ = false;
  const Problem* problem_ = nullptr;
  Yardstick yardstick_;
  ErrorMeter meter_;
  int sweep_ = 0;
};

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
                        const State& state, TraceDetail detail, std::ostream* console) {
  const Method& method = *lane->method;
  if (with_rows(method) == nullptr && !method.trace_columns.empty() &&
      detail == TraceDetail::sweeps)
    return write_quantities(out, *record_step({lane, state}));

  Driver driver = driver_of(method);
  TraceWriter writer(out, console, detail, *lane, state.steps);
  State after = state;
  const StepReport report = driver.take_step(after, lane->settings, &writer);
  if (lane->states_sweeps && detail == TraceDetail::sweeps)
    writer.repeat_until(lane->settings.solver[setting::sweeps]);
  return {writer.diverged(), report.warning.value_or("")};
}

void write_trace(std::ostream& out, const RecordRequest& step) {
  const std::unique_ptr<Record> record = record_step(step);
  if (with_rows(*step.setup->method) == nullptr)
    write_quantities(out, *record);
  else
    write_trace(out, std::static_pointer_cast<const Lane>(step.setup), record->before,
                TraceDetail::sweeps);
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
