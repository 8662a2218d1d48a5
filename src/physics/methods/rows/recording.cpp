#include "physics/methods/rows/recording.hpp"

#include <map>

#include "base/cancel.hpp"
#include "base/stopwatch.hpp"
#include "physics/fast/twins.hpp"
#include "physics/geometry/stencil.hpp"
#include "physics/methods/rows/driver.hpp"
#include "physics/methods/rows/force_shares.hpp"
#include "physics/problem/colouring.hpp"
#include "physics/reference/convergence.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/linearised.hpp"
#include "physics/trees/tree_operators.hpp"

namespace sweeplab {
namespace {

constexpr double max_row_record_bytes = 64e6;
constexpr double most_worksheet_cost = 40e6;  // Roughly bytes, and also multiply-adds.
constexpr int max_rows_at_a_glance = 300;

std::vector<Bounds> pattern_of(const Problem& problem) {
  if (problem.operators->matrix_entries() > 5e6) return {};
  const double size = problem.size();
  Stencil stencil({{}, {size, size}}, std::max(1.0, size / 128));
  const std::vector<SparseRow> matrix = problem.matrix();
  for (int i = 0; i < problem.size(); ++i) {
    for (const MatrixEntry& entry : matrix[i]) stencil.mark({entry.column + 0.5, i + 0.5});
    give_way(count(matrix[i]));
  }
  return stencil.strips();
}

class RowsRecorder final : public StepRecorder {
 public:
  RowsRecorder(Record& record, Depth depth) : record_(record), depth_(depth) {}

  void begin_solve(const Problem& problem, const SolveStart& start) override {
    const bool seeks_exact = depth_ == Depth::thorough || problem.size() <= max_rows_at_a_glance;
    position_error_ = start.position_error;
    if (start.has_own_rows()) yardstick_ = Yardstick(problem, start, seeks_exact);
    RecordedSolve solve{
        .name = start.name,
        .problem = start.has_own_rows() ? yardstick_.system().problem : problem,
        .reference = start.has_own_rows() ? yardstick_.answer() : record_.solves[0].reference,
        .has_own_rows = start.has_own_rows(),
        .solver = start.solver,
        .note = start.note,
        .earlier_iterations = std::max(0, record_.iterations()),
        .final_c = problem.c};
    solve.problem.c = problem.c;
    solve.pattern = pattern_of(solve.problem);
    record_.solves.push_back(std::move(solve));
    if (start.has_own_rows()) begin_measuring(record_.solves.back(), problem);
    if (record_.samples.empty()) record_.samples.push_back(record_.solves[0].start);
    watch_ = {};
  }

  void end_solve(const Problem& problem, const Outcome& outcome) override {
    finish(record_.solves.back(), problem);
    RecordedSolve& solve = record_.solves.back();
    solve.failure = outcome.failure;
    solve.warning = warning_after(*solve.solver, outcome, problem);
  }

  void impulses_changed(std::string_view cause, std::span<const double> totals,
                        const std::string& note) override {
    std::vector<double> change = record_.total_impulses();
    change.resize(totals.size());
    for (int i = 0; i < count(change); ++i) change[i] = totals[i] - change[i];
    std::vector<ImpulsePart>& parts = record_.impulse_parts;
    if (const auto part = std::ranges::find(parts, cause, &ImpulsePart::name); part != parts.end())
      part->impulses = sweeplab::moved(part->impulses, 1, change);
    else if (cause == solve_name::forces)
      parts.insert(parts.begin(), {cause, change, note});
    else if (max_abs(change) > tolerances::coincident * max_abs(totals))
      parts.push_back({cause, change, note});
  }

  void begin_pass(const Problem& problem, const Pass& pass) override {
    bytes_ += 200.0 * problem.size() + 14.0 * count(problem.accelerations);
    if (!has_room()) return;
    current_.passes.push_back(
        {pass.name, pass.note, count(current_.moves), {problem, pass.couplings}});
    if (!pass.relinearised) return;
    // So that the A c − b on show is the row's true w.
    Problem& kept = current_.passes.back().system.problem;
    kept.set_forces(kept.c);
    for (int i = 0; i < kept.size(); ++i) kept.rows[i].b += kept.residual(i) - problem.residual(i);
  }

  bool keeps_workings() const override { return has_room(); }

  void moved(const Move& move) override {
    if (has_room()) current_.moves.push_back(move);
  }

  // Making them is no part of the solve's time. A long solve goes on without them.
  void explain(const std::function<Worksheets()>& make) override {
    const int rows = record_.solves.back().problem.size();
    if (!has_room() || worksheet_cost_ > most_worksheet_cost ||
        (depth_ == Depth::glance && rows > max_rows_at_a_glance))
      return;
    seconds_ += watch_.seconds();
    for (Worksheet& sheet : make()) {
      worksheet_cost_ += 3000 + 40.0 * rows;
      current_.moves.push_back({.worksheet = std::make_shared<const Worksheet>(std::move(sheet))});
    }
    watch_ = {};
  }

  void body_moved(int body, const State& state) override {
    const int first = current_.passes.empty() ? 1 : current_.passes.back().first_move + 1;
    if (has_room())
      current_.shifts.push_back({std::max(first, count(current_.moves)), body, state.bodies[body],
                                 state.is_in_space() ? state.out_of_plane[body] : OutOfPlane{}});
  }

  void iteration_done(const Problem& problem, const IterationReport& report) override {
    const double seconds = std::exchange(seconds_, 0) + watch_.seconds();
    RecordedSolve& solve = record_.solves.back();
    ++solve.iterations;
    Sample sample = solve.has_own_rows ? sample_of(problem) : Sample{};
    if (position_error_) sample.position_error = position_error_();
    sample.work = record_.samples.back().work + report.work;
    sample.seconds = record_.samples.back().seconds + seconds;
    record_.samples.push_back(sample);

    if (has_room()) {
      current_.c = problem.c;
      current_.report = report;
      bytes_ += 200 + 8.0 * problem.size() + 120.0 * count(current_.shifts);
      for (const Move& move : current_.moves) bytes_ += move.working ? 500 : 100;
      solve.history.push_back(std::exchange(current_, {}));
    }
    watch_ = {};
  }

  void finish(RecordedSolve& solve, const Problem& solved) {
    solve.final_c = solved.c;
    Sample& last = record_.samples[solve.last_iteration()];
    if (!last.error && solve.iterations > 0)  // It may have been passed over.
      last.error = meters_[solve.name].error_of(solved.c);
  }

 private:
  bool has_room() const { return bytes_ < max_row_record_bytes; }

  void begin_measuring(RecordedSolve& solve, const Problem& now) {
    const Problem& problem = solve.problem;
    ErrorMeter& meter = meters_[solve.name] =
        error_meter_for(*record_.setup, problem, solve.reference, record_.before.steps);
    solve.error_kind = meter.kind();
    solve.error_of_no_forces = meter.error_of(std::vector<double>(problem.size()));
    has_torques_ = std::ranges::count(problem.blocks, Unit::newton_metres, &Block::unit) > 0;
    exact_accelerations_.clear();
    if (solve.reference.has_answer() && record_.before.world->moves() && !solve.is_split()) {
      std::vector<double> exact(problem.accelerations.size());
      problem.operators->find_accelerations(solve.reference.c, exact);
      exact_accelerations_ = rigid_rows(problem).twists_of(exact);
    }
    last_measured_ = 0;
    solve.start = sample_of(now);
  }

  Sample sample_of(const Problem& now) {
    const RecordedSolve& solve = record_.solves.back();
    ErrorMeter& meter = meters_[solve.name];
    const Problem& problem = yardstick_.measured(now);
    // The nearest answer can take far longer to find than an iteration. Once that has added up, it
    // is found only each time that the solve has gone on by a quarter.
    const int k = solve.iterations;
    const bool is_due = meter.cost() < 5e8 || 4 * k >= 5 * last_measured_;
    if (is_due) last_measured_ = k;
    Sample sample{is_due ? meter.error_of(problem.c) : std::nullopt, residual_norm(problem)};

    const std::vector<Body>& bodies = record_.before.world->bodies;
    const std::vector<Twist3> accelerations =
        exact_accelerations_.empty() ? std::vector<Twist3>() : accelerations_of_bodies(problem);
    for (int i = 0; i < count(accelerations); ++i) {
      const Twist3 error = accelerations[i] - exact_accelerations_[i];
      sample.velocity_error =
          worst(sample.velocity_error.value_or(0),
                record_.setup->settings.h * fastest_point(error, bodies[i].radius()));
    }

    for (int i = 0; has_torques_ && meter.kind() == ErrorKind::unique_part && i < problem.size();
         ++i) {
      std::optional<double>& part = problem.block_of(i).unit == Unit::newton_metres
                                        ? sample.torque_error
                                        : sample.force_error;
      if (const auto exact = solve.reference.force(i))
        part = worst(part.value_or(0), std::abs(problem.c[i] - *exact));
    }
    // The distance to the nearest answer cannot be taken apart.
    if (has_torques_ && !sample.force_error) sample.force_error = sample.error;
    return sample;
  }

  Record& record_;
  Depth depth_;
  Yardstick yardstick_;
  std::map<std::string_view, ErrorMeter> meters_;  // By the names of their solves.
  std::function<double()> position_error_;
  bool has_torques_ = false;
  int last_measured_ = 0;
  RecordedIteration current_;
  std::vector<Twist3> exact_accelerations_;
  double bytes_ = 0;
  double worksheet_cost_ = 0;
  double seconds_ = 0;  // Of this iteration, before the watch was last started.
  Stopwatch watch_;
};

/// Recording each row costs more than solving it, so sweeps are timed again with no recorder.
double time_without_recording(const RowMethod& method, const Record& record) {
  const StepSettings& settings = record.setup->settings;
  if (method.solver() != nullptr) {
    Problem problem = record.solves[0].problem;
    SparseSystem workspace;
    const Stopwatch watch;
    solve_quickly(*method.solver(),
                  {problem, settings.solver, workspace, nullptr, record.before.steps});
    return watch.seconds();
  }

  // The sweeps cannot be had apart from the step, so the time to find its contacts is taken off.
  const Stopwatch finding;
  std::vector<Contact> contacts;
  ContactFinder().foresee(record.before, settings, AcrossGap::nothing, contacts);
  const double overhead = finding.seconds();
  State state = record.before;
  const Stopwatch watch;
  Driver(method).take_step(state, settings, nullptr);
  return std::max(watch.seconds() - overhead, watch.seconds() / 10);
}

void measure_convergence(const RowSolver& solver, Record& record) {
  constexpr int row_updates_to_spare = 2'500'000;
  constexpr double exactly = 1e-13;

  const Setup& setup = *record.setup;
  RecordedSolve& solve = record.solves[0];
  const Problem& problem = solve.problem;
  if (setup.method->goes_by_rows())
    solve.sweeps_needed =
        sweeps_needed(setup, problem, solve.reference, tolerances::nearly_solved,
                      row_updates_to_spare / (10 + problem.size()), record.before.steps);
  if (setup.world().content == Content::load_column)
    solve.sweeps_to_exact =
        sweeps_needed(setup, problem, solve.reference, exactly, problem.size() + 1);
  // A script's sweep need not be linear, and then it has no such rate.
  if (runs_script(*setup.method)) return;
  solve.rate = spectral_radius(solver, problem, setup.settings.solver, solve.reference);
}

}  // namespace

std::unique_ptr<Record> record_rows(const RowMethod& method, const RecordRequest& request) {
  auto record = std::make_unique<Record>(request);
  const StepSettings& settings = request.setup->settings;
  RowsRecorder recorder(*record, request.depth);
  Driver driver(method);
  const StepReport report = driver.take_step(record->after, settings, &recorder);
  record->before.travels = driver.start().travels;  // So that its rows are described as they were.
  recorder.finish(record->solves[0], driver.problem());
  if (record->impulse_parts.size() == 1) record->impulse_parts.clear();
  record->warning = report.warning.value_or("");
  record->solves[0].failure = report.failure;
  record->retries = report.retries;
  record->unfinished = driver.left_unfinished();
  record->contacts = driver.contacts();

  RecordedSolve& forces = record->solves[0];
  if (method.uses(setting::order) && settings.solver[setting::order] == Order::colored)
    forces.groups = colours_of(forces.problem);
  if (const int iterations = record->iterations(); method.goes_by_rows() && iterations > 0) {
    const double seconds = time_without_recording(method, *record);
    for (int k = 0; k <= iterations; ++k) record->samples[k].seconds = seconds * k / iterations;
  }

  if (forces.problem.size() > max_rows_at_a_glance) return record;
  if (request.depth == Depth::thorough && method.solver() != nullptr)
    measure_convergence(*method.solver(), *record);
  const World& world = *request.state.world;
  if (world.moves() && world.joints.empty() && method.uses(setting::beta) &&
      !settings.solver[setting::geometric_stiffness] && trees_of(forces.problem) == nullptr)
    forces.shares = share_forces(request.state, record->contacts, settings, forces.reference);
  return record;
}

}  // namespace sweeplab
