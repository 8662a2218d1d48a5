#include "physics/methods/xpbd/settle.hpp"

#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

/// A contact that has pushed, with its J at the bodies' new positions.
struct Settling {
  int row = 0;
  RowOfJ j;
  double wanted = 0;  ///< The speed at which it should open.
};

std::vector<Settling> contacts_to_settle(const Step& step, const PositionRows& rows) {
  const double least_speed = step.settings[setting::bounce_threshold];
  const std::vector<Body>& bodies = step.state.world->bodies;
  std::vector<Settling> settling;
  for_each_contact(step.problem, step.contacts, [&](const Contact& contact, int i) {
    if (step.problem.c[i] <= 0) return;
    const RowOfJ j = rows.measure(i, step.state).j;
    const double arrival =
        j.times(step.start.bodies[j.first].velocity, step.start.bodies[j.second].velocity);
    settling.push_back({i, j,
                        arrival < -least_speed
                            ? -pair_restitution(bodies[contact.a], bodies[contact.b]) * arrival
                            : 0});
  });
  return settling;
}

/// The same sweep as rows, for the window. Nothing is projected, so they are equations.
Problem rows_of_settling(const Step& step, std::span<const Settling> settling) {
  const std::vector<BodyState>& bodies = step.state.bodies;
  Problem problem = without_rows(step.problem);
  for (const auto& [i, j, wanted] : settling) {
    const double speed = j.times(bodies[j.first].velocity, bodies[j.second].velocity);
    RowWriter(problem).add(
        {in_space(j), {.kind = RowKind::equality, .b = (wanted - speed) / step.h}},
        step.problem.block_of(i));
  }
  return problem;
}

}  // namespace

/// A move that undid an overlap has become speed. One more sweep, on velocities, replaces that
/// with the bounce that is due.
void settle_contacts(Step& step, const PositionRows& rows) {
  const std::vector<Settling> settling = contacts_to_settle(step, rows);
  const bool bounces =
      std::ranges::any_of(settling, [](const Settling& one) { return one.wanted > 0; });
  std::optional<Problem> shown;
  if (bounces && step.recorder != nullptr)
    step.recorder->begin_solve(
        shown.emplace(rows_of_settling(step, settling)),
        {.name = solve_name::bounce,
         .solver = &solvers::gauss_seidel,
         .note = "This one sweep comes after the move. Each $b$ is the speed at which the contact "
                 "should leave, less its present speed, divided by $h$."});

  step.impulses.resize(step.problem.size());
  for (int k = 0; k < count(settling); ++k) {
    const auto& [i, j, wanted] = settling[k];
    Twist& first = step.state.bodies[j.first].velocity;
    Twist& second = step.state.bodies[j.second].velocity;
    const double lack = wanted - j.times(first, second);
    const double impulse = lack / rows.bodies.diagonal_of(j);
    rows.bodies.respond(j, impulse, first, second);
    step.impulses[i] += impulse;

    if (!shown) continue;
    shown->set_force(k, impulse / step.h);
    step.recorder->moved({RowUpdate{k, 0, -lack / step.h, impulse / step.h, {}, impulse / step.h}});
  }
  if (shown) {
    step.recorder->iteration_done(*shown, {});
    step.recorder->end_solve(*shown, {1});
  }
  if (step.recorder != nullptr)
    step.report_impulses(
        bounces ? solve_name::bounce : "relax",
        bounces ? "" : "A last sweep takes back any speed at which a contact would open.");
}

}  // namespace sweeplab
