#pragma once

#include <array>

#include "physics/methods/method.hpp"
#include "physics/world/collision.hpp"

namespace sweeplab {

/// Watches a run for each kind of trouble, and reports the first of each. It changes nothing, and
/// is small enough to keep with every frame.
class Watchdog {
 public:
  Watchdog() = default;
  /// `from_start` says that this is the scene's own first state.
  Watchdog(const State& state, const StepSettings& settings, bool from_start);

  /// A new watch, for after the user has pulled a body or changed a setting.
  [[nodiscard]] Watchdog resumed(const State& state, const StepSettings& settings) const;

  /// Returns the troubles that are new at this frame. The stepper has just taken it.
  std::span<const Trouble> look(const Setup& setup, std::span<const BodyState> before,
                                const State& state, int frame, CollisionDetector& detector,
                                const Stepper& stepper);
  std::span<const Trouble> troubles() const {
    return troubles_ ? std::span<const Trouble>(*troubles_) : std::span<const Trouble>();
  }

 private:
  void take_stock(const State& state, const StepSettings& settings);
  // Each says what happened, or nothing.
  std::string energy_gained(const Setup& setup, const State& state);
  std::string sinking(const Setup& setup, const State& state, CollisionDetector& detector) const;

  std::shared_ptr<const World> world_;
  Vec2 gravity_;
  double energy_ = 0;         // When the watch began, or a body was last removed.
  double height_energy_ = 0;  // The part of that which is gravity's.
  double at_stake_ = 0;       // The most that has been free to become motion.
  double thinnest_ = 0;
  bool began_at_rest_ = false;
  bool is_resumed_ = false;
  std::array<bool, 4> settled_{};  // By kind: reported, or not the method's doing.
  std::shared_ptr<const std::vector<Trouble>> troubles_;
};

}  // namespace sweeplab
