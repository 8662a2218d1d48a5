#include "physics/methods/tgs/method.hpp"

#include "physics/fast/twins.hpp"
#include "physics/methods/rows/bounces.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

/// How far each sticking contact has crept.
struct Creep : RowMemories {};

/// Adds this substep's creep at each contact. A contact that slides drags its anchor along.
void track_creep(const Problem& problem, std::span<const Twist> rates, double beta, double h,
                 std::vector<double>& creep) {
  for (int i = 0; i < problem.size(); ++i) {
    const Row& row = problem.rows[i];
    if (row.kind != RowKind::friction) continue;
    creep[i] += h * h * (row.times(rates) + row.times(problem.accelerations));
    // The most creep that the cone can hold, given the stiffness β / (h² A_ii).
    const double most =
        problem.limits(i).upper * h * h / (row.inverse_diagonal * std::max(beta, 1e-9));
    creep[i] = std::clamp(creep[i], -most, most);
  }
}

class TgsStepper final : public RowStepper {
 public:
  // Temporal Gauss-Seidel spends its K sweeps on K substeps of h / K, with one sweep each. A sweep
  // removes about the same share of the error whatever the step, but the distance that an
  // unbalanced force moves a body goes as h². Each substep sees the gaps and link directions that
  // the last one left, so errors are corrected within the step instead of after it.
  //
  // One addition: β also pulls back the distance that a sticking contact has crept. A single sweep
  // from zero makes friction merely viscous, and a heavy box would squeeze a light one out
  // sideways.
  StepReport take_step(State& state, const StepSettings& settings, RowRecorder* recorder) override {
    const int sweeps = settings.solver[setting::sweeps];
    solve_and_move(state, settings, recorder, [&](RowRecorder* watching) {
      if (watching != nullptr) watching->begin(rows.problem);
      bounces_.begin(state, rows.problem);
      creep_ = recall(rows.problem, state.memory.read<Creep>().rows);
      if (sweeps == 0)
        move_bodies(state, settings.h);  // With the starting forces.
      else
        take_substeps(state, settings, watching);
    });
    remember(rows.problem, creep_, state.memory.edit<Creep>().rows);
    remember(rows.problem, rows.problem.c, state.memory.edit<LastForces>().rows);
    bounces_.apply(state, rows, settings, solvers::pgs);
    return {.iterations = sweeps, .contacts = count(rows.contacts)};
  }

  bool left_unfinished() const override { return !convergence_warning(rows.problem).empty(); }

 private:
  void take_substeps(State& state, const StepSettings& settings, RowRecorder* recorder) {
    Problem& problem = rows.problem;
    const int sweeps = settings.solver[setting::sweeps];
    const bool warm = settings.solver[setting::warm_start];
    const double h = settings.h / sweeps;
    const Baumgarte baumgarte(settings.solver, h);
    const Solve solve{problem, settings.solver, workspace_, recorder, state.steps};
    RowOrder order(solve);
    const std::vector<BodyState> start = state.bodies;

    for (int k = 0; k < sweeps; ++k) {
      throw_if_cancelled();
      find_free_rates(state, settings.gravity, h, rows.rates);
      rebuild_tie_rows(state, rows.rates, baumgarte, problem);
      retarget_contacts(state, Motion(start, state), baumgarte, creep_);
      problem.set_forces(warm ? problem.c : std::vector<double>(problem.size()));

      if (recorder != nullptr) recorder->begin_pass(problem, {});
      pgs_sweep_quickly(solve, order.for_sweep(k));
      if (recorder != nullptr) recorder->iteration_done(problem, {.work = 2});

      move_bodies(state, h);
      track_creep(problem, rows.rates, baumgarte.beta, h, creep_);
    }
  }

  /// Contacts keep their directions through the step, and get a new b for each substep.
  void retarget_contacts(const State& state, const Motion& motion, const Baumgarte& baumgarte,
                         std::span<const double> creep) {
    const auto retarget = [&](int i, double target) {
      rows.problem.rows[i].b = target - rows.problem.rows[i].times(rows.rates);
    };
    for_each_contact(rows.problem, rows.contacts, [&](const Contact& contact, int i) {
      const double gap = ContactConstraint(contact, *state.world, &motion)
                             .position_error({state, contact.a, contact.b}, 0);
      retarget(i, baumgarte.target(RowKind::normal, gap));
      if (rows.problem.has_friction(i))
        retarget(i + 1, baumgarte.target(RowKind::equality, creep[i + 1]));
    });
  }

  void move_bodies(State& state, double h) {
    bounces_.note_pushes(rows.problem, h);
    rows.move_bodies(state, h);
  }

  SparseSystem workspace_;
  Bounces bounces_;
  std::vector<double> creep_;
};

class TgsMethod final : public RowMethod {
 public:
  TgsMethod()
      : RowMethod(
            {.name = "tgs",
             .title = "Temporal Gauss-Seidel",
             .summary = "K small steps of one sweep each, instead of one step of K sweeps.",
             .family = &family::sweeps,
             .style = SolveStyle::sweeping,
             .iteration_name = "substep",
             .settings = {&setting::sweeps, &setting::order, &setting::seed, &setting::omega,
                          &setting::clamp, &setting::beta, &setting::warm_start, &setting::slop},
             .why_unconverged = "one sweep a substep, so not converged"}) {}

  std::string why_not(const World& world) const override {
    return world.moves() ? refuse_springs(world) : refuse_without_motion(world);
  }
  std::unique_ptr<RowStepper> make_row_stepper() const override {
    return std::make_unique<TgsStepper>();
  }
};

}  // namespace

std::shared_ptr<const Method> tgs_method() { return std::make_shared<TgsMethod>(); }

}  // namespace sweeplab
