#include "physics/methods/impulse/correction.hpp"

#include "base/cancel.hpp"
#include "physics/fast/twins.hpp"
#include "physics/methods/rows/position_rows.hpp"

namespace sweeplab {
namespace {

/// Friction, motors and springs have no position to keep.
bool keeps_position(const Row& row, const State& state, std::span<const Contact> contacts) {
  return row.kind != RowKind::friction && row.compliance == 0 &&
         drive_of(row, state, contacts).kind == Drive::Kind::rigid;
}

/// Passes the solve for pushes on to the step's recorder, as iterations that only correct.
class PushRecorder final : public RowRecorder {
 public:
  PushRecorder(RowRecorder& recorder, const Problem& pushes, double h)
      : recorder_(recorder), pushes_(pushes), h_(h) {}

  void begin(const Problem& /*problem*/) override {}
  void row_updated(const RowUpdate& update) override { recorder_.row_updated(update); }
  void iteration_done(const Problem& /*problem*/, const IterationReport& report) override {
    IterationReport correcting = report;
    correcting.corrects = true;
    correcting.position_error = h_ * h_ * largest_unmet();
    recorder_.iteration_done(pushes_, correcting);
    begin_pushes();
  }
  void begin_pushes() {
    recorder_.begin_pass(
        pushes_, {.name = "push",
                  .note = "These are pushes, not forces: they move the bodies, and leave no speed.",
                  .has_own_answer = true,
                  .corrects = true});
  }

 private:
  double largest_unmet() const {
    double largest = 0;
    for (int i = 0; i < pushes_.size(); ++i) {
      const double w = pushes_.residual(i);
      largest = worst(
          largest, pushes_.rows[i].kind == RowKind::normal && pushes_.c[i] == 0 ? -w : std::abs(w));
    }
    return largest;
  }

  RowRecorder& recorder_;
  const Problem& pushes_;
  double h_;
};

constexpr std::string_view contact_working =
    R"(C &= #0 \text{m} \\ Δx &= -M^{-1} J^T \frac{β C}{A_{ii}} \\ &= -M^{-1} J^T \frac{#1}{#2})";
constexpr std::string_view tie_working =
    R"(C &= #0 \\ Δx &= -M^{-1} J^T \frac{C}{A_{ii}} \\ &= -M^{-1} J^T \frac{#1}{#2})";

}  // namespace

// Split impulse, as in Bullet. The same rows are solved again from zero, for pushes p with
// b = −β C / h². They go into the move, x += h (v + h M⁻¹ Jᵀ p), but never into v.
//
// Ours: links and joints are split too, and so is every contact, however shallow. One that is still
// apart keeps a push from closing more than the gap that v leaves.
std::vector<Twist> find_pushes(const State& state, const StepRows& rows, const RowSolver& solver,
                               const StepSettings& settings, SparseSystem& workspace,
                               RowRecorder* recorder) {
  const Problem& forces = rows.problem;
  const Baumgarte baumgarte(settings.solver, settings.h);
  const double h2 = square(settings.h);
  Problem pushes;
  pushes.inverse_masses = forces.inverse_masses;
  pushes.accelerations.resize(state.bodies.size());
  for (Row row : forces.rows) {
    if (!keeps_position(row, state, rows.contacts)) continue;
    const double error = position_error_of(row, state, rows.contacts);
    row.b =
        row.kind == RowKind::normal && error > 0
            ? -std::max(0.0, error / h2 + row.times(rows.rates) + row.times(forces.accelerations))
            : baumgarte.target(row.kind, error);
    pushes.add_row(row);
  }
  std::optional<PushRecorder> relay;
  if (recorder != nullptr && pushes.size() > 0)
    relay.emplace(*recorder, pushes, settings.h).begin_pushes();
  solve_quickly(solver,
                {pushes, settings.solver, workspace, relay ? &*relay : nullptr, state.steps});
  for (Twist& move : pushes.accelerations) move = h2 * move;
  return std::move(pushes.accelerations);
}

// Nonlinear Gauss-Seidel, as in Box2D 2. Each row measures its C and J afresh, and moves its two
// bodies by −M⁻¹ Jᵀ C / A_ii. A contact takes only β of its overlap, and at most 0.2 m. Nothing is
// added up, so there are no forces here.
void sweep_positions(State& state, const State& start, const StepRows& rows,
                     const StepSettings& settings, RowRecorder* recorder) {
  constexpr double longest_push = 0.2;
  const Problem& problem = rows.problem;
  const Baumgarte baumgarte(settings.solver, settings.h);
  const PositionRows positions(start, rows, settings.h, {});
  std::vector<int> kept;
  for (int i = 0; i < problem.size(); ++i)
    if (keeps_position(problem.rows[i], start, rows.contacts)) kept.push_back(i);
  const auto violation = [&](int i, double error) {
    return problem.rows[i].kind == RowKind::normal ? std::min(error, 0.0) : error;
  };

  for (int k = 0; k < settings.solver[setting::position_sweeps] && !kept.empty(); ++k) {
    throw_if_cancelled(problem.size());
    if (recorder != nullptr)
      recorder->begin_pass(
          problem,
          {.name = "position",
           .note = "This sweep moves the bodies. The forces and velocities stay as they are.",
           .corrects = true});
    if (k == 0) report_bodies(recorder, state);
    for (const int i : kept) {
      const auto [j, error, lever] = positions.measure(i, state);
      const bool is_contact = problem.rows[i].manifold >= 0;
      const double removed =
          is_contact ? std::clamp(baumgarte.beta * (error + baumgarte.slop), -longest_push, 0.0)
                     : violation(i, error);
      nudge_bodies(state, problem, j, -removed / problem.diagonal_of(j));
      if (recorder == nullptr) continue;
      recorder->worked(
          {is_contact ? contact_working : tie_working, {error, removed, problem.diagonal_of(j)}});
      recorder->row_updated({i, problem.c[i], 0, problem.c[i], {}, problem.c[i]});
      for (const int body : {j.first, j.second}) recorder->body_moved(body, state.bodies[body]);
    }
    if (recorder == nullptr) continue;
    double largest = 0;
    for (const int i : kept)
      largest = worst(largest, std::abs(violation(i, positions.measure(i, state).error)));
    recorder->iteration_done(problem, {.work = 2, .corrects = true, .position_error = largest});
  }
}

}  // namespace sweeplab
