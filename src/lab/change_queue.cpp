#include "lab/change_queue.hpp"

#include "base/stopwatch.hpp"

namespace sweeplab {

void ChangeQueue::push(Change change) {
  if (!waiting_.empty() && !change.gesture.empty() && waiting_.back().gesture == change.gesture)
    waiting_.pop_back();
  waiting_.push_back(std::move(change));
}

void ChangeQueue::start(OpenScene& open, Change change) {
  worker_.start([&open, copy = std::make_shared<OpenScene>(open), change = std::move(change)] {
    bool made = false;
    try {
      made = change.make(*copy);
    } catch (const std::exception& error) {
      copy->error = InputError(error.what());
    }
    return [&open, copy, then = made ? change.then : nullptr] {
      open = std::move(*copy);
      if (then) then();
    };
  });
}

bool ChangeQueue::deliver(OpenScene& open, double patience) {
  bool finished = worker_.deliver();
  for (const Stopwatch watch; !worker_.busy() && !waiting_.empty();) {
    start(open, std::move(waiting_.front()));
    waiting_.pop_front();
    if (watch.seconds() > patience) break;
    worker_.wait(patience - watch.seconds());
    finished = worker_.deliver() || finished;
  }
  return finished;
}

}  // namespace sweeplab
