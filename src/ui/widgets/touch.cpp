#include "ui/widgets/touch.hpp"

#include <utility>

namespace sweeplab::ui {

using event::Clicked;
using event::Moved;
using event::Scrolled;
using event::Touched;

std::vector<Event> TouchGestures::translate(const Touched& touch, const Layout& layout) {
  if (touch.phase == Touched::Phase::began) return begin(touch, layout);
  if (!fingers_.contains(touch.finger)) return {};
  return touch.phase == Touched::Phase::moved ? move(touch, layout) : end(touch);
}

// Nothing is pressed yet, or a scroll that starts on a slider would move it.
std::vector<Event> TouchGestures::begin(const Touched& touch, const Layout& layout) {
  if (fingers_.size() == 2) return {};
  fingers_[touch.finger] = touch.at;
  if (fingers_.size() == 1) {
    gesture_ = Gesture::undecided;
    start_ = touch.at;
    return {Moved{touch.at}};
  }
  if (!layout.picture.contains(start_)) {
    fingers_.erase(touch.finger);
    return {};
  }
  std::vector<Event> events;
  if (gesture_ == Gesture::dragging) events.emplace_back(Clicked{Clicked::left, false});
  gesture_ = Gesture::pinching;
  // The middle button pans, whatever is under it.
  events.insert(events.end(), {Moved{middle()}, Clicked{Clicked::middle, true}});
  return events;
}

std::vector<Event> TouchGestures::move(const Touched& touch, const Layout& layout) {
  const double old_spread = spread();
  const Vec2 step = touch.at - std::exchange(fingers_[touch.finger], touch.at);
  const Vec2 stroke = touch.at - start_;
  if (gesture_ == Gesture::pinching)
    return {Moved{middle()}, Scrolled{{0, std::log(spread() / old_spread) / std::log(zoom_notch)}}};
  if (gesture_ == Gesture::dragging) return {Moved{touch.at}};
  if (gesture_ == Gesture::scrolling) return {Scrolled{{0, step.y / layout.scroll_notch}}};
  if (gesture_ != Gesture::undecided || length(stroke) < layout.slack) return {};

  if (layout.picture.contains(start_) || std::abs(stroke.x) > std::abs(stroke.y)) {
    gesture_ = Gesture::dragging;
    return {Clicked{Clicked::left, true}, Moved{touch.at}};
  }
  gesture_ = Gesture::scrolling;
  return {Scrolled{{0, stroke.y / layout.scroll_notch}}};
}

std::vector<Event> TouchGestures::end(const Touched& touch) {
  fingers_.erase(touch.finger);
  switch (std::exchange(gesture_, fingers_.empty() ? Gesture::none : Gesture::over)) {
    case Gesture::undecided:
      return {Clicked{Clicked::left, true}, Clicked{Clicked::left, false}, Moved{}};
    case Gesture::dragging:
      return {Clicked{Clicked::left, false}, Moved{}};
    case Gesture::pinching:
      return {Clicked{Clicked::middle, false}, Moved{}};
    default:
      return {Moved{}};
  }
}

Vec2 TouchGestures::middle() const {
  return (fingers_.begin()->second + fingers_.rbegin()->second) / 2;
}

double TouchGestures::spread() const {
  return std::max(1.0, length(fingers_.begin()->second - fingers_.rbegin()->second));
}

}  // namespace sweeplab::ui
