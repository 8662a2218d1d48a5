#pragma once

#include "lab/open_scene.hpp"
#include "platform/worker.hpp"

namespace sweeplab {

/// Makes changes to an open scene, in order and on a worker thread, since a large scene takes a
/// while to rebuild. Each works on a copy, which then replaces the scene.
class ChangeQueue {
 public:
  struct Change {
    /// Runs on the worker. It returns false, or throws, if it is refused.
    std::function<bool(OpenScene&)> make = [](OpenScene&) { return true; };
    /// Runs on the owner's thread, once the change has been made. What it pushes goes next.
    std::function<void()> then = {};
    /// A change replaces one of the same non-empty gesture that has not begun.
    std::string gesture = {};
    bool suits_any_scene = false;
  };

  explicit ChangeQueue(std::function<void()> wake) : worker_(std::move(wake)) {}

  void push(Change change);
  /// Drops the waiting changes that were meant for a scene which has now been replaced.
  void forget_scene();
  /// Gives each change up to `patience` seconds, so that most are seen in the very next picture.
  /// True if any has finished.
  bool deliver(OpenScene& open, double patience);
  bool busy() const { return worker_.busy() || !waiting_.empty() || !follow_ups_.empty(); }

 private:
  void start(OpenScene& open, Change change);

  std::deque<Change> waiting_;
  std::deque<Change> follow_ups_;
  bool following_up_ = false;
  Worker worker_;
};

}  // namespace sweeplab
