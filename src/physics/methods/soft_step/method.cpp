#include "physics/methods/soft_step/method.hpp"

#include "physics/methods/impulse/step.hpp"
#include "physics/methods/rows/held_rows.hpp"
#include "physics/methods/rows/limit_blocks.hpp"
#include "physics/methods/rows/position_rows.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/methods/soft_step/settings.hpp"
#include "physics/solvers/linearised.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

constexpr std::string_view soft_working =
    R"(w_#i &= \frac{J v}{τ} + \frac{β C}{τ^2} + R c \\ &= #speed + #bias + #Rc \\ c_#i &← #c - \frac{#w}{#A} → #after)";
constexpr std::string_view rigid_working =
    R"(w_#i &= \frac{J v}{τ} = #speed \\ c_#i &← #c - \frac{#w}{#A} → #after)";
constexpr std::string_view aimed_working =
    R"(w_#i &= \frac{J v}{τ} + #bias = #w \\ c_#i &← #c - \frac{#w}{#A} → #after)";
constexpr std::string_view pin_working =
    R"(w &= (#wx, #wy) \\ c &← c - (A + R)^{-1} w \\ &= (#cx, #cy))";

constexpr std::string_view three_rows_working =
    R"(w &= (#wx, #wy, #wz) \\ c &← c - (A + R)^{-1} w \\ &= (#cx, #cy, #cz))";

/// The rows of a step, which are made soft or rigid before each sweep.
class SoftRows {
 public:
  enum class Pass { soft, rigid };

  SoftRows(Step& step, const SoftStepPlan& plan) : step_(step), plan_(plan) {}

  /// Gives each row its R and its target, for a step of length `span`.
  void tune(Pass pass, double span) {
    const State& state = step_.state;
    const auto firmness = [&](const Softness& spring, double fastest) {
      return Firmness{pass == Pass::soft ? std::optional(spring) : std::nullopt, fastest, span};
    };
    const Firmness of_ties = firmness(plan_.tie_spring(span), infinity);
    const Firmness of_contacts = firmness(plan_.contact_spring(false, span), plan_.push_speed);
    const Firmness against_static = firmness(plan_.contact_spring(true, span), plan_.push_speed);
    targets_.assign(problem_.size(), 0);
    couplings_.ahead.assign(state.world->has_ties() ? problem_.size() : 0, {});
    together_.assign(problem_.size(), 1);

    const auto aim = [&](int i, const Drive& drive, double error, const Firmness& how) {
      targets_[i] =
          aim_softly(problem_.rows[i], drive, error, problem_.operators->diagonal(i), how);
      problem_.complete_row(i);
    };
    int i = 0;
    for_each_tie(state, [&](const auto& tie, const Ends& ends, const Source& /*source*/) {
      for (int which = 0, whole = 0; which < tie.row_count(); ++which, ++i) {
        aim(i, drive_of(tie, ends, which), tie.plain_error(ends, which), of_ties);
        if (which == 0 || i == whole + together_[whole]) whole = i;
        together_[i] = i == whole ? tie.rows_together(which) : 0;
        for (int earlier = whole; earlier < i && of_ties.spring; ++earlier)
          couplings_.ahead[earlier][i - earlier - 1] =
              of_ties.spring->compliance * problem_.entry(earlier, i);
      }
    });
    const Motion motion(step_.start, state);
    for_each_contact(problem_, step_.contacts, [&](const Contact& contact, int row) {
      const std::vector<Body>& all = state.world->bodies;
      aim(row, {}, motion.gap_of(contact),
          all[contact.a].is_static() || all[contact.b].is_static() ? against_static : of_contacts);
    });
  }

  /// Once the bodies have moved, each tie gets a new J, and its force pushes along that. Contacts
  /// keep the frame's J.
  void turn_ties(std::span<const int> order) const {
    turn_inertias(step_.state, problem_);
    RigidRows& bodies = rigid_rows(problem_);
    int i = 0;
    for_each_tie(step_.state, [&](const auto& tie, const Ends& ends, const Source& /*source*/) {
      for (int which = 0; which < tie.row_count(); ++which)
        bodies.set_row(i++, tie.row3(ends, which));
    });
    if (i > 0) apply_forces(std::vector(problem_.c), order);
  }

  /// b = target − J v* / τ
  void set_b(std::span<const double> v_star_over_tau) {
    const RigidRows& j = rigid_rows(problem_);
    for (int i = 0; i < problem_.size(); ++i)
      problem_.rows[i].b = targets_[i] - j.j_times(i, v_star_over_tau);
  }

  void start_warm(std::span<const int> order) {
    apply_forces(step_.recall<LastForces>(), order);
    if (step_.recorder == nullptr) return;

    // Each sweep has rows of its own, but the error needs one c*. It is the force that these
    // springs have at the end of the whole step: the answer of the soft rows with h in place of τ.
    // At rest that is the weight. Rigid rows would ask instead for the force that stops all motion
    // at once.
    tune(Pass::soft, step_.h);
    set_b(step_.v_star_over(step_.h));
    step_.recorder->begin_solve(problem_, {.couplings = couplings_, .by_forces = true});
  }

  void record_pass(std::string_view name, std::string_view note) const {
    if (step_.recorder != nullptr)
      step_.recorder->begin_pass(problem_, {.name = name, .note = note, .couplings = couplings_});
  }

  void sweep(std::span<const int> order) const {
    for (const int i : order) {
      if (together_[i] > 1)
        update_pin(i);
      else if (together_[i] == 1)
        propose_in_turn(problem_, i, {}, [&](const RowUpdate& update) { update_row(update); });
    }
    solve_limits_as_blocks(step_.sweeps(), couplings_);
  }

 private:
  void apply_forces(std::span<const double> forces, std::span<const int> order) const {
    std::ranges::fill(problem_.c, 0);
    std::ranges::fill(problem_.accelerations, 0);
    for (const int i : order) problem_.set_force(i, forces[i]);
  }

  void update_row(const RowUpdate& update) const {
    const int i = update.row;
    problem_.set_force(i, update.after);
    if (step_.recorder == nullptr) return;

    if (problem_.is_conical(i)) return step_.recorder->moved({update});
    const double compliance = problem_.rows[i].compliance;
    const double rc = compliance * update.before;
    const Working working{compliance > 0     ? soft_working
                          : targets_[i] != 0 ? aimed_working
                                             : rigid_working,
                          {{"speed", update.w + targets_[i] - rc},
                           {"bias", -targets_[i]},
                           {"Rc", rc},
                           {"c", update.before},
                           {"w", update.w},
                           {"A", problem_.entry(i, i)},
                           {"after", update.after}}};
    step_.recorder->moved({.update = update, .working = worked(working)});
  }

  /// A pin's rows are solved together, and so are the others that make one whole in space. Their R
  /// is a multiple of their block of A.
  void update_pin(int first) const {
    const int size = together_[first];
    const HeldRows pin(problem_, couplings_, first, size);
    const HeldRows::Numbers w = pin.residuals();
    HeldRows::Numbers excess{};
    if (size == 2) {  // By Cramer's rule.
      const Mat2 a = pin.pair();
      excess = {cross(Vec2{w[0], w[1]}, a.y) / determinant(a),
                cross(a.x, Vec2{w[0], w[1]}) / determinant(a)};
    } else {
      excess = pin.solve(w);
    }
    const HeldRows::Numbers after =
        pin.list([&](int i) { return problem_.c[i] - excess[i - first]; });
    for (int k = 0; k < size; ++k) {
      const RowUpdate update{first + k, problem_.c[first + k], w[k], after[k], {},
                             after[k],  first + (k + 1) % size};
      problem_.set_force(update.row, update.after);
      if (step_.recorder == nullptr) continue;
      const Working working{
          size == 2 ? pin_working : three_rows_working,
          {{"wx", w[0]},
           {"wy", w[1]},
           {"wz", w[2]},
           {"cx", after[0]},
           {"cy", after[1]},
           {"cz", after[2]}},
          {step_.state.is_in_space() ? "These rows of the joint are solved together."
                                     : "A pin's two rows are solved together."}};
      step_.recorder->moved({.update = update, .working = worked(working)});
    }
  }

  Step& step_;
  const SoftStepPlan& plan_;
  Problem& problem_ = step_.problem;
  std::vector<double> targets_;  // The speed that each row asks for, over τ.
  Couplings couplings_;
  std::vector<int> together_;  // How many rows are solved at each row's turn.
};

/// As in Box2D 3.1, a face's normal rows come first, and then its friction rows.
std::vector<int> with_friction_last(const Problem& problem, std::vector<int> order) {
  for (int k = 1; k < count(order); ++k) {
    const RowCondition& row = problem.rows[order[k]];
    for (int place = k; place > 0 && row.kind == RowKind::normal; --place) {
      const RowCondition& earlier = problem.rows[order[place - 1]];
      if (earlier.kind != RowKind::friction || earlier.manifold != row.manifold) break;
      std::swap(order[place - 1], order[place]);
    }
  }
  return order;
}

/// A rigid sweep, which changes the velocities and leaves the bodies where they are.
void relax_velocities(Step& step, SoftRows& rows, std::span<const int> order, double tau) {
  const std::vector<double>& accelerations = step.problem.accelerations;
  rows.tune(SoftRows::Pass::rigid, tau);
  // The velocities have had the present forces already, so v* is what they would be without.
  const std::vector<double> v_star_over_tau =
      moved(velocities_over_h(step.state, tau), -1, accelerations);
  rows.set_b(v_star_over_tau);

  rows.record_pass("relax",
                   "The bodies have moved. This sweep is rigid, with no Baumgarte term: it takes "
                   "the extra speed back.");
  report_bodies(step.recorder, step.state);
  rows.sweep(order);
  for (int i = 0; i < count(step.state.bodies); ++i)
    step.state.set_velocity(i, tau * (twist_in(step.state, v_star_over_tau, i) +
                                      twist_in(step.state, accelerations, i)));
}

}  // namespace

// Box2D 3.1's step. Contacts are found once, and then there are K substeps of τ = h / K:
//
//     1. v += τ g, and v += τ M⁻¹ Jᵀ c, with the forces of the last substep.
//     2. One sweep, in which every row is a stiff, damped spring.
//     3. x += τ v.
//     4. One more sweep, rigid and with β = 0. It takes back the speed that pushed bodies apart.
//
// A spring forgets a little of the old force in each sweep, by the term R c. That is what lets it
// start warm without the shaking that β causes in plain PGS.
//
// Ours: a joint at its limit is solved as a block, where Box2D takes the limit and the pin in turn.
//
// Play may run a tuned twin of this. Before changing it, turn that off in fast/twins.hpp.
Outcome soft_step(Step& step) {
  const SoftStepPlan plan(step.settings, step.h);
  Problem& problem = step.problem;
  step.build_rows(velocities_over_h(step.state, step.h), Baumgarte(0, 0, step.h));
  SoftRows rows(step, plan);
  RowOrder order(step.sweeps());

  for (int k = 0; k < plan.substeps; ++k) {
    throw_if_cancelled(1 + problem.size());
    const std::vector<int>& by_blocks = order.for_sweep(k);
    if (k == 0) rows.start_warm(by_blocks);
    if (k > 0 && !plan.relaxes) rows.turn_ties(by_blocks);
    const std::vector<int> sequence = with_friction_last(problem, by_blocks);
    const std::vector<double> v_star_over_tau = step.v_star_over(plan.tau);
    rows.tune(SoftRows::Pass::soft, plan.tau);
    rows.set_b(v_star_over_tau);
    rows.record_pass(
        "soft",
        "Gravity and the last forces have acted. This sweep is soft, and then the bodies move.");
    rows.sweep(sequence);

    move_bodies(step.state, v_star_over_tau, problem, plan.tau);
    if (plan.relaxes) {
      rows.turn_ties(by_blocks);
      relax_velocities(step, rows, sequence, plan.tau);
    }

    step.end_substep(plan.tau);
    if (step.recorder != nullptr)
      step.recorder->iteration_done(problem, {.work = plan.relaxes ? 4.5 : 2.5});
  }

  step.remember<LastForces>(problem.c);
  return {plan.substeps};
}

std::shared_ptr<const Method> soft_step_method() {
  return row_method(
      {.name = "soft-step",
       .title = "Soft step",
       .summary = "Box2D 3's method: K warm substeps, each with a soft sweep and a relaxing one.",
       .family = &family::sweeps,
       .style = SolveStyle::sweeping,
       .wording = {.iteration = "substep",
                   .weaknesses =
                       {{TroubleKind::sinks,
                         "each row is a spring, tuned to its own mass and not to its load; raise "
                         "solver.sweeps, and with it solver.contact_hertz"}}},
       .settings = {&setting::sweeps, &setting::order, &setting::seed, &setting::contact_hertz,
                    &setting::contact_damping, &setting::joint_hertz, &setting::joint_damping,
                    &setting::push_speed, &setting::relax},
       .defaults = Settings().set(setting::sweeps, 4),
       .works_in_space = true},
      {.take = soft_step,
       .bounce_solver = &solvers::pgs,
       .bounce_settings = [](const Settings&) { return Settings().set(setting::sweeps, 1); },
       .always_starts_warm = true,
       .sweeps_are_substeps = true});
}

}  // namespace sweeplab
