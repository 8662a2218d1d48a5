#pragma once

#include "physics/constraints/rows.hpp"
#include "physics/fast/face_bundles.hpp"
#include "physics/fast/face_slots.hpp"
#include "physics/fast/step_twin.hpp"
#include "physics/methods/soft_step/settings.hpp"

namespace sweeplab {

/// The twin of methods/soft_step, for a world of contacts alone. It builds no rows: it goes from
/// the contacts straight to bundles of faces that SIMD can update together.
class SoftStepTwin final : public StepTwin {
 public:
  /// It has no ties and no bounces, and needs an order that is the same in every sweep. The twin in
  /// space needs a round cone too.
  static bool suits(const World& world, const Settings& settings);

  Outcome take(Step& step) override;
  const Problem& rows_of(const State& start, std::span<const Contact> contacts) override;

 private:
  /// What is read of each body again and again, side by side.
  struct Mover {
    Twist free_acceleration;
    bool fixed = false;
    bool is_static = false;
    bool has_arms = false;
    bool has_corners = false;
  };

  using Slot = FaceSlots::Slot;

  void read_bodies(const State& state, Vec2 gravity);
  void fill_bundles(const State& start, std::span<const Contact> contacts,
                    std::span<const RowMemory> memories, const SoftStepPlan& plan);
  /// As `Step::end_substep` would.
  void add_impulses(double tau, std::vector<double>& impulses) const;
  /// As `remember` would.
  void remember_forces(std::vector<RowMemory>& memories) const;

  Problem problem_;
  std::vector<Mover> movers_;
  std::vector<InverseMass> inverse_masses_;
  std::vector<BodyPairs> pairs_;  // With one more, for the empty places of a bundle.
  FaceSlots slots_;
  std::vector<FaceBundle> bundles_;
};

}  // namespace sweeplab
