#include "lab/inspection.hpp"

namespace sweeplab {
namespace {

/// The velocities if the same contacts, with the same push-out and bounce, were solved together
/// with Coulomb friction. Nothing if the exact reference cannot settle that.
std::optional<std::vector<Twist>> coupled_velocities(const FfdRecord& record,
                                                     StepSettings settings) {
  const State& state = record.halfway;
  if (!settings.solver.ffd.push_out) settings.solver.beta = 0;
  std::vector<Twist> rates;
  find_free_rates(state, {}, settings.h, rates);  // Gravity went in during phase 1.
  Problem problem;
  build_rows(state, record.contacts, rates, settings, problem);
  for_each_contact(problem, record.contacts, [&](const Contact& contact, int i) {
    Row& row = problem.rows[i];
    const double approach = -row.times(rates);
    if (!settings.solver.ffd.push_out || approach * settings.h >= ffd::slow_speed)
      row.b = approach + std::max(0.0, approach) * pair_restitution(state.world->bodies[contact.a],
                                                                    state.world->bodies[contact.b]);
  });
  const Reference reference = exact_answer(problem);
  if (!reference.has_answer()) return std::nullopt;
  problem.set_forces(reference.c);
  for (int i = 0; i < count(rates); ++i)
    rates[i] = settings.h * (rates[i] + problem.accelerations[i]);
  return rates;
}

}  // namespace

void record_ffd(Inspection& inspection, Depth depth) {
  FfdRecord& record = inspection.record.emplace<FfdRecord>();
  Simulation simulation;
  FrameReport report;
  simulation.step(*inspection.lane, inspection.after, {}, {.ffd_halfway = &record.halfway}, report);
  const ffd::Stepper& stepper = simulation.ffd();
  record.cell_size = stepper.cell_size();
  record.pairs = stepper.pairs();
  record.contacts = stepper.contacts();
  inspection.samples.resize(FfdRecord::phases + 1);

  const bool affordable = count(record.contacts) <= (depth == Depth::thorough ? 500 : 40);
  const auto exact =
      affordable ? coupled_velocities(record, inspection.lane->settings) : std::nullopt;
  if (exact) record.coupled_error = 0;
  for (int i = 0; i < count(record.halfway.bodies); ++i) {
    const auto rows = stepper.rows_of(i);
    if (exact)
      record.coupled_error = worst(*record.coupled_error,
                                   fastest_point(stepper.resolution_of(i).result() - (*exact)[i],
                                                 record.halfway.world->bodies[i].radius()));
    if (!rows.empty())
      record.bodies.push_back({i,
                               {rows.begin(), rows.end()},
                               stepper.resolution_of(i),
                               exact ? std::optional((*exact)[i]) : std::nullopt});
  }
}

}  // namespace sweeplab
