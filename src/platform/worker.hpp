#pragma once

#include <atomic>
#include <functional>
#include <mutex>

#include "platform/threads.hpp"

namespace sweeplab {

/// Runs one job at a time on a thread of its own, which gives way to the owner's. A job shares
/// nothing with its owner: it returns a function, which `deliver` calls on the owner's thread.
class Worker {
 public:
  using Delivery = std::function<void()>;
  using Job = std::function<Delivery()>;

  /// `wake` is called, on the worker's thread, when there is something to deliver.
  explicit Worker(std::function<void()> wake);
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  /// Cancels any job that has not been delivered.
  void start(Job job);
  void cancel() { start(nullptr); }
  /// True from `start` until the result has been delivered.
  bool busy() const { return busy_; }
  /// True if there was a result. Rethrows what the job threw.
  bool deliver();
  /// Whether a job is still at work, even one that has been cancelled.
  bool working();
  /// Blocks until the job has finished, or the caller's own job is cancelled.
  void wait();
  /// The same, for at most `seconds`.
  bool wait(double seconds);

 private:
  void run();

  std::function<void()> wake_;
  bool busy_ = false;
  std::mutex mutex_;
  platform::Signal changed_;
  Job waiting_;
  Delivery finished_;
  bool working_ = false;
  bool closing_ = false;
  std::atomic<bool> cancelled_ = false;
  platform::Thread thread_;
};

}  // namespace sweeplab
