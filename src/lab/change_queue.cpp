#include "lab/change_queue.hpp"

#include <utility>

#include "base/stopwatch.hpp"

namespace sweeplab {

namespace {

/// The owner may have posted or dismissed a message while the change was being made. That stands,
/// unless the change has something new to say.
template <class Message>
void merge(const Message& before, const Message& owners, Message& from_change) {
  if (owners != before && (from_change == before || from_change == Message{})) from_change = owners;
}

}  // namespace

void ChangeQueue::push(Change change) {
  if (following_up_) return follow_ups_.push_back(std::move(change));
  if (!waiting_.empty() && !change.gesture.empty() && waiting_.back().gesture == change.gesture)
    waiting_.pop_back();
  waiting_.push_back(std::move(change));
}

void ChangeQueue::forget_scene() {
  std::erase_if(waiting_, [](const Change& change) { return !change.suits_any_scene; });
}

void ChangeQueue::start(OpenScene& open, Change change) {
  worker_.start(
      [this, &open, copy = std::make_shared<OpenScene>(open), change = std::move(change)] {
        const std::pair before{copy->error, copy->notice};
        bool made = false;
        try {
          made = change.make(*copy);
        } catch (const std::exception& error) {
          copy->error = InputError(error.what());
        }
        return [this, &open, copy, before, then = made ? change.then : nullptr] {
          merge(before.first, open.error, copy->error);
          merge(before.second, open.notice, copy->notice);
          open = std::move(*copy);
          following_up_ = true;
          if (then) then();
          following_up_ = false;
        };
      });
}

bool ChangeQueue::deliver(OpenScene& open, double patience) {
  following_up_ = false;  // In case a follow-up threw.
  bool finished = worker_.deliver();
  for (const Stopwatch watch; busy() && !worker_.busy();) {
    std::deque<Change>& next = follow_ups_.empty() ? waiting_ : follow_ups_;
    start(open, std::move(next.front()));
    next.pop_front();
    if (watch.seconds() > patience) break;
    worker_.wait(patience - watch.seconds());
    finished = worker_.deliver() || finished;
  }
  return finished;
}

}  // namespace sweeplab
