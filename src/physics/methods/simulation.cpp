#include "physics/methods/simulation.hpp"

#include <utility>

#include "base/cancel.hpp"
#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "physics/world/alter.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

int steps_in_frame(const Setup& setup) { return setup.world().moves() ? setup.substeps() : 1; }

/// A motor's speed and a spring's target may be changed while a scene runs, so the joints are
/// always the setup's own.
void follow_motors(const Setup& setup, State& state) {
  const std::vector<Joint>& wanted = setup.world().joints;
  const auto is_stale = [&](const Joint& joint) {
    return joint.id < count(wanted) && joint.constraint != wanted[joint.id].constraint;
  };
  if (std::ranges::none_of(state.world->joints, is_stale)) return;
  auto world = std::make_shared<World>(*state.world);
  for (Joint& joint : world->joints)
    if (is_stale(joint)) joint.constraint = wanted[joint.id].constraint;
  state.world = std::move(world);
}

/// Applies the mouse's pull, or else returns it for the method to take.
std::optional<Grab> pull(const Setup& setup, State& state, const std::optional<Grab>& grab) {
  if (setup.method->takes_grab) return grab;
  if (grab) apply_grab(state, *grab, setup.settings.h);
  return std::nullopt;
}

std::string divergence_message(const Setup& setup, int frame) {
  const std::string cause = setup.method->advise(setup, TroubleKind::diverges).value_or("");
  return fmt::format("{} diverged at frame {}{}{}", in_quotes(setup.label), frame,
                     cause.empty() ? "" : ": ", cause);
}

}  // namespace

FrameReport Simulation::advance(const Setup& setup, State& state, int frame,
                                const std::optional<Grab>& grab) {
  const Stopwatch watch;
  FrameReport report;
  const int substeps = steps_in_frame(setup);
  const bool needs_pushes = has_force_probe(setup.probes);
  if (is_watched) report.exchanges.resize(state.bodies.size());
  for (int substep = 0; substep < substeps; ++substep) {
    const StepReport taken = step(setup, state, grab);
    report.iterations += taken.iterations;
    report.passes += taken.passes;
    report.contacts = taken.contacts;
    report.diverged = taken.diverged;
    if (taken.warning) report.warning = *taken.warning;
    report.retries.insert(report.retries.end(), taken.retries.begin(), taken.retries.end());
    if (report.diverged) break;

    if (is_watched) stepper_->account(state, setup.settings.h, report.exchanges);
    if (!needs_pushes) continue;
    // A bounce may fall in any of the steps, so a force is the mean over them all.
    for (Push push : stepper_->pushes(state, setup.settings.h)) {
      push.force = push.force / substeps;
      push.couple = push.couple / substeps;
      report.pushes.push_back(push);
    }
  }
  report.seconds_per_step = watch.seconds() / substeps;
  remove_expired(state, (frame + 1) * setup.dt);
  return report;
}

StepReport Simulation::step(const Setup& setup, State& state, const std::optional<Grab>& grab) {
  throw_if_cancelled(10 * count(state.bodies) + 10);
  if (std::exchange(method_, setup.method) != setup.method) stepper_ = method_->make_stepper();
  follow_motors(setup, state);
  StepReport report = stepper_->step(state, setup.settings, pull(setup, state, grab));
  ++state.steps;
  report.diverged = report.diverged || has_diverged(state);
  return report;
}

Diverged::Diverged(const Setup& setup, int frame)
    : std::runtime_error(divergence_message(setup, frame)) {}

State state_at(const Setup& setup, int frame) {
  Simulation simulation;
  State state = setup.start;
  for (int f = 0; f < frame; ++f)
    if (simulation.advance(setup, state, f).diverged) throw Diverged(setup, f + 1);
  return state;
}

std::unique_ptr<Record> record_step(RecordRequest request) {
  const Setup& setup = *request.setup;
  request.substep = std::min(request.substep, steps_in_frame(setup) - 1);
  Simulation simulation;
  for (int s = 0; s < request.substep; ++s)
    if (simulation.step(setup, request.state, request.grab).diverged)
      throw Diverged(setup, request.frame + 1);

  throw_if_cancelled();
  follow_motors(setup, request.state);
  request.grab = pull(setup, request.state, request.grab);
  std::unique_ptr<Record> record = setup.method->record(request);
  ++record->after.steps;
  return record;
}

}  // namespace sweeplab
