#include "lab/worker.hpp"

#include <utility>

#include "base/cancel.hpp"
#include "base/platform.hpp"

namespace sweeplab {

Worker::Worker(std::function<void()> wake) : wake_(std::move(wake)), thread_([this] { run(); }) {}

Worker::~Worker() {
  {
    const std::scoped_lock lock(mutex_);
    closing_ = cancelled_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void Worker::start(Job job) {
  busy_ = job != nullptr;
  const std::scoped_lock lock(mutex_);
  cancelled_ = true;
  waiting_ = std::move(job);
  finished_ = nullptr;
  changed_.notify_all();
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

void Worker::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !busy_ || finished_; });
}

void Worker::wait(double seconds) {
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                    [this] { return !busy_ || finished_; });
}

void Worker::run() {
  lower_thread_priority();
  cancel_flag = &cancelled_;
  std::unique_lock lock(mutex_);
  while (!closing_) {
    if (!waiting_) {
      changed_.wait(lock);
      continue;
    }
    const Job job = std::exchange(waiting_, nullptr);
    cancelled_ = false;
    lock.unlock();
    Delivery delivery;
    try {
      delivery = job();
    } catch (...) {
      delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
    }
    lock.lock();
    if (cancelled_) continue;
    finished_ = std::move(delivery);
    changed_.notify_all();
    if (wake_) wake_();
  }
}

}  // namespace sweeplab
