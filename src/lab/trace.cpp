#include "lab/trace.hpp"

#include "base/text.hpp"
#include "lab/csv.hpp"
#include "lab/inspection.hpp"
#include "solvers/conditions.hpp"
#include "world/measures.hpp"

namespace sweeplab {
namespace {

class TraceWriter final : public Recorder {
 public:
  TraceWriter(std::ostream& out, TraceDetail detail)
      : out_(out), by_row_(detail == TraceDetail::rows) {}

  void begin(const Problem& problem) override {
    reference_ = exact_answer(problem);
    out_ << (by_row_ ? "sweep,row,error,residual" : "sweep,error,residual");
    for (int i = 0; i < problem.size(); ++i) out_ << ",c" << std::to_string(i);
    out_ << '\n';
    problem_ = &problem;
    write_line("");
    ++sweep_;
  }
  void row_updated(const RowUpdate& update) override {
    if (by_row_) write_line(std::to_string(update.row));
    wrote_rows_ = by_row_;
  }
  void iteration_done(const Problem& /*problem*/, const IterationReport& /*report*/) override {
    if (!wrote_rows_) write_line("");
    ++sweep_;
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
                                   csv_number(reference_.error_of(problem_->c)),
                                   all_digits(residual_norm(*problem_)));
    for (const double c : problem_->c) line.append(",").append(all_digits(c));
    out_ << line << '\n';
    diverged_ = beyond_reason(max_abs(problem_->c));
  }

  std::ostream& out_;
  bool by_row_;
  bool wrote_rows_ = false;
  bool diverged_ = false;
  const Problem* problem_ = nullptr;
  Reference reference_;
  int sweep_ = 0;
};

TraceResult write_ipc_trace(std::ostream& out, const Inspection& inspection) {
  const IpcRecord& record = *inspection.ipc();
  out << "iteration,error,energy,step_norm,ccd_bound,step,min_gap\n";
  for (int k = 0; k < count(record.iterates); ++k) {
    const ipc::Search* search = k > 0 ? &record.iterations[k - 1].search : nullptr;
    const std::string moves =
        search != nullptr ? fmt::format("{},{},{}", all_digits(search->step_norm),
                                        all_digits(search->ccd_bound), all_digits(search->step))
                          : ",,";
    out << fmt::format("{},{},{},{},{}\n", k, csv_number(inspection.samples[k].error),
                       all_digits(record.iterates[k].energies.total()), moves,
                       csv_number(record.iterates[k].min_gap));
  }
  return {has_diverged(inspection.after), inspection.warning};
}

void refuse_without_rows(const Lane& lane) {
  if (lane.method->family == Family::ipc || lane.method->family == Family::ffd)
    throw InputError(
        fmt::format("{} has no constraint rows or sweeps; use \"simulate\", or a row method such "
                    "as --set solver.method=pgs",
                    lane.method->name));
}

}  // namespace

TraceResult write_trace(std::ostream& out, const std::shared_ptr<const Lane>& lane,
                        const State& state, TraceDetail detail) {
  if (lane->method->family == Family::ipc && detail == TraceDetail::sweeps)
    return write_ipc_trace(out, inspect(lane, state, 0, 0, Depth::thorough));
  refuse_without_rows(*lane);
  TraceWriter writer(out, detail);
  Simulation simulation;
  FrameReport report;
  State after = state;
  simulation.step(*lane, after, {}, {.rows = &writer}, report);
  if (lane->states_sweeps && detail == TraceDetail::sweeps)
    writer.repeat_until(lane->settings.solver.sweeps);
  return {writer.diverged(), report.warning};
}

Problem problem_at(const Lane& lane, const State& state) {
  refuse_without_rows(lane);
  RigidStepper stepper;
  stepper.prepare(state, lane.settings);
  return stepper.problem();
}

}  // namespace sweeplab
