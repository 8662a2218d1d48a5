#include "physics/methods/impulse/step.hpp"

#include "physics/methods/impulse/options.hpp"

namespace sweeplab {

// One time step of length h, by symplectic Euler: the velocity is updated first, and the bodies
// then move with the new one. With constraint forces c, that is
//
//     v = v* + h M⁻¹ Jᵀ c,    x += h v
//
// The step is the same for every row solver. With PGS it is what games call sequential impulses,
// since they apply one row's impulse λ = h c after another.
//
// The driver has found the contacts already. Afterwards it makes any bounces.
Outcome impulse_step(Step& step) {
  const Settings& settings = step.settings;
  Problem& problem = step.problem;

  // 1. Let gravity act, as if there were no constraints: v* = v + h g. This is kept divided by h,
  //    so that stage 5 can add it to the accelerations that the forces give. In 3D, a tumbling
  //    body's spin changes here too.
  std::vector<double> v_star_over_h = step.v_star_over(step.h);

  // 2. Give each link, joint and contact its rows. A row has a position error C, and a row J of the
  //    Jacobian, with dC/dt = J v. Baumgarte's rule asks for the new velocity to undo a share β of
  //    that error: J v = −β C / h. Put the v above into that, and divide by h. The row then
  //    asks for w = 0, as far as the limits on its force allow, where
  //
  //        w = A c − b,    A = J M⁻¹ Jᵀ,    b = −J v* / h − β C / h²
  //
  //    The corrections `split` and `ngs` leave β out here, and undo the error in stage 6.
  const bool by_baumgarte = settings[setting::correction] == Correction::baumgarte;
  Baumgarte baumgarte(settings, step.h);
  if (!by_baumgarte) baumgarte.beta = 0;
  step.build_rows(v_star_over_h, baumgarte);

  // 3. The new rows have no force yet. A warm start gives them the forces of the last step.
  if (settings[setting::warm_start]) problem.set_forces(step.recall<LastForces>());

  // Only `direct` and `newton` have this setting, so under PGS it is always false.
  if (settings[setting::geometric_stiffness]) stiffen_ties(step, v_star_over_h);

  // 4. Solve for c, with the method's row solver. For PGS, that is solvers/pgs.cpp.
  const Outcome outcome = step.solve();
  step.remember<LastForces>(problem.c);

  // 5. Let the forces act, and move.
  move_bodies(step.state, v_star_over_h, problem, step.h);

  // 6. If β was left out, undo the position error now, in a way that adds no speed.
  if (!by_baumgarte) correct_positions(step, v_star_over_h);
  return outcome;
}

// v = v* + h M⁻¹ Jᵀ c, and then x += h v. A twist is a body's linear and angular parts together.
void move_bodies(State& state, std::span<const double> v_star_over_h, const Problem& problem,
                 double h) {
  for (int i = 0; i < count(state.bodies); ++i) {
    const Twist3 from_forces = twist_in(state, problem.accelerations, i);  // M⁻¹ Jᵀ c
    const Twist3 velocity = h * (twist_in(state, v_star_over_h, i) + from_forces);
    state.set_velocity(i, velocity);
    state.shift(i, h * velocity);
  }
}

}  // namespace sweeplab
