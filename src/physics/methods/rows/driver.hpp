#pragma once

#include "physics/fast/soft_step.hpp"
#include "physics/fast/soft_step_in_space.hpp"
#include "physics/methods/rows/contact_finder.hpp"
#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {

/// The stepper of every method with rows. It does what they all need round their own step: it finds
/// the contacts, solves again if they were wrong, keeps the memory, makes the bounces, and sees
/// to the motors and limits of joints.
class Driver final : public Stepper {
 public:
  explicit Driver(const RowMethod& method) : method_(method) {}
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;

  /// The recorder may be null.
  StepReport take_step(State& state, const StepSettings& settings, StepRecorder* recorder);

  StepReport step(State& state, const StepSettings& settings,
                  const std::optional<Grab>& /*grab*/) override {
    return take_step(state, settings, nullptr);
  }

  // These are of the last step.

  const State& start() const { return start_; }
  const std::vector<Contact>& contacts() const { return contacts_; }
  /// With the forces that it came to.
  const Problem& problem() const;
  std::vector<ContactMark> marks() const override;
  std::vector<Push> pushes(const State& after, double h) override;
  void account(const State& after, double h, std::span<Exchange> exchanges) override;
  bool left_unfinished() const override;

 private:
  Outcome move_on(Step& step, const StepSettings& settings, std::vector<RetryCause>& retries);
  /// Over the whole of the last step, with any bounce.
  std::vector<double> mean_forces(double h) const;
  Outcome attempt(Step& step);
  Outcome attempt_with_retries(Step& step, std::vector<RetryCause>& retries);

  const RowMethod& method_;
  State start_;
  ContactFinder finder_;
  std::vector<Contact> contacts_;
  mutable Problem problem_;       // After a twin, it is built only when it is asked for.
  std::vector<double> impulses_;  // Empty if they are just h c.
  Memory carried_;
  std::array<SparseSystem, 2> workspaces_;
  SoftStepTwin planar_twin_;
  SoftStepTwinInSpace twin_in_space_;
  mutable StepTwin* twin_ = nullptr;  // The one whose rows have yet to be built.
};

/// Empty if the solve converged or came close, and for sweeps, which never claim to converge.
std::string warning_after(const RowSolver& solver, const Outcome& outcome, const Problem& problem);

/// The rows of the contacts that a step from this state would foresee, with Baumgarte's b.
Problem rows_foreseen(State state, const StepSettings& settings);

}  // namespace sweeplab
