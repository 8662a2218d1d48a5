#pragma once

#include "physics/fast/cone_bundles.hpp"
#include "physics/fast/face_slots.hpp"
#include "physics/fast/step_twin.hpp"
#include "physics/methods/soft_step/settings.hpp"

namespace sweeplab {

/// As `SoftStepTwin`, in space. Only the sweeps are tuned: the bodies are moved by the plain code.
class SoftStepTwinInSpace final : public StepTwin {
 public:
  /// It has no ties, and only the round cone.
  bool suits(const State& state, const Settings& settings) override;
  Outcome take(Step& step) override;
  void build(const State& start, std::span<const Contact> contacts, Problem& problem) override;

 private:
  using Slot = FaceSlots::Slot;

  void fill_bundles(const Step& step, const SoftStepPlan& plan);
  void move_bodies(Step& step, const SoftStepPlan& plan);
  /// In the order of the rows.
  std::vector<double> forces() const;
  /// As `remember` would.
  void remember_forces(std::vector<RowMemory>& memories) const;

  BodyTable table_;
  FaceSlots slots_;
  std::vector<ConeBundle> bundles_;
  std::vector<ConeBody> bodies_;  // With one more, for the empty places of a bundle.
};

}  // namespace sweeplab
