#pragma once

#include "lab/homework/task.hpp"

// A chain's time step and Newton's method on springs, as a student would write them. No verdict
// rests on these: they are only run with a slip in them, to find out which one a student made.
namespace sweeplab {

/// Point masses, tied in pairs by links or by springs.
struct Points {
  struct Pair {
    int a = 0;
    int b = 0;
    double length = 0;
    double stiffness = 0;
  };
  std::vector<Vec2> x;
  std::vector<Vec2> v;
  std::vector<double> mass;  ///< Zero if the point is fixed.
  std::vector<Pair> pairs;
  Vec2 g;
  double h = 0;
  double beta = 0;
  int sweeps = 0;
};

/// Nothing unless the task's world is a small one of only points, and links or only springs.
std::optional<Points> points_of(const HomeworkTask& task);

/// It starts out right, and a slip then changes it.
struct PointsAttempt {
  Points points;
  // In a chain's step.
  bool reads_stale_values = false;
  bool sweeps_backwards = false;
  bool keeps_forces = false;
  bool only_pulls = false;
  bool divides_by_diagonal = true;
  bool has_plain_error = false;
  bool moves_by_old_velocity = false;
  // In Newton's method.
  double stiffness_along = 1;  ///< The share of each part of a spring's Hessian that it has.
  double stiffness_across = 1;
  double step_length = 1;
  bool keeps_first_hessian = false;
  bool starts_at_free_position = false;

  /// The start, and then the points after each of so many frames or iterations.
  std::vector<Points> run(HandIn hand_in, int rounds) const;
};

struct MotionSlip {
  std::string_view name;
  std::string_view explanation;
  /// False if the slip cannot be made in this scene.
  bool (*commit)(PointsAttempt&);
};
std::vector<MotionSlip> motion_slips(HandIn hand_in);

}  // namespace sweeplab
