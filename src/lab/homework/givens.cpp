#include "lab/homework/givens.hpp"

#include <fmt/format.h>

#include "lab/homework/motion.hpp"
#include "lab/homework/points.hpp"

namespace sweeplab {
namespace {

Given scalar_given(std::string_view name, std::string_view meaning, double value,
                   Given::Type type = Given::Type::real) {
  return {name, meaning, Given::Shape::scalar, {{value}}, type};
}

template <class Items, class Number>
Given vector_given(std::string_view name, std::string_view meaning, const Items& items,
                   Number number_of, Given::Type type = Given::Type::real) {
  Given given{name, meaning, Given::Shape::vector, {{}}, type};
  for (const auto& item : items) given.rows[0].push_back(std::invoke(number_of, item));
  return given;
}

Given points_given(std::string_view name, std::string_view meaning, std::span<const Vec2> points) {
  Given given{name, meaning, Given::Shape::matrix, {}};
  for (const Vec2 point : points) given.rows.push_back({point.x, point.y});
  return given;
}

}  // namespace

void require_flat_limits(const Problem& problem) {
  if (problem.has_cones())
    throw InputError(
        "a program is given each row's limits, and this cone limits two rows together; hand in the "
        "printed forces, or set solver.friction_cone to box");
}

Call call_for(const ModelSolve& solve) {
  require_flat_limits(solve.problem);
  const Problem& problem = solve.problem;
  if (problem.size() > most_given_rows)
    throw InputError(fmt::format(
        "the system has {} rows, and a program is given at most {}; use a smaller scene",
        problem.size(), most_given_rows));
  Given a{"A",
          "Find forces c within their limits, for which w = A c - b is 0 in each row whose force "
          "is not at a limit.",
          Given::Shape::matrix,
          {}};
  for (const SparseRow& entries : problem.matrix()) {
    std::vector<double>& row = a.rows.emplace_back(problem.size());
    for (const auto& [column, value] : entries) row[column] = value;
  }
  const std::vector<RowCondition>& rows = problem.rows;
  return {
      "sweep",
      {a, vector_given("b", "", rows, &RowCondition::b),
       vector_given("start", "The forces before the first sweep.", problem.c, std::identity()),
       vector_given(
           "lower",
           "Each row's limits. Friction widens them by mu times the force in row `normal`.", rows,
           [](const RowCondition& row) { return row.bounds.lower; }),
       vector_given("upper", "", rows, [](const RowCondition& row) { return row.bounds.upper; }),
       vector_given("mu", "", rows, &RowCondition::mu),
       vector_given("normal", "", rows, &RowCondition::normal, Given::Type::index)},
      solve.sweeps()};
}

Call call_for(const HomeworkTask& task) {
  const std::optional<Points> points = points_of(task);
  if (!points || !is_plain_motion(task))
    throw InputError(
        "this scene has no function for a student to write. That takes sweeps; or the trajectory "
        "of a plain chain under pgs; or iterates on stretched springs that need no line search");
  const bool is_chain = task.hand_in == HandIn::trajectory;
  Given pairs{"pairs",
              "The two points of each link or spring.",
              Given::Shape::matrix,
              {},
              Given::Type::index};
  for (const Points::Pair& pair : points->pairs) pairs.rows.push_back({1.0 * pair.a, 1.0 * pair.b});
  std::vector<int> free;
  for (int i = 0; i < count(points->mass); ++i)
    if (points->mass[i] > 0) free.push_back(i);
  Call call{is_chain ? "step" : "newton_step",
            {points_given("x", "Where each point starts, in m.", points->x),
             points_given("v", "Its velocity at the start, in m/s.", points->v),
             vector_given("mass", "In kg. That of a fixed point is infinite.", points->mass,
                          [](double mass) { return mass > 0 ? mass : infinity; }),
             vector_given("free", "The points that are not fixed.", free, std::identity(),
                          Given::Type::index),
             pairs,
             vector_given("length", "The length that each should have, in m.", points->pairs,
                          &Points::Pair::length),
             vector_given("g", "Gravity, in m/s^2.", std::array{points->g.x, points->g.y},
                          std::identity()),
             scalar_given("h", "The time step, in s.", points->h)},
            rounds_of(task)};
  if (is_chain)
    call.givens.insert(
        call.givens.end(),
        {scalar_given("beta", "Baumgarte's share of the error to remove in a step.", points->beta),
         scalar_given("sweeps", "How many sweeps each step has.", points->sweeps,
                      Given::Type::whole)});
  else
    call.givens.push_back(vector_given("stiffness", "Of each spring, in N/m.", points->pairs,
                                       &Points::Pair::stiffness));
  return call;
}

}  // namespace sweeplab
