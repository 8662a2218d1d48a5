#include "physics/methods/tgs/method.hpp"

#include "physics/methods/impulse/step.hpp"
#include "physics/methods/rows/limit_blocks.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

/// How far each sticking contact has crept.
struct Creep : RowMemories {};

/// Contacts keep their directions through the step, and get a new b for each substep.
void retarget_contacts(Step& step, std::span<const double> v_star_over_h,
                       const Baumgarte& baumgarte, std::span<const double> creep) {
  const Motion motion(step.start, step.state);
  const RigidRows& j = rigid_rows(step.problem);
  const auto retarget = [&](int i, double target) {
    step.problem.rows[i].b = target - j.j_times(i, v_star_over_h);
  };
  for_each_contact(step.problem, step.contacts, [&](const Contact& contact, int i) {
    retarget(i, baumgarte.target(RowKind::normal, motion.gap_of(contact)));
    for (const int t : step.problem.friction_rows(i))
      retarget(t, baumgarte.target(RowKind::equality, creep[t]));
  });
}

/// Adds this substep's creep at each contact. A contact that slides drags its anchor along.
void track_creep(const Problem& problem, std::span<const double> v_star_over_h,
                 const Baumgarte& baumgarte, std::span<double> creep) {
  const double h = baumgarte.h;
  const RigidRows& j = rigid_rows(problem);
  // The most creep that the cone can hold, given the stiffness β / (h² A_ii).
  const auto most = [&](int t) {
    const RowCondition& row = problem.rows[t];
    return row.limits(problem.c[row.normal]).upper * h * h /
           (row.inverse_diagonal * std::max(baumgarte.beta, 1e-9));
  };
  for (const Block& block : problem.blocks) {
    for (const int t : block.friction_rows()) {
      creep[t] += h * h * (j.j_times(t, v_star_over_h) + j.j_times(t, problem.accelerations));
      if (!block.is_conical()) creep[t] = std::clamp(creep[t], -most(t), most(t));
    }
    if (!block.is_conical()) continue;
    const Vec2 held = block.cone.nearest(friction_in(creep, block), most(block.first + 1));
    std::tie(creep[block.first + 1], creep[block.first + 2]) = std::pair(held.x, held.y);
  }
}

// Temporal Gauss-Seidel spends its K sweeps on K substeps of τ = h / K, with one sweep each. A
// sweep removes about the same share of the error whatever the step, but the distance that an
// unbalanced force moves a body goes as τ². Each substep sees the gaps and link directions that
// the last one left, so errors are corrected within the step instead of after it.
//
// As in PhysX, friction pulls back to an anchor: β undoes the distance that a sticking contact has
// crept. A single sweep from zero makes friction merely viscous, and a heavy box would squeeze a
// light one out sideways.
//
// Ours: each substep clamps its own force, which starts from zero. PhysX clamps the impulse of all
// the substeps so far, so there a row can take back what an earlier substep gave. Each of our
// substeps gets its share of gravity, which PhysX does only on request. A joint at its limit is
// solved as a block.
Outcome tgs_step(Step& step) {
  State& state = step.state;
  Problem& problem = step.problem;
  const int substeps = step.settings[setting::sweeps];
  const bool warm = step.settings[setting::warm_start];

  // The rows of the whole step. Their answer is c*.
  std::vector<double> v_star_over_h = step.v_star_over(step.h);
  step.build_rows(v_star_over_h, Baumgarte(step.settings, step.h));
  if (warm) problem.set_forces(step.recall<LastForces>());
  if (step.recorder != nullptr) step.recorder->begin_solve(problem, {});
  std::vector<double> creep = step.recall<Creep>();

  RowOrder order(step.sweeps());
  for (int k = 0; k < substeps; ++k) {
    throw_if_cancelled();
    const double tau = step.h / substeps;
    const Baumgarte baumgarte(step.settings, tau);
    v_star_over_h = step.v_star_over(tau);
    rebuild_tie_rows(state, v_star_over_h, baumgarte, problem);
    retarget_contacts(step, v_star_over_h, baumgarte, creep);
    problem.set_forces(warm ? problem.c : std::vector<double>(problem.size()));

    if (step.recorder != nullptr) step.recorder->begin_pass(problem, {});
    step.sweep(order.for_sweep(k));
    solve_limits_as_blocks(step.sweeps());
    if (step.recorder != nullptr) step.recorder->iteration_done(problem, {.work = 2});

    move_bodies(state, v_star_over_h, problem, tau);
    track_creep(problem, v_star_over_h, baumgarte, creep);
    step.end_substep(tau);
  }
  if (substeps == 0)
    move_bodies(state, v_star_over_h, problem, step.h);  // With the starting forces.

  step.remember<Creep>(creep);
  step.remember<LastForces>(problem.c);
  return {substeps};
}

struct TgsMethod final : RowMethod {
  using RowMethod::RowMethod;

  std::string why_not(const World& world) const override {
    return world.moves() ? refuse_springs(world) : refuse_without_motion(world);
  }
};

}  // namespace

std::shared_ptr<const Method> tgs_method() {
  return std::make_shared<TgsMethod>(
      MethodDescription{
          .name = "tgs",
          .title = "Temporal Gauss-Seidel",
          .summary = "K small steps of one sweep each, instead of one step of K sweeps.",
          .family = &family::sweeps,
          .style = SolveStyle::sweeping,
          .wording = {.iteration = "substep",
                      .weaknesses = {{TroubleKind::unfinished,
                                      "one sweep a substep, so not converged"}}},
          .settings = {&setting::sweeps, &setting::order, &setting::seed, &setting::omega,
                       &setting::clamp, &setting::beta, &setting::warm_start, &setting::slop,
                       &setting::spring_model},
          .works_in_space = true},
      TimeStep{.take = tgs_step,
               .bounce_solver = &solvers::pgs,
               .ends_on_its_solve = true,
               .sweeps_are_substeps = true});
}

}  // namespace sweeplab
