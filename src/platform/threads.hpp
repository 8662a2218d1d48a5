#pragma once

#include <functional>
#include <memory>
#include <mutex>

// The little of <thread> that a Worker needs. A web page has no threads, so there these are fibres
// that take turns with the window: see web/fibres.cpp.
namespace sweeplab::platform {

class Thread {
 public:
  explicit Thread(std::function<void()> body);
  /// Waits for the body to return.
  ~Thread();
  Thread(const Thread&) = delete;
  Thread& operator=(const Thread&) = delete;

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

/// A condition variable.
class Signal {
 public:
  Signal();
  ~Signal();
  Signal(const Signal&) = delete;
  Signal& operator=(const Signal&) = delete;

  void notify();
  /// Gives up the lock until `ready`, or for at most `seconds`, which may be infinite.
  bool wait(std::unique_lock<std::mutex>& lock, const std::function<bool()>& ready, double seconds);

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace sweeplab::platform
