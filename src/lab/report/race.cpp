#include "lab/report/race.hpp"

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "lab/report/csv.hpp"
#include "lab/report/trace.hpp"
#include "physics/fast/twins.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/conditions.hpp"
#include "scene/solver_fields.hpp"

namespace sweeplab {
namespace {

/// Whether a solver has had its share, which is a second or two at most. One with costly iterations
/// gets more work than the rest, so that it can make its usual K.
bool has_had_its_share(const RowSolver& solver, int iterations, double work,
                       const Problem& problem) {
  const double multiply_adds = work * problem.sweep_cost();
  return multiply_adds >= 2e9 ||
         (iterations >= solver.default_sweeps && (work >= 20'000 || multiply_adds >= 1e8));
}

/// One solver's runs over the problem. A solve repeats exactly, so it is run once to see where it
/// stops, once to time it with nothing watching, and once to measure its error.
class Racer {
 public:
  Racer(const RowSolver& solver, Settings settings, const Problem& problem, std::uint64_t step)
      : solver_(solver), settings_(std::move(settings)), problem_(problem), step_(step) {
    if (!solver.takes_warm_start) problem_.set_forces(std::vector<double>(problem.size()));
  }

  /// Adds a point for each iteration, with its work and its residual. Returns the last forces.
  Problem run(std::optional<int> most_iterations, RaceEntry& entry) {
    settings_.set(setting::sweeps, most_iterations.value_or(max_sweeps));
    entry.points = {{.residual = residual_norm(problem_)}};
    ConvergenceTest test(problem_);
    Problem solved = problem_;
    const std::optional<Outcome> outcome =
        follow(solved, [&](const Problem& now, const IterationReport& report) {
          const double work = entry.points.back().work + report.work;
          entry.points.push_back({.work = work, .residual = residual_norm(now)});
          const bool is_spent =
              !most_iterations && has_had_its_share(solver_, count(entry.points) - 1, work, now);
          // The other solvers know when to stop.
          return !is_spent && (solver_.style != SolveStyle::sweeping ||
                               (!test.is_passed_by(now) && !test.has_diverged()));
        });
    settings_.set(setting::sweeps, count(entry.points) - 1);
    solved.set_forces(solved.c);
    if (is_certified(solved)) return solved;
    entry.shortfall = outcome && !outcome->failure.empty() ? std::string(outcome->failure)
                      : beyond_reason(max_abs(solved.c))   ? "its forces grew without limit"
                      : outcome && outcome->converged
                          ? "it solves a slightly different problem"
                          : fmt::format("it had not converged after {}",
                                        counted(count(entry.points) - 1, solver_.iteration));
    return solved;
  }

  /// The whole solve's time is shared among its iterations in proportion to their work.
  void time(RaceEntry& entry) const {
    constexpr double long_enough = 0.01;
    double best = infinity;
    double total = 0;
    for (int repeat = 0; repeat < 5 && total < long_enough; ++repeat) {
      Problem problem = problem_;
      SparseSystem workspace;
      const Stopwatch watch;
      solve_quickly(solver_, {problem, settings_, workspace, nullptr, step_});
      const double seconds = watch.seconds();
      std::tie(best, total) = std::pair(std::min(best, seconds), total + seconds);
    }
    for (RaceEntry::Point& point : entry.points)
      point.seconds = point.work > 0 ? best * point.work / entry.points.back().work : 0;
  }

  // The nearest answer can take far longer to find than an iteration. Once that has added up, it is
  // found only each time that the solve has gone on by a tenth.
  void measure(ErrorMeter meter, double whole, RaceEntry& entry) const {
    auto& reached = entry.reached[static_cast<int>(RaceMeasure::error)];
    int k = 0;
    int last_measured = 0;
    const auto look = [&](const Problem& now, const IterationReport& /*report*/) {
      std::optional<double>& error = entry.points[k].error;
      if (meter.cost() < 2e8 || 10 * k >= 11 * last_measured || k + 1 == count(entry.points))
        std::tie(error, last_measured) = std::pair(meter.error_of(now.c), k);
      for (int goal = 0; goal < count(race_goals); ++goal)
        if (const double bound = race_goals[goal] * whole;
            !reached[goal] &&
            (error ? *error <= bound : meter.cost() < 1e9 && meter.is_within(now.c, bound)))
          reached[goal] = k;
      return ++k < count(entry.points);
    };
    if (Problem problem = problem_; look(problem, {})) follow(problem, look);
  }

 private:
  using Look = std::function<bool(const Problem&, const IterationReport&)>;

  /// Nothing if `look` has stopped it.
  std::optional<Outcome> follow(Problem& problem, const Look& look) const {
    struct Enough {};
    struct Follower final : RowRecorder {
      explicit Follower(const Look& callback) : look_at(callback) {}
      void iteration_done(const Problem& now, const IterationReport& report) override {
        if (!look_at(now, report)) throw Enough{};
      }
      const Look& look_at;
    } follower(look);
    SparseSystem workspace;
    try {
      return solver_.solve({problem, settings_, workspace, &follower, step_});
    } catch (const Enough&) {
      return std::nullopt;
    }
  }

  const RowSolver& solver_;
  Settings settings_;
  Problem problem_;
  std::uint64_t step_;
};

/// As the scene has them.
Settings settings_of(const RowSolver& solver, const Lane& lane) {
  Settings settings;
  read_settings(lane.scene().section("solver"), solver.settings, settings);
  settings.script = lane.settings.solver.script;
  return settings;
}

std::string label_of(const RowSolver& solver, const Settings& settings) {
  std::string label(solver.name);
  for (const AnySetting* one : solver.settings)
    if (one != &setting::geometric_stiffness && settings.number(*one) != one->fallback)
      label += fmt::format(", {} {}", one->key,
                           replaced(setting_as_json(*one, settings.number(*one)), "\"", ""));
  return label;
}

Problem problem_to_race_on(const Lane& lane, const State& state) {
  CoupledProblem system = system_at(lane, state);
  if (system.problem.size() == 0)
    throw InputError(lane.is_in_joint_coordinates()
                         ? "the trees hold every joint, so there are no rows to race on; choose a "
                           "frame with a contact, or set solver.coordinates to bodies"
                         : "nothing touches in this frame, so there are no rows to race on; choose "
                           "a later frame");
  if (system.couplings.has_any())
    throw InputError(
        fmt::format("{} couples the soft rows of each pin, which row solvers do not take; set "
                    "solver.method to pgs",
                    lane.method->name));
  return std::move(system.problem);
}

}  // namespace

std::vector<const Method*> methods_that_race(const Lane& lane) {
  std::vector<const Method*> methods;
  for (const auto& method : all_methods())
    if (row_solver_of(*method) != nullptr && (!runs_script(*method) || method.get() == lane.method))
      methods.push_back(method.get());
  std::ranges::stable_partition(
      methods, [](const Method* method) { return is_one_of(method->name, usual_racers); });
  return methods;
}

std::vector<const Method*> parse_racers(std::string_view list, const Lane& lane) {
  const std::vector<const Method*> able = methods_that_race(lane);
  std::vector<std::string> names;
  names.reserve(able.size());
  for (const Method* method : able) names.push_back(method->name);
  std::vector<const Method*> chosen;
  for (const std::string_view typed : split(list, ',')) {
    const std::string name = folded(typed);
    const auto found = std::ranges::find_if(all_methods(), [&](const auto& method) {
      return !name.empty() && (method->name == name || method->alias == name);
    });
    if (found == all_methods().end())
      throw InputError(fmt::format("--methods: there is no method called {}; {}", in_quotes(typed),
                                   suggestion(name, names)));
    if (std::ranges::count(able, found->get()) == 0)
      throw InputError(fmt::format(
          "--methods: {} {}; choose from {}", name,
          runs_script(**found) ? "can race only from a lane that has a script"
                               : "sets up a problem of its own, and so cannot be given these rows",
          joined(names, ", ")));
    if (std::ranges::count(chosen, found->get()) == 0) chosen.push_back(found->get());
  }
  return chosen;
}

Race run_race(const Lane& lane, const State& state, const RacePlan& plan,
              const Progress& progress) {
  const Problem problem = problem_to_race_on(lane, state);
  ErrorMeter meter(problem, exact_answer(problem));
  Problem unloaded = problem;
  unloaded.set_forces(std::vector<double>(problem.size()));
  if (residual_norm(unloaded) == 0)
    throw InputError(
        "no row needs any force in this frame, so there is nothing to race for; choose a later "
        "frame");
  Race race{problem.size(), lane.world().content != Content::matrix, meter.kind(),
            meter.error_of(unloaded.c), residual_norm(unloaded)};

  for (const Method* method : plan.methods) {
    if (progress) progress(count(race.entries), count(plan.methods));
    const RowSolver& solver = *row_solver_of(*method);
    const Settings settings = settings_of(solver, lane);
    RaceEntry& entry = race.entries.emplace_back(RaceEntry{method, label_of(solver, settings)});
    if (!lane.world().moves()) entry.shortfall = method->why_not(lane.world());
    if (!entry.shortfall.empty()) continue;

    Racer racer(solver, settings, problem, state.steps);
    // A script need not have been written to go past its K.
    const std::optional<int> most =
        runs_script(*method) ? lane.settings.solver[setting::sweeps] : plan.most_iterations;
    ErrorMeter own_meter = meter;
    own_meter.admit(racer.run(most, entry));
    racer.time(entry);
    if (race.error_of_no_forces)
      racer.measure(std::move(own_meter), *race.error_of_no_forces, entry);
    if (const std::optional<double> left = entry.points.back().error;
        left && entry.shortfall.empty() && !entry.first_at(RaceMeasure::error, 1))
      entry.shortfall = fmt::format("its residual is so small that it stopped, with an error of {}",
                                    rounded(*left, 2));
    for (int goal = 0; goal < count(race_goals); ++goal)
      if (const auto first = std::ranges::find_if(
              entry.points,
              [&](const RaceEntry::Point& point) {
                return point.residual <= race_goals[goal] * race.residual_of_no_forces;
              });
          first != entry.points.end())
        entry.reached[static_cast<int>(RaceMeasure::residual)][goal] = first - entry.points.begin();
  }
  return race;
}

std::string race_csv(const Race& race) {
  std::string text = "method,iteration,work,error,residual\n";
  for (const RaceEntry& entry : race.entries)
    for (int k = 0; k < count(entry.points); ++k) {
      const RaceEntry::Point& point = entry.points[k];
      text += fmt::format("{},{},{},{},{}\n", entry.method->name, k, all_digits(point.work),
                          csv_number(point.error), all_digits(point.residual));
    }
  return text;
}

}  // namespace sweeplab
