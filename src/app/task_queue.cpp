#include "app/task_queue.hpp"

#include <algorithm>

namespace sweeplab {

void TaskQueue::push(std::string name, Task task) {
  waiting_.emplace_back(std::move(name), std::move(task));
  start_next();
}

void TaskQueue::cancel() {
  worker_.cancel();
  start_next();
}

void TaskQueue::deliver() {
  start_next();  // In case the last delivery threw.
  worker_.deliver();
  start_next();
}

bool TaskQueue::has_news(double seconds) {
  // With no graphics card, drawing all the time would leave the task almost none of the processor.
  constexpr double progress_interval = 0.3;
  const bool has_ended = !busy() && seconds_to_news_ < infinity;
  seconds_to_news_ -= seconds;
  if (!has_ended && seconds_to_news_ > 0) return false;
  seconds_to_news_ = busy() ? progress_interval : infinity;
  return true;
}

void TaskQueue::start_next() {
  if (worker_.busy() || waiting_.empty()) return;
  seconds_to_news_ = 0;
  name_ = waiting_.front().first;
  share_done_ = 0;
  worker_.start([this, task = std::move(waiting_.front().second)] {
    return task([this](int done, int total) { share_done_ = 1.0 * done / std::max(1, total); });
  });
  waiting_.pop_front();
}

}  // namespace sweeplab
