#pragma once

#include <span>

#include "physics/problem/problem.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

// What the driver does for the motors and limits of joints, round the step of any method. All of it
// is ours. A motor's row and a limit's row each know nothing of the other, or of the last step.

bool has_motor_or_limits(const World& world);
bool has_limits(const World& world);

/// How far b's farthest point moves, for one radian or one metre of the joint's travel.
double reach_of_travel(const World& world, const Joint& joint);

struct TravelPace {
  double h = 0;
  /// How far a limit closes in during this step, in metres, on a joint that began outside it.
  double push = 0;
  double beta = 1;  ///< The share of its error that a limit's row removes in a step.
};

/// Before a step. Sets each motor's speed for it, so that no motor asks to pass its joint's limit,
/// and a brake takes back what it has slipped.
void aim_motors(State& state, const TravelPace& pace);

/// After a step. Keeps the angle of each hinge in space, so that its whole turns can be counted.
void count_turns(State& state);

/// After a step. Closes the limits in, and notes which motors have reached them.
void follow_limits(State& state, const TravelPace& pace);

/// After a step whose solve began from zero and did not finish. Adds up what each brake has
/// slipped.
void add_up_slip(const State& start, State& state, const Problem& solved);

/// The forces that have just moved the bodies.
struct LastSolve {
  const Problem& problem;
  double span = 0;  ///< For how long they acted.
  /// The most that each row pushed with. A warm start can leave a speed, and yet end with no force.
  std::span<const double> strongest;
  /// Whether Baumgarte's rule asked for some speed in the rows that hold, to close the joints.
  bool closes_joints = false;
};

/// A limit has no restitution, so this stops each joint that its limit was pushing. `impulses` has
/// one for each row, and is added to.
void stop_at_limits(State& state, const LastSolve& solve, std::span<double> impulses);

}  // namespace sweeplab
