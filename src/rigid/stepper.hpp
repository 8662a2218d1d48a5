#pragma once

#include "rigid/rows.hpp"
#include "solvers/solver.hpp"

namespace sweeplab {

/// The time step of the methods that work on constraint rows. It keeps nothing from one step to
/// the next but memory and the last step's rows, for display.
class RigidStepper {
 public:
  /// Finds the contacts and builds the rows of the step from `state`, without solving them.
  void prepare(const State& state, const StepSettings& settings);

  Outcome step(State& state, const StepSettings& settings, const RowSolver& solver,
               Recorder* recorder);
  Outcome step_tgs(State& state, const StepSettings& settings, Recorder* recorder);

  const Problem& problem() const { return problem_; }
  const std::vector<Contact>& contacts() const { return contacts_; }

 private:
  void retarget_rows(const State& state, const Settings& settings, double h,
                     std::span<const double> gaps, std::span<const double> slips);
  void move_bodies(State& state, double h) const;
  void note_approach_speeds(const State& state);
  void note_pushes(double h);
  void bounce(State& state, const StepSettings& settings, const RowSolver& solver);

  CollisionDetector detector_;
  SparseSystem workspace_;
  Problem problem_;
  std::vector<Contact> contacts_;
  std::vector<double> margins_;
  std::vector<Twist> rates_;

  /// A contact that would bounce if it came to push in this step.
  struct Impact {
    int row = 0;
    double rebound = 0;  // −e u
    bool pushed = false;
  };
  std::vector<Impact> impacts_;
};

}  // namespace sweeplab
