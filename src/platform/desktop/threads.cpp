#include "platform/threads.hpp"

#include <cmath>
#include <condition_variable>
#include <cstdlib>
#include <thread>

#include "base/text.hpp"
#include "platform/parallel.hpp"

int sweeplab::usable_threads() {
  const char* const asked = std::getenv("SWEEPLAB_THREADS");
  const double threads =
      parse_number(asked != nullptr ? asked : "").value_or(std::thread::hardware_concurrency());
  return threads >= 1 ? static_cast<int>(std::min(threads, 256.0)) : 1;
}

namespace sweeplab::platform {

struct Thread::Native {
  std::thread thread;
};

Thread::Thread(std::function<void()> body) : native_(std::make_unique<Native>()) {
  native_->thread = std::thread(std::move(body));
}

Thread::~Thread() { native_->thread.join(); }

struct Signal::Native {
  std::condition_variable changed;
};

Signal::Signal() : native_(std::make_unique<Native>()) {}
Signal::~Signal() = default;

void Signal::notify() { native_->changed.notify_all(); }

bool Signal::wait(std::unique_lock<std::mutex>& lock, const std::function<bool()>& ready,
                  double seconds) {
  if (std::isfinite(seconds))
    return native_->changed.wait_for(lock, std::chrono::duration<double>(seconds), ready);
  native_->changed.wait(lock, ready);
  return true;
}

}  // namespace sweeplab::platform
