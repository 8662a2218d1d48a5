#include "physics/methods/ffd/record.hpp"

#include "physics/constraints/rows.hpp"
#include "physics/methods/ffd/stepper.hpp"
#include "physics/reference/reference.hpp"

namespace sweeplab::ffd {
namespace {

/// The velocities if the same contacts, with the same push-out and bounce, were solved together
/// with Coulomb friction. Nothing if the exact reference cannot settle that.
std::optional<std::vector<Twist>> coupled_velocities(const FfdRecord& record,
                                                     const StepSettings& settings) {
  const State& state = record.halfway;
  const bool pushes_out = settings.solver[setting::push_out];
  Baumgarte baumgarte(settings.solver, settings.h);
  if (!pushes_out) baumgarte.beta = 0;
  // Gravity went in during phase 1.
  std::vector<Twist> velocities = velocities_over_h(state, settings.h);
  Problem problem;
  build_rows(state, record.contacts, velocities, baumgarte, problem);
  for_each_contact(problem, record.contacts, [&](const Contact& contact, int i) {
    const double approach = -planar(problem).j[i].times(velocities);
    if (!pushes_out || approach * settings.h >= slow_speed)
      problem.rows[i].b =
          approach + std::max(0.0, approach) * pair_restitution(state.world->bodies[contact.a],
                                                                state.world->bodies[contact.b]);
  });

  const Reference reference = exact_answer(problem);
  if (!reference.has_answer()) return std::nullopt;
  problem.set_forces(reference.c);
  for (int i = 0; i < count(velocities); ++i)
    velocities[i] = settings.h * (velocities[i] + twist_at(problem.accelerations, i));
  return velocities;
}

}  // namespace

FfdRecord::FfdRecord(const RecordRequest& request) : Record(request) {
  FfdStepper stepper;
  stepper.take_step(after, setup->settings, &halfway);
  cell_size = stepper.cell_size();
  pairs = stepper.pairs();
  contacts = stepper.contacts();
  samples.resize(phases + 1);
  kept_pushes = stepper.pushes(after, setup->settings.h);

  const bool affordable =
      count(contacts) <= (request.depth == Depth::thorough ? 500 : most_contacts_at_a_glance);
  const auto exact = affordable ? coupled_velocities(*this, setup->settings) : std::nullopt;
  double worst_error = 0;
  for (int i = 0; i < count(halfway.bodies); ++i) {
    const auto rows = stepper.rows_of(i);
    if (exact)
      worst_error =
          worst(worst_error, fastest_point(stepper.resolution_of(i).result() - (*exact)[i],
                                           halfway.world->bodies[i].radius()));
    if (!rows.empty())
      bodies.push_back({i,
                        {rows.begin(), rows.end()},
                        stepper.resolution_of(i),
                        exact ? std::optional((*exact)[i]) : std::nullopt});
  }
  if (exact) coupled_error = worst_error;
}

}  // namespace sweeplab::ffd
