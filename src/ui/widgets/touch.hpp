#pragma once

#include <map>
#include <vector>

#include "platform/input.hpp"

namespace sweeplab::ui {

/// Turns fingers into what a mouse would do. A tap is a click. In the picture, one finger drags and
/// two zoom and pan. Elsewhere a sideways stroke drags, as a slider needs, and an upright one
/// scrolls.
class TouchGestures {
 public:
  struct Layout {
    Bounds picture;
    double slack = 10;         ///< How far a finger may wander in a tap.
    double scroll_notch = 95;  ///< How far one notch of the wheel scrolls.
  };
  /// One notch of the wheel zooms the picture by this.
  static constexpr double zoom_notch = 1.15;

  std::vector<Event> translate(const event::Touched& touch, const Layout& layout);

 private:
  enum class Gesture { none, undecided, dragging, scrolling, pinching, over };
  std::vector<Event> begin(const event::Touched& touch, const Layout& layout);
  std::vector<Event> move(const event::Touched& touch, const Layout& layout);
  std::vector<Event> end(const event::Touched& touch);
  /// Of the first two fingers.
  Vec2 middle() const;
  double spread() const;

  std::map<int, Vec2> fingers_;
  Gesture gesture_ = Gesture::none;
  Vec2 start_;
};

}  // namespace sweeplab::ui
