#include "app/editing/change_queue.hpp"

#include <utility>

#include "base/stopwatch.hpp"

namespace sweeplab {

namespace {

/// A change outdates the messages that stood when it began, but none that has come since.
void update_messages(Messages& now, const Messages& before, const Effect& effect) {
  if (effect.kind >= Effect::Kind::accepted && now.error == before.error) now.error.reset();
  if (!effect.notice.empty() ||
      (effect.kind == Effect::Kind::changed && now.notice == before.notice))
    now.notice = effect.notice;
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
  worker_.start([this, &open, copy = std::make_shared<OpenScene>(open), before = messages_,
                 change = std::move(change)] {
    Effect effect{Effect::Kind::declined};
    std::optional<InputError> refusal;
    try {
      effect = change.make(*copy);
    } catch (const InputError& error) {
      refusal = error;
    } catch (const std::exception& error) {
      refusal = InputError(error.what());
    }
    return [this, &open, copy, before, change, effect, refusal] {
      if (copy->lineage() != open.lineage()) before_displacing(*copy);
      open = std::move(*copy);
      update_messages(messages_, before, effect);
      if (refusal) messages_.error = refusal;
      following_up_ = true;
      if (refusal && change.if_refused) change.if_refused(*refusal);
      if (effect.kind != Effect::Kind::declined && change.then) change.then();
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
