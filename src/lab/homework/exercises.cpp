#include "lab/homework/exercises.hpp"

#include <numeric>

#include "base/random.hpp"
#include "base/text.hpp"
#include "lab/homework/verify.hpp"
#include "lab/report/trace.hpp"
#include "lab/session/scene.hpp"

namespace sweeplab {
namespace {

/// The part of a scene that gives its rows, and what to call it.
struct UnseenSystem {
  std::string description;
  std::string json;
};

double in_tenths(Random& random, double low, double high) {
  return std::round(10 * random.uniform(low, high)) / 10;
}

UnseenSystem unseen_column(Random& random, int size) {
  std::vector<std::string> masses(size);
  for (std::string& mass : masses) mass = all_digits(in_tenths(random, 0.5, 5));
  return {fmt::format("a column of {} unequal boxes", size),
          fmt::format(R"("column": {{"masses": [{}]}})", joined(masses, ", "))};
}

/// Its diagonal dominates, so that Jacobi converges. Some forces overshoot, and some would pull.
UnseenSystem unseen_matrix(Random& random, int size) {
  std::vector<std::vector<std::string>> a(size, std::vector<std::string>(size));
  std::vector<std::string> rows;
  std::vector<std::string> b;
  for (int i = 0; i < size; ++i) {
    a[i][i] = all_digits(in_tenths(random, size, 2 * size));
    for (int j = i + 1; j < size; ++j) a[i][j] = a[j][i] = all_digits(in_tenths(random, -0.4, 1));
    rows.push_back("[" + joined(a[i], ", ") + "]");
    b.push_back(all_digits(i % 3 == 1 ? in_tenths(random, -6, -1) : in_tenths(random, 2, 20)));
  }
  return {
      fmt::format("a matrix of {} contacts, some of which would pull", size),
      fmt::format(R"("matrix": {{"A": [{}], "b": [{}]}})", joined(rows, ", "), joined(b, ", "))};
}

/// By its size, a box slides to the right, slides to the left, or sticks, under another or alone.
UnseenSystem unseen_slide(Random& random, int size) {
  const double speed = std::array{2.0, -3.0, 0.02}[size % 3] * in_tenths(random, 0.5, 1.5);
  const double friction = in_tenths(random, 0.2, 0.9);
  const double mass = in_tenths(random, 0.5, 5);
  return {
      fmt::format("a box that {}", std::array{"slides right", "slides left", "sticks"}[size % 3]),
      fmt::format(R"("objects": [{{"type": "ground", "friction": {}}},
              {{"type": "box", "position": [0, 0.5], "velocity": [{}, 0], "mass": {}}}{}])",
                  friction, speed, mass,
                  size > 5 ? R"(, {"type": "box", "position": [0.2, 1.5]})" : "")};
}

UnseenSystem unseen_chain(Random& random, int size) {
  const double angle = in_tenths(random, -90, -30);
  const double end_mass = in_tenths(random, 1, 8);
  return {
      fmt::format("a chain of {} links", size),
      fmt::format(R"("objects": [{{"type": "chain", "links": {}, "angle": {}, "end_mass": {}}}])",
                  size, angle, end_mass)};
}

// Conjugate gradients for A c = b, with r = −w:
//
//     c ← c + α p,    α = rᵀr / pᵀA p,        p ← r + β p,    β = rᵀr / (rᵀr before)
//
// Without β, each step just follows r, which is steepest descent.
Iterates conjugate_gradients(Problem problem, int iterations, bool has_beta) {
  const int n = problem.size();
  Iterates iterates{problem.c};
  std::vector<double> p(n);
  double last_norm = infinity;
  for (int k = 0; k < iterations; ++k) {
    std::vector<double> r(n);
    for (int i = 0; i < n; ++i) r[i] = -problem.residual(i);
    const double norm = std::inner_product(r.begin(), r.end(), r.begin(), 0.0);
    for (int i = 0; i < n; ++i) p[i] = r[i] + (has_beta ? norm / last_norm * p[i] : 0);
    double curvature = 0;
    for (int i = 0; i < n; ++i)
      for (int j = 0; j < n; ++j) curvature += p[i] * problem.entry(i, j) * p[j];
    for (int i = 0; i < n; ++i) problem.set_force(i, problem.c[i] + norm / curvature * p[i]);
    iterates.push_back(problem.c);
    last_norm = norm;
  }
  return iterates;
}

Verdict judge_as_conjugate_gradients(const Lane& lane, const State& state, const Script& script) {
  const Problem problem = problem_at(lane, state);
  const int n = problem.size();
  const StudentTrace trace =
      trace_of_script(script, problem, Settings().set(setting::sweeps, n), 0);
  const Iterates ours = conjugate_gradients(problem, n, true);
  for (const StudentTrace::Line& line : trace.lines) {
    const std::optional<int> row = first_wrong_row(line, ours);
    if (!row) continue;
    Verdict verdict{
        Verdict::Kind::wrong,
        fmt::format("First difference at sweep {0}, row {1}: you have c{1} = {2}, and conjugate "
                    "gradients gives {3}.",
                    line.sweep, *row, rounded(line.c[*row], 6), rounded(ours[line.sweep][*row], 6)),
        {},
        line.sweep};
    if (!matches(trace, conjugate_gradients(problem, n, false))) return verdict;
    verdict.slips = {"steepest descent"};
    verdict.explanation +=
        "\nEvery sweep matches a solve with this slip:\n  steepest descent: each step goes along r "
        "alone; add β times the last direction, which must be kept in a global.";
    return verdict;
  }
  return {Verdict::Kind::correct};
}

struct Exercise {
  std::string_view name;
  std::string_view solver;
  std::array<UnseenSystem (*)(Random&, int), 2> kinds;
  Verdict (*judge)(const Lane&, const State&, const Script&) = verify_script;
};

constexpr auto exercises = std::to_array<Exercise>({
    {"jacobi", R"("method": "jacobi")", {unseen_column, unseen_matrix}},
    {"pgs", R"("method": "pgs")", {unseen_column, unseen_matrix}},
    {"sor", R"("method": "pgs", "omega": 1.5)", {unseen_column, unseen_matrix}},
    {"friction", R"("method": "pgs")", {unseen_slide, unseen_slide}},
    {"conjugate-gradients",
     R"("method": "pgs")",
     {unseen_chain, unseen_chain},
     judge_as_conjugate_gradients},
});

}  // namespace

ExerciseResult check_exercise(std::string_view name, const Script& script) {
  const auto exercise = std::ranges::find(exercises, name, &Exercise::name);
  if (exercise == exercises.end())
    throw std::logic_error(fmt::format("no exercise is called {}", name));
  ExerciseResult result{0, 6, {Verdict::Kind::correct}};
  Random random(2718);
  for (int i = 0; i < result.systems; ++i) {
    const UnseenSystem system = exercise->kinds[i % 2](random, 3 + i);
    const Lane lane = load_lane({"exercise", fmt::format(R"({{{}, "solver": {{{}, "sweeps": 6}}}})",
                                                         system.json, exercise->solver)},
                                0);
    Verdict verdict;
    try {
      verdict = exercise->judge(lane, lane.start, script);
    } catch (const ScriptFault& fault) {
      verdict = {Verdict::Kind::script_error, fault.what(), {}, std::max(1, fault.sweep)};
    }
    result.passed += verdict.passes() ? 1 : 0;
    if (verdict.passes() || !result.verdict.passes()) continue;
    result.verdict = {verdict.kind,
                      fmt::format("On {}:\n{}", system.description, verdict.explanation),
                      verdict.slips, verdict.first_wrong_sweep};
    if (verdict.kind == Verdict::Kind::script_error) break;
  }
  if (result.verdict.passes())
    result.verdict.explanation = fmt::format(
        "Correct: every sweep is right on {} systems that you have not seen.", result.systems);
  return result;
}

}  // namespace sweeplab
