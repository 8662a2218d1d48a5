#pragma once

#include "physics/fast/step_twin.hpp"
#include "physics/fast/ties.hpp"

namespace sweeplab {

/// What the soft step's twins both need: an order that is the same in every sweep, and rigid rows
/// at the end of the step for any bounce.
bool suits_a_soft_twin(const World& world, const Settings& settings);

/// The twin of methods/soft_step in the plane. It builds no rows for contacts: it goes straight to
/// bundles of faces that SIMD can update together.
class SoftStepTwin final : public StepTwin {
 public:
  /// It does not know a constraint of one's own.
  bool suits(const State& state, const Settings& settings) override;
  Outcome take(Step& step) override;
  void build(const State& start, std::span<const Contact> contacts, Problem& problem) override;

 private:
  using Slot = FaceSlots::Slot;

  void read_bodies(const Step& step, double tau);
  void fill_bundles(const Step& step, const SoftStepPlan& plan, Recollection& last_step);
  /// Calls `of_ties(group)` and `of_faces(bundles)` in turn, in the order of a sweep.
  void for_each_group(const auto& of_ties, const auto& of_faces);
  /// As `SoftRows::apply_forces`.
  void apply_forces(const State& state, bool is_first);
  void sweep(const Step& step, const SoftStepPlan& plan, bool soft, bool bodies_moved);
  void move_bodies(Step& step, double tau);
  void end_substep(Step& step, double tau);
  /// Calls `visit(key, c)` for each row in turn.
  void for_each_force(const auto& visit);

  BodyTable bodies_;
  Order order_ = Order::forward;
  bool knows_ties_ = false;
  TwinTies ties_;
  std::vector<int> free_;
  std::vector<int> movers_;    // The free bodies and the kinematic ones,
  std::vector<int> cornered_;  // and those of them that have corners.
  std::vector<Twist> free_accelerations_;
  std::vector<PackedBody> packed_;  // With one more, for the empty places of a bundle.
  FaceSlots slots_;
  std::vector<FaceBundle> bundles_;
};

}  // namespace sweeplab
