#include "physics/methods/rows/record.hpp"

#include <utility>

#include "base/cancel.hpp"
#include "base/stopwatch.hpp"
#include "physics/constraints/colouring.hpp"
#include "physics/constraints/jacobian.hpp"
#include "physics/fast/twins.hpp"
#include "physics/geometry/stencil.hpp"
#include "physics/methods/rows/measuring_recorder.hpp"
#include "physics/reference/convergence.hpp"
#include "physics/solvers/conditions.hpp"

namespace sweeplab {
namespace {

constexpr double max_row_record_bytes = 48e6;
constexpr int max_rows_at_a_glance = 300;

class RowsRecorder final : public MeasuringRecorder {
 public:
  RowsRecorder(RowsRecord& record, Depth depth) : record_(record), depth_(depth) {}

  bool seeks_exact(int rows) const override {
    return depth_ == Depth::thorough || rows <= max_rows_at_a_glance;
  }

  void begin(const Problem& problem) override {
    const Problem* aim = aim_or(problem);
    record_.problem = aim != nullptr ? *aim : problem;
    record_.problem.c = problem.c;
    record_.reference = first_answer(problem);
    measure_against(record_.problem, record_.reference);
    record_.error_kind = meter_.kind();
    for (int i = 0; i < problem.size(); ++i)
      if (problem.has_bodies() && problem.rows[i].axis == Vec2{}) has_torques_ = true;
    record_.samples.push_back(sample_of(problem));
    watch_ = {};
  }

  void begin_pass(const Problem& problem, const Pass& pass) override {
    bytes_ +=
        problem.size() * static_cast<double>(sizeof(Row)) + count(problem.accelerations) * 40.0;
    // Every sweep for pushes has the same rows.
    if (pass.has_own_answer && record_.corrections == 0)
      pass_answer_ = std::make_shared<const Reference>(
          seeks_exact(problem.size()) ? exact_answer(problem) : Reference{});
    if (!has_room()) return;
    Problem& kept = current_.passes
                        .emplace_back(RecordedPass{pass, current_.moves(), problem,
                                                   pass.has_own_answer ? pass_answer_ : nullptr})
                        .problem;
    if (!pass.relinearised) return;
    // So that the A c − b on show is the row's true w.
    kept.set_forces(kept.c);
    for (int i = 0; i < kept.size(); ++i) kept.rows[i].b += kept.residual(i) - problem.residual(i);
  }

  void row_updated(const RowUpdate& update) override {
    if (has_room()) current_.updates.push_back(update);
  }
  void body_solved(int body) override {
    if (has_room()) current_.bodies.push_back(body);
  }
  void worked(const Working& working) override {
    if (has_room()) current_.workings.resize(current_.moves() + 1, working);
  }
  bool may_wait() const override { return false; }
  bool wants_script_moves() const override { return has_room(); }
  void script_moved(const ScriptMove& move) override {
    if (has_room()) current_.script_moves.push_back(move);
  }
  void body_moved(int body, const BodyState& state) override {
    const int first = current_.passes.empty() ? 1 : current_.passes.back().first_move + 1;
    if (has_room()) current_.shifts.push_back({std::max(first, current_.moves()), body, state});
  }

  void iteration_done(const Problem& problem, const IterationReport& report) override {
    const double seconds = watch_.seconds();
    Sample sample =
        report.corrects ? Sample{.position_error = report.position_error} : sample_of(problem);
    record_.corrections += report.corrects ? 1 : 0;
    sample.work = record_.samples.back().work + report.work;
    sample.seconds = record_.samples.back().seconds + seconds;
    record_.samples.push_back(sample);
    if (has_room()) {
      current_.c = problem.c;
      current_.report = report;
      bytes_ += 200 + problem.size() * 8.0 +
                count(current_.updates) * static_cast<double>(sizeof(RowUpdate)) +
                count(current_.workings) * static_cast<double>(sizeof(Working)) +
                count(current_.shifts) * 56.0 + count(current_.script_moves) * 600.0;
      record_.history.push_back(std::exchange(current_, {}));
    }
    watch_ = {};
  }

  /// For the last iteration, which may have been passed over.
  void finish(const Problem& problem) {
    Sample& last = record_.samples[record_.solving_iterations()];
    if (!last.error) last.error = meter_.error_of(problem.c);
  }

 private:
  bool has_room() const { return bytes_ < max_row_record_bytes; }

  void measure_against(const Problem& problem, const Reference& answer) {
    meter_ = error_meter_for(*record_.setup, problem, answer, record_.before.steps);
    record_.error_of_no_forces = meter_.error_of(std::vector<double>(problem.size()));
    exact_accelerations_.clear();
    if (!answer.has_answer() || !problem.has_bodies()) return;
    Problem solved = problem;
    solved.set_forces(answer.c);
    exact_accelerations_ = solved.accelerations;
  }

  Sample sample_of(const Problem& now) {
    const Problem& problem = measured(now);
    // The nearest answer can take far longer to find than an iteration. Once that has added up, it
    // is found only each time that the solve has gone on by a quarter.
    const int k = count(record_.samples);
    const bool is_due = meter_.cost() < 5e8 || 4 * k >= 5 * last_measured_;
    if (is_due) last_measured_ = k;
    Sample sample{is_due ? meter_.error_of(problem.c) : std::nullopt, residual_norm(problem)};
    for (int i = 0; i < count(exact_accelerations_); ++i) {
      const double radius = record_.before.world->bodies[i].radius();
      const double error =
          record_.setup->settings.h *
          fastest_point(problem.accelerations[i] - exact_accelerations_[i], radius);
      sample.velocity_error = worst(sample.velocity_error.value_or(0), error);
    }
    for (int i = 0; has_torques_ && meter_.kind() == ErrorKind::unique_part && i < problem.size();
         ++i) {
      std::optional<double>& part =
          problem.rows[i].axis == Vec2{} ? sample.torque_error : sample.force_error;
      if (const auto exact = record_.reference.force(i))
        part = worst(part.value_or(0), std::abs(problem.c[i] - *exact));
    }
    // The distance to the nearest answer cannot be taken apart.
    if (has_torques_ && !sample.force_error) sample.force_error = sample.error;
    return sample;
  }

  RowsRecord& record_;
  Depth depth_;
  ErrorMeter meter_;
  std::shared_ptr<const Reference> pass_answer_;
  bool has_torques_ = false;
  int last_measured_ = 0;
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
  for (int i = 0; i < problem.size(); ++i) {
    for (const MatrixEntry& entry : matrix[i]) stencil.mark({entry.column + 0.5, i + 0.5});
    give_way(count(matrix[i]));
  }
  return stencil.strips();
}

/// Recording each row costs more than solving it, so sweeps are timed again with no recorder.
double time_without_recording(const RowMethod& method, const RowsRecord& record) {
  const StepSettings& settings = record.setup->settings;
  if (method.solver() != nullptr) {
    Problem problem = record.problem;
    SparseSystem workspace;
    const Stopwatch watch;
    solve_quickly(*method.solver(),
                  {problem, settings.solver, workspace, nullptr, record.before.steps});
    return watch.seconds();
  }
  // The sweeps cannot be had apart from the step, so the time to build its rows is taken off.
  State state = record.before;
  const auto stepper = method.make_row_stepper();
  stepper->rows.build(state, settings);
  const Stopwatch building;
  stepper->rows.build(state, settings);
  const double overhead = building.seconds();
  const Stopwatch watch;
  stepper->take_step(state, settings, nullptr);
  return std::max(watch.seconds() - overhead, watch.seconds() / 10);
}

void measure_convergence(const RowSolver& solver, RowsRecord& record) {
  constexpr int row_updates_to_spare = 2'500'000;
  const Setup& setup = *record.setup;
  const Problem& problem = record.problem;
  if (setup.method->goes_by_rows())
    record.sweeps_needed =
        sweeps_needed(setup, problem, record.reference, 0.01,
                      row_updates_to_spare / (10 + problem.size()), record.before.steps);
  if (setup.world().content == Content::load_column)
    record.sweeps_to_exact =
        sweeps_needed(setup, problem, record.reference, 1e-13, problem.size() + 1);
  // A script's sweep need not be linear, and then it has no such rate.
  if (runs_script(*setup.method)) return;
  record.rate = spectral_radius(solver, problem, setup.settings.solver, record.reference);
}

}  // namespace

double RowsMoment::entry(int i, int j) const {
  return problem->entry(i, j) + (pass != nullptr ? coupling_at(pass->couplings, i, j) : 0);
}

double RowsMoment::residual(int i) const {
  double w = -problem->rows[i].b;
  for (int j = 0; j < problem->size(); ++j)
    if (problem->rows[i].shares_a_body(problem->rows[j]) || std::abs(i - j) == 1)
      w += entry(i, j) * c[j];
  return w;
}

RowsRecord::RowsRecord(const RowMethod& method, const RecordRequest& request) : Record(request) {
  RowsRecorder recorder(*this, request.depth);
  const auto stepper = method.make_row_stepper();
  warning = stepper->take_step(after, setup->settings, &recorder).warning.value_or("");
  recorder.finish(stepper->rows.problem);
  unfinished = stepper->left_unfinished();
  contacts = stepper->rows.contacts;
  final_c = stepper->rows.problem.c;
  pattern = pattern_of(problem);
  if (method.uses(setting::order) && setup->settings.solver[setting::order] == Order::colored)
    groups = colours_of(problem);

  if (method.goes_by_rows() && iterations() > 0) {
    const double seconds = time_without_recording(method, *this);
    for (int k = 0; k <= iterations(); ++k) samples[k].seconds = seconds * k / iterations();
  }
  if (problem.size() > max_rows_at_a_glance) return;
  if (request.depth == Depth::thorough && method.solver() != nullptr)
    measure_convergence(*method.solver(), *this);
  const bool has_beta =
      method.uses(setting::beta) && !stepper->rows.stiffens && before.world->joints.empty();
  if (problem.has_bodies() && has_beta)
    shares = share_forces(before, contacts, setup->settings, reference);
}

bool RowsRecord::is_plain() const {
  const Settings& given = setup->settings.solver;
  return row_solver_of(*setup->method) != nullptr &&
         given[setting::correction] == Correction::baumgarte &&
         !given[setting::geometric_stiffness];
}

std::optional<double> RowsRecord::error_left() const {
  const Sample& last = samples[solving_iterations()];
  if (!last.error || !error_of_no_forces || *error_of_no_forces == 0) return std::nullopt;
  // In free fall the exact forces are all but zero, and a share of them means nothing.
  constexpr double unnoticeable_acceleration = 1e-5;  // A millionth of gravity.
  if (last.velocity_error.value_or(infinity) < unnoticeable_acceleration * setup->settings.h)
    return 0;
  return *last.error / *error_of_no_forces;
}

int RowsRecord::count_moves(int iteration) const {
  return iteration <= count(history) ? history[iteration - 1].moves() : 1;
}

State RowsRecord::bodies_within(Place place) const {
  State state = before;
  for (int k = 1; k <= std::min(place.iteration, count(history)); ++k)
    for (const Iteration::Shift& shift : history[k - 1].shifts)
      if (k < place.iteration || shift.move <= place.moves) state.bodies[shift.body] = shift.state;
  return state;
}

RowsMoment RowsRecord::rows_at(Place place) const {
  place = clamped(place);
  RowsMoment moment{&problem, problem.c, {}, {}, {}};
  if (place.iteration == 0) return moment;
  if (place.iteration > count(history)) {
    moment.c = final_c;
    return moment;
  }
  const Iteration& iteration = history[place.iteration - 1];
  for (const RecordedPass& pass : iteration.passes)
    if (pass.first_move < place.moves) moment.pass = &pass;
  if (moment.pass != nullptr) moment.problem = &moment.pass->problem;
  if (place.moves <= count(iteration.workings))
    moment.working = &iteration.workings[place.moves - 1];
  if (place.moves <= count(iteration.script_moves))
    moment.script_move = &iteration.script_moves[place.moves - 1];
  if (!iteration.bodies.empty()) moment.body = iteration.bodies[place.moves - 1];
  if (iteration.updates.empty()) {
    const bool in_pass = moment.pass != nullptr && place.moves < iteration.moves();
    moment.c = in_pass ? moment.problem->c : iteration.c;
    return moment;
  }

  moment.c = moment.pass != nullptr || place.iteration == 1 ? moment.problem->c
                                                            : history[place.iteration - 2].c;
  const int first = moment.pass != nullptr ? moment.pass->first_move : 0;
  moment.read = moment.c;
  moment.fresh.resize(moment.c.size());
  const bool reads_newest = !iteration.report.simultaneous;
  for (const RowUpdate& update : std::span(iteration.updates).subspan(first, place.moves - first)) {
    if (moment.update && reads_newest) {
      moment.read[moment.update->row] = moment.update->after;
      moment.fresh[moment.update->row] = true;
    }
    moment.c[update.row] = update.after;
    moment.update = update;
  }
  return moment;
}

std::optional<double> RowsRecord::own_value_of(const Quantity& quantity) const {
  const std::string& name = quantity.name;
  const int n = problem.size();
  if (name == "rows") return n;
  if (name == "groups" && !groups.empty()) return group_count();
  const Place place{std::min(quantity.iteration, solving_iterations()), Place::all};
  if (name == "c") return rows_at(place).c[quantity.index(0, n)];
  if (name == "b") return problem.rows[quantity.index(0, n)].b;
  if (name == "w") return rows_at(place).residual(quantity.index(0, n));
  if (name == "A") return problem.entry(quantity.index(0, n), quantity.index(1, n));
  if (name == "exact" && reference.has_answer()) return reference.c[quantity.index(0, n)];
  if (name == "rate") return rate;
  if (name == "sweeps_needed")
    return sweeplab::sweeps_needed(*setup, problem, reference, 0.01,
                                   setup->method->goes_by_rows() ? 200'000 : 5000);
  if (name != "J" || !problem.has_bodies()) return std::nullopt;
  const auto freedoms = degrees_of_freedom(*before.world);
  return jacobian_entry(problem.rows[quantity.index(0, n)],
                        freedoms[quantity.index(1, count(freedoms))]);
}

}  // namespace sweeplab
