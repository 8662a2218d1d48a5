#include "physics/methods/ffd/record.hpp"

#include "physics/constraints/rows.hpp"
#include "physics/methods/ffd/stepper.hpp"
#include "physics/reference/reference.hpp"
#include "physics/solvers/linearised.hpp"

namespace sweeplab::ffd {
namespace {

/// The velocities if the same contacts, with the same push-out and bounce, were solved together
/// with Coulomb friction. Nothing if the exact reference cannot settle that.
std::optional<std::vector<Twist3>> coupled_velocities(const FfdRecord& record,
                                                      const StepSettings& settings) {
  const State& state = record.halfway;
  const bool pushes_out = settings.solver[setting::push_out];
  Baumgarte baumgarte(settings.solver, settings.h);
  if (!pushes_out) baumgarte.beta = 0;
  // Gravity went in during phase 1.
  const std::vector<double> velocities = velocities_over_h(state, settings.h);
  Problem problem;
  build_rows(state, record.contacts, velocities, baumgarte, problem);
  for_each_contact(problem, record.contacts, [&](const Contact& contact, int i) {
    const double approach = -rigid_rows(problem).j_times(i, velocities);
    if (!pushes_out || approach * settings.h >= slow_speed)
      problem.rows[i].b =
          approach + std::max(0.0, approach) * pair_restitution(state.world->bodies[contact.a],
                                                                state.world->bodies[contact.b]);
  });

  const Reference reference = exact_answer(problem);
  if (!reference.has_answer()) return std::nullopt;
  problem.set_forces(reference.c);
  std::vector<Twist3> solved =
      rigid_rows(problem).twists_of(moved(velocities, 1, problem.accelerations));
  for (Twist3& velocity : solved) velocity = settings.h * velocity;
  return solved;
}

InverseMass3 about_every_axis(const InverseMass& planar) {
  return {planar.linear, planar.angular * identity3};
}
InverseMass3 about_every_axis(const InverseMass3& spatial) { return spatial; }

}  // namespace

FfdRecord::FfdRecord(const RecordRequest& request) : Record(request) {
  if (before.is_in_space())
    take_step<InSpace>(request.depth);
  else
    take_step<InPlane>(request.depth);
}

template <class Dimensions>
void FfdRecord::take_step(Depth depth) {
  FfdStepper<Dimensions> stepper;
  stepper.take_step(after, setup->settings, &halfway);
  cell_size = stepper.cell_size();
  pairs = stepper.pairs();
  contacts = stepper.contacts();
  samples.resize(phases + 1);
  kept_pushes = stepper.pushes(after, setup->settings.h);

  const bool affordable =
      count(contacts) <= (depth == Depth::thorough ? 500 : most_contacts_at_a_glance);
  const auto exact = affordable ? coupled_velocities(*this, setup->settings) : std::nullopt;
  double worst_error = 0;
  for (int i = 0; i < count(halfway.bodies); ++i) {
    const auto rows = stepper.rows_of(i);
    if (exact)
      worst_error =
          worst(worst_error, fastest_point(Twist3(stepper.resolution_of(i).result()) - (*exact)[i],
                                           halfway.world->bodies[i].radius()));
    if (rows.empty()) continue;
    const auto& [tentative, normal_change, friction_change, bounce, jam] = stepper.resolution_of(i);
    bodies.push_back({i,
                      {},
                      {tentative, normal_change, friction_change, bounce, jam},
                      exact ? std::optional((*exact)[i]) : std::nullopt,
                      about_every_axis(stepper.root_of_body(i))});
    for (const BodyRow<Dimensions>& row : rows)
      bodies.back().rows.push_back({row.contact, row.normal, row.tangent, row.arm, row.common_speed,
                                    row.shortfall, row.bias, row.mu, row.restitution, row.impulse,
                                    row.common_sliding, row.friction_impulse});
  }
  if (exact) coupled_error = worst_error;
}

}  // namespace sweeplab::ffd
