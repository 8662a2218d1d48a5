#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "physics/methods/method.hpp"
#include "physics/methods/watch/ledger.hpp"
#include "physics/methods/watch/signs.hpp"
#include "physics/world/collision.hpp"

namespace sweeplab {

/// A frame that has just been taken.
struct TakenFrame {
  const Setup& setup;
  const State& before;
  const State& state;
  int number = 0;
  std::span<const Exchange> exchanges;
};

/// Watches a run for each kind of trouble, and reports the first of each. It watches each island by
/// itself, so that a far body hides nothing. It changes nothing, and is kept with every frame.
class Watchdog {
 public:
  Watchdog() = default;
  /// `from_start` says that this is the scene's own first state.
  Watchdog(const State& state, const StepSettings& settings, bool from_start);

  /// A new watch, for after the user has pulled a body or changed a setting.
  [[nodiscard]] Watchdog resumed(const State& state, const Setup& setup) const;

  /// Returns the troubles that are new at this frame.
  std::span<const Trouble> look(const TakenFrame& frame, CollisionDetector& detector);

  std::span<const Trouble> troubles() const {
    return troubles_ ? std::span<const Trouble>(*troubles_) : std::span<const Trouble>();
  }
  std::size_t bytes() const { return ledger_.bytes(); }

 private:
  void take_stock(const State& state, const StepSettings& settings, bool from_start);
  Watched watched_for(TroubleKind kind) const;
  void watch(TroubleKind kind, const TakenFrame& frame,
             const std::function<std::optional<Sign>(const Watched&)>& find);
  /// The setup with no moving bodies but those of one island.
  Setup narrowed_to(int island, const Setup& setup) const;

  std::shared_ptr<const World> world_;
  Ledger ledger_;
  bool is_resumed_ = false;
  /// By kind: how many more islands may turn out not to be the method's doing. It is 0 once one
  /// was.
  std::array<int, static_cast<int>(TroubleKind::diverges)> patience_{};
  std::shared_ptr<const std::vector<Trouble>> troubles_;
};

}  // namespace sweeplab
