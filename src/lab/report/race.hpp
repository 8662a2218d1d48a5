#pragma once

#include "base/progress.hpp"
#include "lab/session/lane.hpp"

namespace sweeplab {

// A race gives one problem to several row solvers. Lanes cannot compare them so, since after one
// step each lane has a problem of its own.

/// The shares of the error with no forces that a race's table reports.
inline constexpr std::array race_goals{1e-2, 1e-6};

enum class RaceMeasure { error, residual };

struct RacePlan {
  std::vector<const Method*> methods;
  std::optional<int> most_iterations = {};
};

struct RaceEntry {
  struct Point {
    double work = 0;  ///< This and the time are totals so far.
    double seconds = 0;
    std::optional<double> error = {};
    double residual = 0;
  };

  const Method* method = nullptr;
  std::string label;               ///< With any setting that is not the usual one.
  std::vector<Point> points = {};  ///< The start, and each iteration. None if it could not run.
  std::string shortfall = {};      ///< Why it did not run, or did not converge.
  /// For each measure and each goal, the first iteration that reaches it.
  std::array<std::array<std::optional<int>, race_goals.size()>, 2> reached = {};

  std::optional<int> first_at(RaceMeasure measure, int goal) const {
    return reached[static_cast<int>(measure)][goal];
  }
};

struct Race {
  int rows = 0;
  bool has_units = false;
  ErrorKind error_kind = ErrorKind::none;
  std::optional<double> error_of_no_forces = {};
  double residual_of_no_forces = 0;
  std::vector<RaceEntry> entries = {};

  /// The one that is wanted, unless that is the error, and c* is unknown.
  RaceMeasure measurable(RaceMeasure wanted) const {
    return error_of_no_forces ? wanted : RaceMeasure::residual;
  }
};

/// Those that the window enters at first.
inline constexpr std::string_view usual_racers =
    "pgs direct newton lemke staggered apgd nncg admm script";

/// Every method that is just a row solver, with the usual ones first. A script is one only in its
/// own lane.
std::vector<const Method*> methods_that_race(const Lane& lane);
/// From "pgs,admm". Throws InputError.
std::vector<const Method*> parse_racers(std::string_view list, const Lane& lane);

/// On the rows of the lane's step from this state. Each solver goes on until it converges, or has
/// had both its usual K and a fixed amount of work. Throws InputError if there are no such rows.
Race run_race(const Lane& lane, const State& state, const RacePlan& plan,
              const Progress& progress = {});

std::string race_csv(const Race& race);

}  // namespace sweeplab
