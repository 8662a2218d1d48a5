#include "app/files/draft_keeper.hpp"

#include "base/stopwatch.hpp"
#include "base/text.hpp"

namespace sweeplab {

DraftKeeper::Summary DraftKeeper::summary() const {
  const OpenScene& open = editor_.open();
  return {open.scene(), open.lesson_step(), open.has_work(),
          std::optional<std::string>(editor_.unapplied(editor_.typed)),
          std::optional<std::string>(editor_.unapplied(editor_.typed_script))};
}

Draft DraftKeeper::draft() const {
  Draft draft = editor_.draft();
  draft.opening = stage_.opening();
  return draft;
}

void DraftKeeper::follow(double seconds) {
  constexpr double least_interval = 0.25;
  constexpr double share_of_time = 0.05;  // So that a slow disk or a huge scene holds nothing up.
  seconds_to_wait_ -= seconds;
  if (seconds_to_wait_ > 0) return;
  const Stopwatch watch;
  keep_now();
  seconds_to_wait_ = std::clamp(watch.seconds() / share_of_time, least_interval, 5.0);
}

void DraftKeeper::supersede(std::string& name, const Draft& next) {
  // A slider may pass through the very state that an older draft holds. That draft must stay.
  if (!shelf_.has(DraftShelf::name_of(next))) own_.insert(DraftShelf::name_of(next));
  const std::string last = std::exchange(name, shelf_.add(next));
  // If the store is full, the last draft is better than none.
  if (last != name && (shelf_.is_stored(name) || !shelf_.is_stored(last))) withdraw(last);
}

void DraftKeeper::withdraw(const std::string& name) {
  if (own_.erase(name) > 0) shelf_.remove(name);
}

void DraftKeeper::keep_now() {
  const Summary now = summary();
  // Another window that had opened the same draft may have replaced it with its own.
  if (now != kept_ || (!current_.empty() && !shelf_.has(current_))) {
    if (editor_.has_work())
      supersede(current_, draft());
    else
      withdraw(std::exchange(current_, {}));
    kept_ = now;
  }
  if (host_.browser == nullptr) return;
  host_.browser->set_work_at_risk(shelf_.count_unstored() > 0);
  remember_tab(now);
}

void DraftKeeper::remember_tab(const Summary& now) {
  std::pair shown(now, stage_.opening());
  if (stage_.session().playing() && remembered_) shown.second.cursor = remembered_->second.cursor;
  // A change on its way may be the one that brings back what the tab remembers.
  if (shown == remembered_ || (!remembered_ && editor_.busy())) return;
  Draft whole = editor_.draft();
  whole.opening = shown.second;
  host_.browser->remember_tab(whole.to_json());
  remembered_ = std::move(shown);
}

void DraftKeeper::set_aside() {
  keep_now();
  current_.clear();
}

void DraftKeeper::set_aside_as_reverted() {
  set_aside();
  Draft reverted = draft();
  reverted.reverted = true;
  shelf_.add(std::move(reverted));
}

void DraftKeeper::discard() {
  withdraw(std::exchange(current_, {}));
  kept_ = summary();
}

void DraftKeeper::adopt(const DraftShelf::Entry& entry) {
  (entry.draft.holds_work() ? current_ : saved_copy_) = entry.name;
  own_.insert(entry.name);
}

void DraftKeeper::keep_saved_copy() {
  Draft saved = draft();
  saved.typed = saved.script = std::nullopt;
  if (saved.saved) supersede(saved_copy_, saved);
  kept_.reset();  // Whatever was not saved must stay the newer of the two.
  keep_now();
}

void DraftKeeper::start_afresh() {
  current_.clear();
  saved_copy_.clear();
  own_.clear();
  kept_.reset();
}

std::string DraftKeeper::warning() const {
  const bool builds =
      editor_.open().has_built() || editor_.typed.fault || editor_.typed_script.fault;
  return builds && !has_warned_ && !current_.empty() && !has_stored_draft()
             ? fmt::format("No draft can be kept: {}. Save your work before you leave.",
                           shelf_.refusal())
             : "";
}

}  // namespace sweeplab
