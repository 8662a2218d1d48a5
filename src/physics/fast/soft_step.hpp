#pragma once

#include "physics/constraints/rows.hpp"
#include "physics/fast/face_bundles.hpp"
#include "physics/methods/rows/step.hpp"
#include "physics/methods/soft_step/settings.hpp"

namespace sweeplab {

/// The twin of methods/soft_step, for a world of contacts alone. It builds no rows: it goes from
/// the contacts straight to bundles of faces that SIMD can update together.
class SoftStepTwin {
 public:
  /// It has no ties and no bounces, and needs an order that is the same in every sweep.
  static bool suits(const World& world, const Settings& settings);

  /// As `soft_step`, but it leaves the problem unbuilt.
  Outcome take(Step& step);
  /// The rows of the last step and their forces, for drawing. Only friction rows have the right b.
  const Problem& rows_of(const State& start, std::span<const Contact> contacts);

 private:
  /// What is read of each body again and again, side by side.
  struct Mover {
    Twist free_acceleration;
    int id = 0;
    bool fixed = false;
    bool is_static = false;
    bool has_arms = false;
    bool has_corners = false;
  };

  /// Where a contact is.
  struct Slot {
    std::uint64_t key = 0;
    int face = 0;
    int point = 0;
  };

  void read_bodies(const State& state, Vec2 gravity);
  /// Gives each contact a slot, and returns how many bundles that takes.
  int find_slots(std::span<const Contact> contacts, Order order);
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
  std::vector<Slot> slots_;
  std::vector<int> group_ends_;
  std::vector<FaceBundle> bundles_;
};

}  // namespace sweeplab
