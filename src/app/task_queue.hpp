#pragma once

#include <atomic>
#include <deque>
#include <string>

#include "base/math.hpp"
#include "base/progress.hpp"
#include "platform/worker.hpp"

namespace sweeplab {

/// Long tasks that the user asked for, one after another, each with a name and its progress.
class TaskQueue {
 public:
  using Task = std::function<Worker::Delivery(const Progress&)>;

  explicit TaskQueue(std::function<void()> wake) : worker_(std::move(wake)) {}

  void push(std::string name, Task task);
  /// In place of the task in hand.
  void replace(std::string name, Task task) {
    cancel();
    push(std::move(name), std::move(task));
  }
  /// Drops the task in hand, and goes on to the next.
  void cancel();
  /// Rethrows what a task threw.
  void deliver();
  /// Whether to draw again: at once when a task starts or ends, and now and then for its progress.
  /// `seconds` have passed since the last call.
  bool has_news(double seconds);

  bool busy() const { return worker_.busy() || !waiting_.empty(); }
  /// Empty for a task that is too quick to announce.
  const std::string& name() const { return name_; }
  double share_done() const { return share_done_; }

 private:
  void start_next();

  std::deque<std::pair<std::string, Task>> waiting_;
  std::string name_;
  std::atomic<double> share_done_ = 0;
  double seconds_to_news_ = infinity;
  Worker worker_;
};

}  // namespace sweeplab
