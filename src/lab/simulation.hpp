#pragma once

#include "ffd/stepper.hpp"
#include "ipc/stepper.hpp"
#include "lab/lane.hpp"
#include "rigid/stepper.hpp"

namespace sweeplab {

/// How the solves of a frame went.
struct FrameReport {
  int iterations = 0;
  int contacts = 0;
  double seconds_per_step = 0;  ///< Measured.
  std::string warning;          ///< Set if a solve ended far from converged.
  bool diverged = false;
};

/// Whoever is watching a step.
struct Watchers {
  Recorder* rows = nullptr;
  ipc::Recorder* ipc = nullptr;
  State* ffd_halfway = nullptr;
};

/// Steps any lane, for the window and the command line alike. It holds only scratch memory and
/// what the last step found: the result depends on nothing but the lane and the state.
class Simulation {
 public:
  /// One substep. Adds to the report.
  void step(const Lane& lane, State& state, const std::optional<Grab>& grab,
            const Watchers& watchers, FrameReport& report);
  /// From frame `frame` to the next.
  FrameReport advance(const Lane& lane, State& state, int frame,
                      const std::optional<Grab>& grab = {});

  RigidStepper& rigid() { return rigid_; }
  const ffd::Stepper& ffd() const { return ffd_; }
  ipc::Outcome last_ipc_outcome() const { return ipc_outcome_; }

 private:
  RigidStepper rigid_;
  ffd::Stepper ffd_;
  ipc::Stepper ipc_;
  ipc::Outcome ipc_outcome_;
};

/// The run blew up. The message says at which frame and, if it is known, why.
struct Diverged : std::runtime_error {
  Diverged(const Lane& lane, int frame);
};

/// The state at a frame, run from the start. Throws Diverged.
State state_at(const Lane& lane, int frame);

/// Empty unless the forces leave a residual of over 0.1% of the largest of them.
std::string convergence_warning(const Problem& problem);

}  // namespace sweeplab
