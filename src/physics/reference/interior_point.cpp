#include "physics/reference/interior_point.hpp"

#include "base/cancel.hpp"
#include "physics/solvers/conditions.hpp"

namespace sweeplab {
namespace {

/// One limit on a force: room = sign · (c_row − bound) + μ c_normal ≥ 0, with its multiplier s.
struct Limit {
  int row;
  double sign;
  double s;

  /// How the room changes when the forces do.
  double gain(const Problem& problem, std::span<const double> change) const {
    return sign * change[row] + problem.rows[row].mu * change[problem.rows[row].normal];
  }
  double room(const Problem& problem) const {
    const Limits& bounds = problem.rows[row].bounds;
    return gain(problem, problem.c) - sign * (sign > 0 ? bounds.lower : bounds.upper);
  }
};

std::vector<Limit> start_inside(Problem& problem, double size) {
  std::vector<Limit> limits;
  std::vector<double> c(problem.size());
  for (int i = 0; i < problem.size(); ++i) {
    const RowKind kind = problem.rows[i].kind;
    if (kind == RowKind::normal) c[i] = size;
    if (kind == RowKind::bounded)
      c[i] = (problem.rows[i].bounds.lower + problem.rows[i].bounds.upper) / 2;
    const double s = std::max(size, std::abs(problem.rows[i].b) * force_per_residual(problem, i));
    if (kind != RowKind::equality) limits.push_back({i, 1, s});
    if (kind == RowKind::friction || kind == RowKind::bounded) limits.push_back({i, -1, s});
  }
  problem.set_forces(std::move(c));
  return limits;
}

/// Takes each limit as reached if its room is less than its multiplier, solves for that, and
/// checks.
bool finish(Problem& problem, LinearisedRows& linear, const std::vector<Limit>& limits) {
  std::vector<Support> supports(problem.size(), Support::free);
  for (const Limit& limit : limits) {
    const RowCondition& row = problem.rows[limit.row];
    if (supports[row.normal] == Support::off)
      supports[limit.row] = Support::off;
    else if (limit.room(problem) < limit.s)
      supports[limit.row] = row.kind == RowKind::normal ? Support::off
                            : limit.sign > 0            ? Support::at_lower
                                                        : Support::at_upper;
  }
  std::vector<double> inside = problem.c;
  if (solve_on_support(problem, linear, supports)) {
    problem.set_forces(projected_forces(problem));
    if (relative_residual(problem) <= 1e-11) return true;
  }
  problem.set_forces(std::move(inside));
  return false;
}

/// One Newton step on y_i = Σ sign · s and room · s = τ, as far as keeps every room and s positive.
double step_towards(double tau, Problem& problem, LinearisedRows& linear,
                    std::vector<Limit>& limits) {
  std::vector<RowEquation> equations =
      support_equations(problem, std::vector(problem.size(), Support::free));
  for (const Limit& limit : limits) {
    const double room = limit.room(problem);
    equations[limit.row].on_c += limit.s / room;
    equations[limit.row].on_normal += limit.sign * problem.rows[limit.row].mu * limit.s / room;
    equations[limit.row].right += limit.sign * tau / room;
  }
  if (!linear.factorise(equations, LinearisedRows::least_delta)) return 0;
  const std::vector<double> change = linear.solve(equations);
  const auto change_of_s = [&](const Limit& limit) {
    return (tau - limit.s * limit.gain(problem, change)) / limit.room(problem) - limit.s;
  };
  double fastest = 1;
  for (const Limit& limit : limits)
    fastest = std::max({fastest, -limit.gain(problem, change) / limit.room(problem) / 0.99,
                        -change_of_s(limit) / limit.s / 0.99});
  if (!std::isfinite(max_abs(change))) return 0;
  for (Limit& limit : limits) limit.s += change_of_s(limit) / fastest;
  problem.set_forces(moved(problem.c, 1 / fastest, change));
  return 1 / fastest;
}

}  // namespace

// Primal-dual path following: relax each complementarity c · w = 0 to c · w = τ, and lower τ until
// it is plain which of the two is heading for zero.
bool solve_by_interior_point(Problem& problem, LinearisedRows& linear) {
  double scale = force_scale(problem);
  if (relative_residual(problem) == 0)
    scale = std::max(scale, 1e-3);  // Zero is an answer, but perhaps at the edge of the rest.
  std::vector<Limit> limits = start_inside(problem, scale * std::sqrt(problem.size()));
  if (limits.empty()) return finish(problem, linear, limits);

  double step = 1;
  double next_try = square(1e-3 * scale);
  for (int iteration = 0; iteration < 150 && step > 1e-8; ++iteration) {
    throw_if_cancelled();
    double gap = 0;
    for (const Limit& limit : limits) gap += limit.s * limit.room(problem) / count(limits);
    if (gap < next_try) {
      if (finish(problem, linear, limits)) return true;
      if (gap < square(1e-14 * scale)) return false;
      next_try = gap / 100;
    }
    step = step_towards(gap * std::max(0.05, square(1 - step) * 0.8), problem, linear, limits);
  }
  return finish(problem, linear, limits);
}

}  // namespace sweeplab
