#include "lab/homework/attempt.hpp"

#include "lab/report/trace.hpp"
#include "physics/constraints/rows.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/reference/convergence.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

/// Towards zero, as a cast goes. Our own rounding must not turn a 5 into a 4.
double truncated(double value) { return std::trunc(value * (1 + 1e-12)); }

}  // namespace

Ingredients::Ingredients(const Setup& setup, const State& state, const Problem& problem)
    : h(setup.settings.h),
      gravity(setup.settings.gravity),
      weight(problem.size()),
      bias(problem.size()),
      written_scale(problem.size(), 1),
      never_moved(problem.size()) {
  if (setup.world().content == Content::load_column)
    std::ranges::transform(problem.rows, weight.begin(), &Row::b);
  if (!problem.has_bodies() || row_solver_of(*setup.method) == nullptr) return;

  Setup unbiased = setup;
  unbiased.settings.solver.set(setting::beta, 0);
  const Problem without_bias = problem_at(unbiased, state);
  const auto fall = [&](int body) {
    return Twist{problem.inverse_masses[body].linear > 0 ? gravity : Vec2{}};
  };
  for (int i = 0; i < problem.size(); ++i) {
    const Row& row = problem.rows[i];
    weight[i] = -row.times(fall(row.first), fall(row.second));
    if (without_bias.size() == problem.size()) bias[i] = row.b - without_bias.rows[i].b;
    if (row.manifold < 0) written_scale[i] = source_of(row, state, {}).written_scale;
  }
}

Attempt::Attempt(const Ingredients& made_from, const RowSolver& right_solver, Problem rows,
                 Settings given)
    : ingredients(&made_from),
      solver(&right_solver),
      problem(std::move(rows)),
      settings(std::move(given)),
      reads_stale_values(solver == &solvers::jacobi),
      scale(problem.size(), 1) {
  if (solver == &solvers::gauss_seidel) remove_projection();
}

void Attempt::remove_projection() {
  for (Row& row : problem.rows) {
    if (problem.has_bodies() && row.manifold < 0 && solver == &solvers::gauss_seidel) continue;
    row.mu = 0;
    row.kind = RowKind::equality;
    row.bounds = {};
  }
}

double Attempt::new_force(const Problem& now, int i, double omega, Clamp clamp) const {
  const double old = now.c[i];
  const double w = flips_w ? -now.residual(i) : now.residual(i);
  const double change = -omega * w * now.rows[i].inverse_diagonal;
  const double free =
      (keeps_of_old_force * old + change) * (leaves_diagonal_in ? now.entry(i, i) : 1);
  const Limits limits = now.limits(i);
  const double force =
      clamp == Clamp::total ? limits.project(free) : old + limits.project(free - old);
  return stores_integers ? truncated(force) : force;
}

double Attempt::printed(int i, double force) const {
  return prints_integers ? truncated(scale[i] * force) : scale[i] * force;
}

double Attempt::update(int i, const std::vector<double>& forces) const {
  Problem now = problem;
  now.set_forces(forces);
  return printed(i, new_force(now, i, settings[setting::omega], settings[setting::clamp]));
}

Iterates Attempt::iterates(int sweeps, std::uint64_t step) const {
  Iterates all{problem.c};
  if (solver == &solvers::block_pgs) {
    all = iterates_of(*solver, problem, Settings(settings).set(setting::sweeps, sweeps), step);
  } else {
    Problem now = problem;
    now.set_forces(now.c);
    SparseSystem workspace;
    const Solve solve{now, settings, workspace, nullptr, step};
    RowOrder order(solve);
    const auto [omega, clamp] = Relaxation(settings);
    for (int k = 0; k < sweeps; ++k) {
      throw_if_cancelled(now.size());
      std::vector<double>& next = all.emplace_back(now.c);
      for (const int i : order.for_sweep(k)) {
        next[i] = new_force(now, i, omega, clamp);
        if (!reads_stale_values) now.set_force(i, next[i]);
      }
      if (reads_stale_values) now.set_forces(next);
    }
  }
  for (std::vector<double>& c : all)
    for (int i = 0; i < count(c); ++i) c[i] = printed(i, c[i]);
  if (prints_only_the_last) std::fill(all.begin(), all.end() - 1, all.back());
  return all;
}

}  // namespace sweeplab
