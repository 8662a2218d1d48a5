#pragma once

#include "app/course/quiz.hpp"
#include "app/desk.hpp"
#include "app/running/stage.hpp"

namespace sweeplab {

/// Stepping by hand, and "your turn", in which the student works out each force first.
class Stepping {
 public:
  Stepping(Desk& desk, Stage& stage) : desk_(desk), stage_(stage) {}

  void step(Stride stride, bool forwards);
  /// Takes back a step of the kind last taken.
  void step_back() { step(last_stride_, false); }
  void reset();
  /// Opens the collision detection or the recursions at this prelude, or else closes them.
  void toggle_prelude(Prelude first);

  bool your_turn() const { return your_turn_; }
  /// Whether the lane with the focus has rows, few enough to do by hand.
  bool can_take_turns() const;
  void toggle_your_turn();
  void end_your_turn() { your_turn_ = false; }
  /// Judges what is typed for the update at this place, and moves on if it is right.
  void check_turn(const Record& record, Place place);

  Quiz turn;

 private:
  Desk& desk_;
  Stage& stage_;
  Stride last_stride_ = Stride::row;
  bool your_turn_ = false;
};

}  // namespace sweeplab
