#include <utility>

#include "base/stopwatch.hpp"
#include "geometry/stencil.hpp"
#include "lab/convergence.hpp"
#include "lab/inspection.hpp"
#include "solvers/conditions.hpp"

namespace sweeplab {
namespace {

constexpr double max_row_record_bytes = 48e6;
constexpr int max_rows_at_a_glance = 300;

class RowsRecorder final : public Recorder {
 public:
  RowsRecorder(Inspection& inspection, RowsRecord& record, Depth depth)
      : inspection_(inspection), record_(record), depth_(depth) {}

  void begin(const Problem& problem) override {
    record_.problem = problem;
    if (depth_ == Depth::thorough || problem.size() <= max_rows_at_a_glance)
      record_.reference = exact_answer(problem);
    if (record_.reference.has_answer() && problem.has_bodies()) {
      Problem solved = problem;
      solved.set_forces(record_.reference.c);
      exact_accelerations_ = solved.accelerations;
    }
    inspection_.samples.push_back(sample_of(problem));
    watch_ = {};
  }

  void begin_substep(const Problem& problem) override {
    bytes_ +=
        problem.size() * static_cast<double>(sizeof(Row)) + count(problem.accelerations) * 40.0;
    if (has_room()) current_.substep = std::make_shared<const Problem>(problem);
  }

  void row_updated(const RowUpdate& update) override {
    if (has_room()) current_.updates.push_back(update);
  }

  void iteration_done(const Problem& problem, const IterationReport& report) override {
    const double seconds = watch_.seconds();
    Sample sample = sample_of(problem);
    sample.work = inspection_.samples.back().work + report.work;
    sample.seconds = inspection_.samples.back().seconds + seconds;
    inspection_.samples.push_back(sample);
    if (has_room()) {
      current_.c = problem.c;
      current_.report = report;
      bytes_ += 200 + problem.size() * 8.0 +
                count(current_.updates) * static_cast<double>(sizeof(RowUpdate));
      record_.iterations.push_back(std::exchange(current_, {}));
    }
    watch_ = {};
  }

 private:
  bool has_room() const { return bytes_ < max_row_record_bytes; }

  Sample sample_of(const Problem& problem) const {
    Sample sample{record_.reference.error_of(problem.c), residual_norm(problem)};
    for (int i = 0; i < count(exact_accelerations_); ++i) {
      const double radius = inspection_.before.world->bodies[i].radius();
      const double error =
          inspection_.lane->settings.h *
          fastest_point(problem.accelerations[i] - exact_accelerations_[i], radius);
      sample.velocity_error = worst(sample.velocity_error.value_or(0), error);
    }
    return sample;
  }

  Inspection& inspection_;
  RowsRecord& record_;
  Depth depth_;
  RowsRecord::Iteration current_;
  std::vector<Twist> exact_accelerations_;
  double bytes_ = 0;
  Stopwatch watch_;
};

std::vector<Bounds> pattern_of(const Problem& problem) {
  if (problem.matrix_entries() > 5e6) return {};
  const double size = problem.size();
  Stencil stencil({{}, {size, size}}, std::max(1.0, size / 128));
  const std::vector<SparseRow> matrix = problem.matrix();
  for (int i = 0; i < problem.size(); ++i)
    for (const MatrixEntry& entry : matrix[i]) stencil.mark({entry.column + 0.5, i + 0.5});
  return stencil.strips();
}

/// Recording each row costs more than solving it, so sweeps are timed again with no recorder.
void retime_sweeps(Inspection& inspection, const RowsRecord& record) {
  const Lane& lane = *inspection.lane;
  if (!lane.method->goes_by_rows() || inspection.iterations() == 0) return;
  Problem problem = record.problem;
  State state = inspection.before;
  SparseSystem workspace;
  RigidStepper stepper;
  double overhead = 0;
  if (lane.method->family == Family::tgs) {
    stepper.prepare(state, lane.settings);
    const Stopwatch preparing;
    stepper.prepare(state, lane.settings);
    overhead = preparing.seconds();
  }
  const Stopwatch watch;
  if (lane.method->family == Family::tgs)
    stepper.step_tgs(state, lane.settings, nullptr);
  else
    lane.method->solver->solve({problem, lane.settings.solver, workspace, nullptr, state.steps});
  const double seconds = std::max(watch.seconds() - overhead, watch.seconds() / 10);
  for (int k = 0; k <= inspection.iterations(); ++k)
    inspection.samples[k].seconds = seconds * k / inspection.iterations();
}

}  // namespace

void record_rows(Inspection& inspection, Depth depth) {
  const Lane& lane = *inspection.lane;
  RowsRecord& record = inspection.record.emplace<RowsRecord>();
  RowsRecorder recorder(inspection, record, depth);
  Simulation simulation;
  FrameReport report;
  simulation.step(lane, inspection.after, {}, {.rows = &recorder}, report);
  record.contacts = simulation.rigid().contacts();
  record.final_c = simulation.rigid().problem().c;
  inspection.warning = lane.method->goes_by_rows()
                           ? convergence_warning(simulation.rigid().problem())
                           : report.warning;
  record.pattern = pattern_of(record.problem);
  retime_sweeps(inspection, record);

  if (depth == Depth::glance || record.problem.size() > max_rows_at_a_glance) return;
  constexpr int row_updates_to_spare = 2'500'000;
  if (lane.method->goes_by_rows())
    record.sweeps_needed =
        sweeps_needed(lane, record.problem, record.reference, 0.01,
                      row_updates_to_spare / (10 + record.problem.size()), inspection.before.steps);
  if (lane.world().content == Content::load_column)
    record.sweeps_to_exact =
        sweeps_needed(lane, record.problem, record.reference, 1e-13, record.problem.size() + 1);
  record.rate = spectral_radius(lane, record.problem, record.reference);
}

}  // namespace sweeplab
