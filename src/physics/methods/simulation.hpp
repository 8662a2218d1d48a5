#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab {

/// How the steps of a frame went.
struct FrameReport {
  int iterations = 0;
  int contacts = 0;
  std::string warning;  ///< From the last solve that did not converge.
  bool diverged = false;
  std::vector<RetryCause> retries = {};
  int passes = 0;
  double seconds_per_step = 0;           ///< Measured.
  std::vector<Push> pushes = {};         ///< Each over the number of steps, if a probe needs them.
  std::vector<Exchange> exchanges = {};  ///< One for each body, if the run is watched.
};

/// Runs any method, for the window and the command line alike. It holds only a stepper: the result
/// depends on nothing but the setup and the state.
class Simulation {
 public:
  bool is_watched = false;  ///< Whether a `Watchdog` will read its reports.

  /// From frame `frame` to the next.
  FrameReport advance(const Setup& setup, State& state, int frame,
                      const std::optional<Grab>& grab = {});
  /// One of a frame's substeps.
  StepReport step(const Setup& setup, State& state, const std::optional<Grab>& grab = {});

  /// The one that took the last step.
  const Stepper& stepper() const { return *stepper_; }

 private:
  const Method* method_ = nullptr;
  std::unique_ptr<Stepper> stepper_;
};

/// The run blew up. The message says at which frame and, if it is known, why.
struct Diverged : std::runtime_error {
  Diverged(const Setup& setup, int frame);
};

/// The state at a frame, run from the start. Throws Diverged.
State state_at(const Setup& setup, int frame);

/// Runs the frame that starts at the request's state up to the substep asked for, and records that
/// one. Throws Diverged.
std::unique_ptr<Record> record_step(RecordRequest request);

}  // namespace sweeplab
