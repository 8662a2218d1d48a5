#include "lab/homework/attempt.hpp"

#include "physics/reference/convergence.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

/// Towards zero, as a cast goes. Our own rounding must not turn a 5 into a 4.
double truncated(double value) { return std::trunc(value * (1 + 1e-12)); }

}  // namespace

Attempt::Attempt(const Ingredients& made_from, const RowSolver& right_solver, Problem rows,
                 Settings given)
    : ingredients(&made_from),
      solver(&right_solver),
      problem(std::move(rows)),
      settings(std::move(given)),
      reads_stale_values(solver == &solvers::jacobi),
      scale(problem.size(), 1),
      never_moved(problem.size()) {
  if (solver == &solvers::gauss_seidel) remove_projection();
}

bool Attempt::goes_row_by_row() const {
  return solver->style == SolveStyle::sweeping && solver != &solvers::block_pgs &&
         !problem.has_cones();
}

bool Attempt::has_limits() const {
  return std::ranges::count(problem.rows, RowKind::equality, &RowCondition::kind) < problem.size();
}

void Attempt::remove_projection() {
  for (RowCondition& row : problem.rows) {
    if (problem.blocks[row.block].source.is_tie() && solver == &solvers::gauss_seidel) continue;
    row.mu = 0;
    row.kind = RowKind::equality;
    row.bounds = {};
  }
}

Limits Attempt::limits_with(std::span<const double> c, int i) const {
  const RowCondition& row = problem.rows[i];
  return limits_for(row.kind, row.limits(c[row.normal]));
}

double Attempt::new_force(const Problem& now, int i, Limits limits) const {
  const auto [omega, clamp] = Relaxation(settings);
  const double old = now.c[i];
  const double w = flips_w ? -now.residual(i) : now.residual(i);
  const auto moved_by = [&](double share) {
    return (keeps_of_old_force * old - share * w * now.rows[i].inverse_diagonal) *
           (leaves_diagonal_in ? now.entry(i, i) : 1);
  };
  const double free = moved_by(omega);
  double force = clamp == Clamp::total ? limits.project(free) : old + limits.project(free - old);
  if (projection == Clamping::keeps_old_force && force != free) force = old;
  if (projection == Clamping::absolute_value && limits.lower == 0) force = std::abs(free);
  if (projection == Clamping::before_relaxing)
    force = old + omega * (limits.project(moved_by(1)) - old);
  return stores_integers ? truncated(force) : force;
}

double Attempt::printed(int i, double force) const {
  return prints_integers ? truncated(scale[i] * force) : scale[i] * force;
}

double Attempt::update(int i, const std::vector<double>& forces) const {
  Problem now = problem;
  now.set_forces(forces);
  return printed(i, new_force(now, i, limits_with(forces, i)));
}

Iterates Attempt::sweep_rows(int sweeps, std::uint64_t step) const {
  Iterates all{problem.c};
  Problem now = problem;
  now.set_forces(now.c);
  SparseSystem workspace;
  const Solve solve{now, settings, workspace, nullptr, step};
  RowOrder order(solve);
  const bool projects_late = projection == Clamping::after_the_sweep;
  for (int k = 0; k < sweeps; ++k) {
    throw_if_cancelled(now.size());
    std::vector<double> next = now.c;
    std::vector<int> rows = order.for_sweep(k);
    if (reverses_every_row) std::ranges::reverse(rows);
    for (const int i : rows) {
      const Limits limits = limits_with(reads_stale_limits ? all.back() : next, i);
      next[i] = new_force(now, i, projects_late ? Limits{} : limits);
      if (!reads_stale_values) now.set_force(i, next[i]);
    }
    if (reads_stale_values) now.set_forces(next);
    for (int i = 0; i < now.size() && projects_late; ++i)
      now.set_force(i, limits_with(now.c, i).project(now.c[i]));
    all.push_back(now.c);
  }
  return all;
}

Iterates Attempt::iterates(int sweeps, std::uint64_t step) const {
  Iterates all =
      goes_row_by_row()
          ? sweep_rows(sweeps, step)
          : iterates_of(*solver, problem, Settings(settings).set(setting::sweeps, sweeps), step);
  for (std::vector<double>& c : all)
    for (int i = 0; i < count(c); ++i) c[i] = printed(i, c[i]);
  if (prints_only_the_last) std::fill(all.begin(), all.end() - 1, all.back());
  return all;
}

}  // namespace sweeplab
