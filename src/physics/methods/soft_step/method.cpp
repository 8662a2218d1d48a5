#include "physics/methods/soft_step/method.hpp"

#include "physics/fast/soft_step.hpp"
#include "physics/methods/rows/bounces.hpp"
#include "physics/methods/rows/position_rows.hpp"
#include "physics/methods/rows/relax.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace setting {

inline bool if_it_touches(const World& world, const Settings& /*given*/) {
  return world.can_overlap();
}
inline bool if_it_is_tied(const World& world, const Settings& /*given*/) {
  return world.has_ties();
}

// clang-format off
inline constexpr Setting<double> contact_hertz{30, {
    .key = "contact_hertz", .label = "contact hertz", .unit = "Hz",
    .help = "The frequency of a contact's spring. It is kept under an eighth of the substeps' rate.",
    .least = 1e-3, .slider = {1, 120, true}, .place_on_panel = 2, .matters = if_it_touches}};

inline constexpr Setting<double> contact_damping{10, {
    .key = "contact_damping", .label = "contact damping ζ", .help = "A ratio: 1 is critical damping.",
    .slider = {0, 20}, .matters = if_it_touches}};

inline constexpr Setting<double> joint_hertz{60, {
    .key = "joint_hertz", .label = "joint hertz", .unit = "Hz",
    .help = "The same for links and joints. It is kept under a quarter of the substeps' rate.",
    .least = 1e-3, .slider = {1, 240, true}, .place_on_panel = 2, .matters = if_it_is_tied}};

inline constexpr Setting<double> joint_damping{2, {
    .key = "joint_damping", .label = "joint damping ζ", .help = "A ratio: 1 is critical damping.",
    .slider = {0, 20}, .matters = if_it_is_tied}};
// clang-format on

}  // namespace setting

namespace {

/// A spring that would swing the row's own mass at a frequency f, with a damping ratio ζ. With
/// Ω = 2π f, it has k = Ω² / A_ii and η = 2 ζ Ω / A_ii. So its β, and its R over A_ii, are the same
/// for every row.
Softness tuned_to(double hertz, double ratio, double tau) {
  const double omega = 2 * pi * hertz;
  return {square(omega), 2 * ratio * omega, tau};
}

constexpr std::string_view soft_working =
    R"(w_#i &= \frac{J v}{τ} + \frac{β C}{τ^2} + R c \\ &= #0 + #1 + #2 \\ c_#i &← #3 - \frac{#4}{#5} → #6)";
constexpr std::string_view rigid_working =
    R"(w_#i &= \frac{J v}{τ} = #0 \\ c_#i &← #3 - \frac{#4}{#5} → #6)";
constexpr std::string_view aimed_working =
    R"(w_#i &= \frac{J v}{τ} + #1 = #4 \\ c_#i &← #3 - \frac{#4}{#5} → #6)";
constexpr std::string_view pin_working =
    R"(w &= (#0, #1) \\ c &← c - (A + R)^{-1} w \\ &= (#2, #3))";

class SoftStepper final : public RowStepper {
 public:
  // Box2D 3's step. Contacts are found once, and then there are K substeps of τ = h / K:
  //
  //     1. v += τ g, and v += τ M⁻¹ Jᵀ c, with the forces of the last substep.
  //     2. One sweep, in which every row is a stiff, damped spring.
  //     3. x += τ v.
  //     4. One more sweep, rigid and with β = 0. It takes back the speed that pushed bodies apart.
  //
  // A spring forgets a little of the old force in each sweep, by the term R c. That is what lets it
  // start warm without the shaking that β causes in plain PGS.
  //
  // Play may run a tuned twin of this. Before changing it, turn that off in fast/twins.hpp.
  StepReport take_step(State& state, const StepSettings& settings, RowRecorder* recorder) override {
    const int substeps = std::max(1, settings.solver[setting::sweeps]);
    tau_ = settings.h / substeps;
    rows.contacts_only = recorder == nullptr && SoftStepTwin::suits(*state.world, settings.solver);
    if (rows.contacts_only) return step_by_twin(state, settings, substeps);

    solve_and_move(state, settings, recorder, [&](RowRecorder* watching) {
      Problem& problem = rows.problem;
      const Solve solve{problem, settings.solver, workspace_, watching, state.steps};
      RowOrder order(solve);
      const std::vector<BodyState> start = state.bodies;
      bounces_.begin(state, problem);
      for (int k = 0; k < substeps; ++k) {
        throw_if_cancelled(1 + problem.size());
        const std::vector<int>& sequence = order.for_sweep(k);
        if (k == 0) start_warm(state, sequence);
        if (k == 0 && watching != nullptr) begin_record(*watching, state, settings);
        find_free_rates(state, settings.gravity, tau_, rows.rates);
        aim_rows(state, Motion(start, state), settings.solver, Stage::soft, tau_);
        if (watching != nullptr) begin_soft_pass(*watching);
        sweep(solve, sequence);
        rows.move_bodies(state, tau_);
        if (settings.solver[setting::relax]) relax(state, Motion(start, state), solve, sequence);
        bounces_.note_pushes(problem, tau_);
        if (watching != nullptr)
          watching->iteration_done(problem, {.work = settings.solver[setting::relax] ? 4.5 : 2.5});
      }
    });
    remember(rows.problem, rows.problem.c, state.memory.edit<LastForces>().rows);
    bounces_.apply(state, rows, plain_sweeps(settings, 1), solvers::pgs);
    return {.iterations = substeps, .contacts = count(rows.contacts)};
  }

 private:
  enum class Stage { soft, relax };

  Softness contact_spring(const Settings& given, bool against_static, double span) const {
    const double hertz = std::min(given[setting::contact_hertz], 1 / (8 * tau_));
    return tuned_to(against_static ? 2 * hertz : hertz, given[setting::contact_damping], span);
  }

  void start_warm(const State& state, std::span<const int> sequence) {
    Problem& problem = rows.problem;
    const std::vector<double> last = recall(problem, state.memory.read<LastForces>().rows);
    problem.set_forces(std::vector<double>(last.size()));
    for (const int i : sequence) problem.set_force(i, last[i]);
  }

  // Each sweep has rows of its own, but the error needs one c*. It is the force that these springs
  // have at the end of the whole step: the answer of the soft rows with h in place of τ. At rest
  // that is the weight. Rigid rows would ask instead for the force that stops all motion at once.
  void begin_record(RowRecorder& recorder, const State& state, const StepSettings& settings) {
    find_free_rates(state, settings.gravity, settings.h, rows.rates);
    aim_rows(state, Motion(state.bodies, state), settings.solver, Stage::soft, settings.h);
    recorder.aim_at({.problem = &rows.problem, .couplings = couplings_, .by_forces = true});
    recorder.begin(rows.problem);
  }

  void begin_soft_pass(RowRecorder& recorder) const {
    recorder.begin_pass(rows.problem, {.name = "soft",
                                       .note = "Gravity and the last forces have acted. This sweep "
                                               "is soft, and then the bodies move.",
                                       .couplings = couplings_});
  }

  void relax(State& state, const Motion& motion, const Solve& solve,
             std::span<const int> sequence) {
    find_coasting_rates(state, tau_, rows.rates);
    aim_rows(state, motion, solve.settings, Stage::relax, tau_);
    if (solve.recorder != nullptr)
      solve.recorder->begin_pass(rows.problem,
                                 {.name = "relax",
                                  .note = "The bodies have moved. This sweep is rigid, with no "
                                          "push: it takes that speed back."});
    report_bodies(solve.recorder, state);
    sweep(solve, sequence);
    for (int i = 0; i < count(state.bodies); ++i)
      state.bodies[i].velocity = tau_ * (rows.rates[i] + rows.problem.accelerations[i]);
  }

  /// Gives each row its R and its b, for a step of length `span`. Ties get a new J too, while
  /// contacts keep the frame's.
  void aim_rows(const State& state, const Motion& motion, const Settings& given, Stage stage,
                double span) {
    Problem& problem = rows.problem;
    const Baumgarte rigid(0, 0, span);
    const Softness of_ties = tuned_to(std::min(given[setting::joint_hertz], 1 / (4 * tau_)),
                                      given[setting::joint_damping], span);
    const Softness of_contacts = contact_spring(given, false, span);
    const Softness against_static = contact_spring(given, true, span);
    const double push_speed = given[setting::push_speed];
    targets_.assign(problem.size(), 0);
    couplings_.assign(problem.size(), 0);
    starts_pin_.assign(problem.size(), false);

    // An open contact, limit or rope is rigid, and may close its gap.
    const auto aim = [&](int i, const Drive& drive, double error, const Softness& soft,
                         double fastest) {
      Row& row = problem.rows[i];
      row.compliance = 0;
      targets_[i] = rigid.aim(row, drive, error);
      if (stage == Stage::soft && drive.kind == Drive::Kind::rigid &&
          (row.kind != RowKind::normal || error <= 0)) {
        row.compliance = soft.compliance * problem.diagonal_of(row);
        targets_[i] = std::min(-soft.beta * error / span, fastest * (1 + soft.compliance)) / span;
      }
      problem.complete_row(i);
    };
    int i = 0;
    for_each_tie(state, [&](const auto& tie, const Ends& ends, std::uint64_t /*key*/) {
      for (int which = 0; which < tie.row_count(); ++which, ++i) {
        static_cast<RowOfJ&>(problem.rows[i]) = tie.row(ends, which);
        aim(i, tie.drive(which), tie.plain_error(ends, which), of_ties, infinity);
        starts_pin_[i] = tie.starts_pin(which);
        if (which > 0 && starts_pin_[i - 1] && stage == Stage::soft)
          couplings_[i - 1] = of_ties.compliance * problem.entry(i - 1, i);
      }
    });
    for_each_contact(problem, rows.contacts, [&](const Contact& contact, int row) {
      const std::vector<Body>& bodies = state.world->bodies;
      const double gap = ContactConstraint(contact, *state.world, &motion)
                             .position_error({state, contact.a, contact.b}, 0);
      aim(row, {}, gap,
          bodies[contact.a].is_static() || bodies[contact.b].is_static() ? against_static
                                                                         : of_contacts,
          push_speed);
    });

    if (i > 0) problem.set_forces(problem.c);  // The ties have turned.
    // When it relaxes, the velocities have had these forces already.
    for (int body = 0; stage == Stage::relax && body < count(rows.rates); ++body)
      rows.rates[body] = rows.rates[body] - problem.accelerations[body];
    for (int row = 0; row < problem.size(); ++row)
      problem.rows[row].b = targets_[row] - problem.rows[row].times(rows.rates);
  }

  void sweep(const Solve& solve, std::span<const int> sequence) const {
    const Problem& problem = solve.problem;
    for (const int i : sequence) {
      if (starts_pin_[i]) solve_pin(solve, i);
      if (starts_pin_[i] || (i > 0 && starts_pin_[i - 1])) continue;
      const RowUpdate update = propose(problem, i, problem.limits(i));
      if (solve.recorder != nullptr) {
        const double give = problem.rows[i].compliance * update.before;
        solve.recorder->worked({problem.rows[i].compliance > 0 ? soft_working
                                : targets_[i] != 0             ? aimed_working
                                                               : rigid_working,
                                {update.w + targets_[i] - give, -targets_[i], give, update.before,
                                 update.w, problem.entry(i, i), update.after}});
      }
      commit(solve, update);
    }
  }

  /// A pin's x and y are solved together. Its R is a multiple of its whole block of A.
  void solve_pin(const Solve& solve, int i) const {
    const Problem& problem = solve.problem;
    const Vec2 before{problem.c[i], problem.c[i + 1]};
    const Vec2 w = Vec2{problem.residual(i), problem.residual(i + 1)} +
                   couplings_[i] * Vec2{before.y, before.x};
    const double across = problem.entry(i, i + 1) + couplings_[i];
    const Mat2 block{{problem.entry(i, i), across}, {across, problem.entry(i + 1, i + 1)}};
    const Vec2 after = before - Vec2{cross(w, block.y), cross(block.x, w)} / determinant(block);
    for (const RowUpdate& update : {RowUpdate{i, before.x, w.x, after.x, {}, after.x, i + 1},
                                    RowUpdate{i + 1, before.y, w.y, after.y, {}, after.y, i}}) {
      if (solve.recorder != nullptr)
        solve.recorder->worked(
            {pin_working, {w.x, w.y, after.x, after.y}, "A pin's two rows are solved together."});
      commit(solve, update);
    }
  }

  StepReport step_by_twin(State& state, const StepSettings& settings, int substeps) {
    const Settings& given = settings.solver;
    const SoftStepTwin::Plan plan{.substeps = substeps,
                                  .tau = tau_,
                                  .gravity = settings.gravity,
                                  .of_contacts = contact_spring(given, false, tau_),
                                  .against_static = contact_spring(given, true, tau_),
                                  .push_speed = given[setting::push_speed],
                                  .relaxes = given[setting::relax],
                                  .order = given[setting::order]};
    solve_and_move(state, settings, nullptr, [&](RowRecorder*) {
      twin_.take_substeps(state, rows.contacts, state.memory.read<LastForces>().rows, plan);
    });
    twin_.remember_forces(state.memory.edit<LastForces>().rows);
    return {.iterations = substeps, .contacts = count(rows.contacts)};
  }

  const Problem& solved() const override {
    return rows.contacts_only ? twin_.rows_of(rows.contacts) : rows.problem;
  }

  mutable SoftStepTwin twin_;
  double tau_ = 0;
  std::vector<double> targets_;    // The speed that each row asks for, over τ.
  std::vector<double> couplings_;  // R between a row and the next.
  std::vector<bool> starts_pin_;
  SparseSystem workspace_;
  Bounces bounces_;
};

}  // namespace

std::shared_ptr<const Method> soft_step_method() {
  return row_method<SoftStepper>(
      {.name = "soft-step",
       .title = "Soft step",
       .summary = "Box2D 3's method: K warm substeps, each with a soft sweep and a relaxing one.",
       .family = &family::sweeps,
       .style = SolveStyle::sweeping,
       .iteration_name = "substep",
       .settings = {&setting::sweeps, &setting::order, &setting::seed, &setting::contact_hertz,
                    &setting::contact_damping, &setting::joint_hertz, &setting::joint_damping,
                    &setting::push_speed, &setting::relax},
       .defaults = Settings().set(setting::sweeps, 4),
       .why_it_gives = "each row is a spring, tuned to its own mass and not to its load; raise "
                       "solver.sweeps, and with it solver.contact_hertz"});
}

}  // namespace sweeplab
