#include "lab/homework/hidden_systems.hpp"

#include "base/random.hpp"
#include "base/text.hpp"
#include "lab/homework/conjugate_gradients.hpp"
#include "lab/report/trace.hpp"
#include "lab/session/scene.hpp"
#include "physics/script/script.hpp"

namespace sweeplab {
namespace {

Lane hidden_lane(std::string_view members) {
  return load_lane({"a hidden system", fmt::format("{{{}}}", members)}, 0);
}

struct HiddenSystem {
  HiddenSystem(RowKind tested, std::string about, std::string_view members)
      : tries(tested), description(std::move(about)) {
    const Lane lane = hidden_lane(fmt::format(R"({}, "solver": {{"method": "pgs"}})", members));
    problem = problem_at(lane, lane.start);
  }

  RowKind tries;  ///< It is for the assignments that have rows of this kind.
  std::string description;
  Problem problem;
};

double in_tenths(Random& random, double low, double high) {
  return std::round(10 * random.uniform(low, high)) / 10;
}

HiddenSystem hidden_column(Random& random, int size) {
  std::vector<std::string> masses(size);
  for (std::string& mass : masses) mass = all_digits(in_tenths(random, 0.5, 5));
  return {RowKind::normal, fmt::format("a column of {} unequal boxes", size),
          fmt::format(R"("column": {{"masses": [{}]}})", joined(masses, ", "))};
}

/// Its diagonal dominates, so that Jacobi converges. Some forces overshoot, and some are negative
/// unless they are projected.
HiddenSystem hidden_matrix(Random& random, int size, RowKind kind) {
  std::vector<std::vector<std::string>> a(size, std::vector<std::string>(size));
  std::vector<std::string> rows;
  std::vector<std::string> b;
  std::vector<std::string> links;
  for (int i = 0; i < size; ++i) {
    a[i][i] = all_digits(in_tenths(random, size, 2 * size));
    for (int j = i + 1; j < size; ++j) a[i][j] = a[j][i] = all_digits(in_tenths(random, -0.4, 1));
    rows.push_back("[" + joined(a[i], ", ") + "]");
    b.push_back(all_digits(i % 3 == 1 ? in_tenths(random, -6, -1) : in_tenths(random, 2, 20)));
    if (kind == RowKind::equality) links.push_back(std::to_string(i));
  }
  return {kind,
          fmt::format("a matrix of {} {}", size,
                      links.empty() ? "contacts, some of which open" : "links, some of which push"),
          fmt::format(R"("matrix": {{"A": [{}], "b": [{}], "equality": [{}]}})", joined(rows, ", "),
                      joined(b, ", "), joined(links, ", "))};
}

/// By its number, a box slides to the right, slides to the left, or sticks, alone or under another.
HiddenSystem hidden_slide(Random& random, int number) {
  const double speed = std::array{2.0, -3.0, 0.02}[number % 3] * in_tenths(random, 0.5, 1.5);
  const double friction = in_tenths(random, 0.2, 0.9);
  const double mass = in_tenths(random, 0.5, 5);
  return {
      RowKind::friction,
      fmt::format("a box that {}", std::array{"slides right", "slides left", "sticks"}[number % 3]),
      fmt::format(R"("objects": [{{"type": "ground", "friction": {}}},
              {{"type": "box", "position": [0, 0.5], "velocity": [{}, 0], "mass": {}}}{}])",
                  friction, speed, mass,
                  number > 2 ? R"(, {"type": "box", "position": [0.2, 1.5]})" : "")};
}

HiddenSystem hidden_chain(Random& random, int size) {
  const double angle = in_tenths(random, -90, -30);
  const double end_mass = in_tenths(random, 1, 8);
  return {
      RowKind::equality, fmt::format("a chain of {} links", size),
      fmt::format(R"("objects": [{{"type": "chain", "links": {}, "angle": {}, "end_mass": {}}}])",
                  size, angle, end_mass)};
}

bool has_script_fault(const ModelSolve& solve) {
  try {
    solve.iterates(solve.sweeps());
    return false;
  } catch (const ScriptFault&) {
    return true;
  }
}

std::vector<HiddenSystem> make_hidden_systems() {
  Random random(2718);
  std::vector<HiddenSystem> all;
  constexpr int slides = 6;
  all.reserve(slides);
  for (int number = 0; number < slides; ++number) all.push_back(hidden_slide(random, number));
  all.emplace_back(RowKind::friction, "a tall box that tips over, so that one corner lets go",
                   R"("objects": [{"type": "ground", "friction": 0.8},
                      {"type": "box", "size": [0.5, 2], "position": [0, 1], "velocity": [3, 0], "friction": 0.8}])");
  // The first is small enough to follow by hand. In it, c0 rises and must then go back to zero.
  all.emplace_back(RowKind::normal, "the two contacts with A = [2 1; 1 2] and b = (1, 10)",
                   R"("matrix": {"A": [[2, 1], [1, 2]], "b": [1, 10]})");
  all.emplace_back(RowKind::normal, "a column whose top box is lifted by a shelf",
                   R"("column": {"masses": [2, 0.8, 1.5], "shelf": 0.004})");
  for (const int size : {3, 5, 7}) {
    all.push_back(hidden_matrix(random, size + 1, RowKind::normal));
    all.push_back(hidden_column(random, size));
    all.push_back(hidden_chain(random, size));
    all.push_back(hidden_matrix(random, size + 1, RowKind::equality));
  }
  return all;
}

}  // namespace

std::vector<ModelSolve> hidden_solves(const ModelSolve& own) {
  constexpr int sweeps = 6;
  std::vector<ModelSolve> solves;
  if (own.solver == nullptr) return solves;
  const auto is_wanted = [&](RowKind kind) {
    if (own.solver == &conjugate_gradients) return kind == RowKind::equality;
    return std::ranges::any_of(own.problem.rows, [&](const RowCondition& row) {
      return row.kind == kind || (row.kind == RowKind::bounded && kind == RowKind::friction);
    });
  };
  for (HiddenSystem& system : make_hidden_systems()) {
    const int rows = system.problem.size();
    if (is_wanted(system.tries) &&
        (system.problem.operators_as<PrimalOperators>() != nullptr || !own.solver->needs_bodies))
      solves.emplace_back(own, std::move(system.problem), std::move(system.description),
                          own.solver == &conjugate_gradients ? std::min(rows, sweeps) : sweeps);
  }
  // A lecturer's script may be made for its own scene, and no student is to blame for that.
  if (own.solver == &solvers::script) std::erase_if(solves, has_script_fault);
  return solves;
}

std::vector<HomeworkTask> hidden_tasks(HandIn hand_in) {
  constexpr std::array chains{
      R"("dt": 0.01, "gravity": 8, "solver": {"method": "pgs", "sweeps": 3, "beta": 0.3},
         "objects": [{"type": "chain", "links": 2, "link_length": 0.3, "angle": 40, "mass": 0.5, "end_mass": 2}],
         "homework": {"frames": 50})",
      R"("dt": 0.025, "gravity": [1, -12], "solver": {"method": "pgs", "sweeps": 7, "beta": 0.1},
         "objects": [{"type": "chain", "links": 6, "hook": [1, 2], "link_length": 0.7, "angle": -150, "mass": 3}],
         "homework": {"frames": 30})"};
  constexpr std::array springs{
      R"("dt": 0.08, "gravity": 8, "solver": {"tolerance": 1e-6},
         "objects": [{"type": "springs", "nodes": [[1, 1], [1.3, 0.6]], "springs": [[0, 1]], "pinned": [0],
                      "stiffness": 150, "mass": 0.7, "velocity": [[0, 0], [-1, -4]]}])",
      R"("dt": 0.05, "gravity": [1, -12], "solver": {"tolerance": 1e-6},
         "objects": [{"type": "springs", "nodes": [[0.7, -1], [0, 0], [2, 0], [0.9, -1.8]],
                      "springs": [[1, 0], [0, 2], [3, 0]], "pinned": [1, 2], "stiffness": 2000, "mass": 4,
                      "velocity": [[1, -5], [0, 0], [0, 0], [6, -10]]}])"};
  std::vector<HomeworkTask> tasks;
  for (const char* members : hand_in == HandIn::trajectory ? chains : springs) {
    Lane lane = hidden_lane(members);
    // A scene's chain starts at rest, where a step that forgets gravity would move nothing at all.
    if (hand_in == HandIn::trajectory) lane.start.bodies.back().velocity.linear = {0.5, 0.3};
    tasks.emplace_back(lane);
  }
  return tasks;
}

}  // namespace sweeplab
