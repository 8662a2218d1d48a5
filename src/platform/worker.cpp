#include "platform/worker.hpp"

#include <utility>

#include "base/cancel.hpp"
#include "base/math.hpp"
#include "platform/system.hpp"

namespace sweeplab {

Worker::Worker(std::function<void()> wake) : wake_(std::move(wake)), thread_([this] { run(); }) {}

Worker::~Worker() {
  const std::scoped_lock lock(mutex_);
  closing_ = cancelled_ = true;
  changed_.notify();
}

void Worker::start(Job job) {
  busy_ = job != nullptr;
  const std::scoped_lock lock(mutex_);
  cancelled_ = true;
  waiting_ = std::move(job);
  finished_ = nullptr;
  changed_.notify();
}

bool Worker::deliver() {
  std::unique_lock lock(mutex_);
  const Delivery delivery = std::exchange(finished_, nullptr);
  lock.unlock();
  if (!delivery) return false;
  busy_ = false;
  delivery();
  return true;
}

bool Worker::working() {
  const std::scoped_lock lock(mutex_);
  return working_;
}

void Worker::wait() {
  while (!wait(0.02)) throw_if_cancelled();
}

bool Worker::wait(double seconds) {
  std::unique_lock lock(mutex_);
  return changed_.wait(lock, [this] { return !busy_ || finished_; }, seconds);
}

void Worker::run() {
  platform::lower_thread_priority();
  cancel_flag = &cancelled_;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, [this] { return closing_ || waiting_; }, infinity) && !closing_) {
    const Job job = std::exchange(waiting_, nullptr);
    cancelled_ = false;
    working_ = true;
    lock.unlock();
    Delivery delivery;
    try {
      delivery = job();
    } catch (...) {
      delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    lock.lock();
    working_ = false;
    if (cancelled_) continue;
    finished_ = std::move(delivery);
    changed_.notify();
    if (wake_) wake_();
  }
}

}  // namespace sweeplab
