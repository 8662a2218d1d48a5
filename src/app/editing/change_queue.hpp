#pragma once

#include "app/messages.hpp"
#include "lab/document/open_scene.hpp"
#include "platform/worker.hpp"

namespace sweeplab {

/// Makes changes to an open scene, in order and on a worker thread, since a large scene takes a
/// while to rebuild. Each works on a copy, which then replaces the scene.
class ChangeQueue {
 public:
  struct Change {
    /// Runs on the worker. It throws if it is refused.
    std::function<Effect(OpenScene&)> make = [](OpenScene&) { return Effect{}; };
    /// Runs on the owner's thread, unless it was refused or declined. What it pushes goes next.
    std::function<void()> then = {};
    /// A change replaces one of the same non-empty gesture that has not begun.
    std::string gesture = {};
    bool suits_any_scene = false;
    std::function<void(const InputError&)> if_refused = {};
  };

  ChangeQueue(Messages& messages, std::function<void()> wake)
      : messages_(messages), worker_(std::move(wake)) {}

  void push(Change change);
  /// Drops the waiting changes that were meant for a scene which has now been replaced.
  void forget_scene();
  /// Gives each change up to `patience` seconds, so that most are seen in the very next picture.
  /// True if any has finished.
  bool deliver(OpenScene& open, double patience);
  bool busy() const { return worker_.busy() || !waiting_.empty() || !follow_ups_.empty(); }

  /// Called while the scene is still as it was, before one of another lineage takes its place.
  std::function<void(const OpenScene& next)> before_displacing = [](const OpenScene&) {};

 private:
  void start(OpenScene& open, Change change);

  Messages& messages_;
  std::deque<Change> waiting_;
  std::deque<Change> follow_ups_;
  bool following_up_ = false;
  Worker worker_;
};

}  // namespace sweeplab
