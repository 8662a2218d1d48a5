#include "physics/reference/convergence.hpp"

#include <functional>

#include "physics/problem/colouring.hpp"
#include "physics/reference/error_meter.hpp"
#include "physics/settings/tolerances.hpp"
#include "physics/solvers/tableau.hpp"

namespace sweeplab {
namespace {

/// Shows `look` the forces at the start and after each iteration, until it returns false.
void follow_solve(const RowSolver& solver, Problem problem, const Settings& settings,
                  std::uint64_t step, const std::function<bool(std::span<const double>)>& look) {
  struct Enough {};
  struct IterateRecorder final : RowRecorder {
    explicit IterateRecorder(decltype(look) callback) : look_at(callback) {}
    void iteration_done(const Problem& now, const IterationReport& /*report*/) override {
      if (!look_at(now.c)) throw Enough{};
    }
    decltype(look) look_at;
  } recorder(look);
  SparseSystem workspace;
  try {
    if (look(problem.c)) solver.solve({problem, settings, workspace, &recorder, step});
  } catch (const Enough&) {
    return;
  }
}

/// Gelfand's formula, ρ = lim ‖Gᵏ‖^(1/k), with k doubled by squaring.
double radius_by_squaring(DenseMatrix g) {
  const int n = count(g);
  double log_radius = 0;
  for (int doubling = 0; doubling < 45; ++doubling) {
    double size = 0;
    for (const auto& row : g) size = worst(size, max_abs(row));
    if (size == 0) return 0;
    log_radius += std::ldexp(std::log(size), -doubling);
    DenseMatrix squared(n, std::vector<double>(n));
    for (int i = 0; i < n; ++i)
      for (int k = 0; k < n; ++k)
        for (int j = 0; j < n; ++j) squared[i][j] += (g[i][k] / size) * (g[k][j] / size);
    g = std::move(squared);
  }
  return std::exp(log_radius);
}

}  // namespace

std::vector<std::vector<double>> iterates_of(const RowSolver& solver, Problem problem,
                                             const Settings& settings, std::uint64_t step) {
  std::vector<std::vector<double>> iterates;
  follow_solve(solver, std::move(problem), settings, step, [&](std::span<const double> c) {
    iterates.emplace_back(c.begin(), c.end());
    return true;
  });
  return iterates;
}

std::optional<int> sweeps_needed(const RowSolver& solver, Problem problem, const Settings& settings,
                                 const Reference& reference, double tolerance, std::uint64_t step) {
  ErrorMeter meter(problem, reference);
  const std::optional<double> largest = meter.error_of(std::vector<double>(problem.size()));
  if (!largest) return std::nullopt;
  int done = -1;
  bool reached = false;
  follow_solve(solver, std::move(problem), settings, step, [&](std::span<const double> c) {
    ++done;
    reached = meter.is_within(c, tolerance * *largest);
    return !reached && !beyond_reason(max_abs(c) / tolerances::runaway);
  });
  return reached ? std::optional(done) : std::nullopt;
}

std::optional<double> spectral_radius(const RowSolver& solver, const Problem& problem,
                                      Settings settings, const Reference& reference) {
  constexpr int max_rows = 60;
  if (solver.style != SolveStyle::sweeping || reference.status != Status::unique ||
      problem.size() > max_rows || settings[setting::order] == Order::random ||
      settings[setting::clamp] == Clamp::increment)
    return std::nullopt;
  std::vector<int> holding;
  for (int i = 0; i < problem.size(); ++i) {
    if (problem.rows[i].kind == RowKind::friction || problem.rows[i].kind == RowKind::bounded)
      return std::nullopt;
    if (problem.rows[i].kind == RowKind::equality || reference.c[i] > 0) holding.push_back(i);
  }
  const int n = count(holding);
  if (n == 0) return std::nullopt;
  if (settings[setting::order] == Order::colored) {  // By themselves they could get other colours.
    const std::vector<int> colours = colours_of(problem);
    std::ranges::stable_sort(holding, {}, [&](int i) { return colours[i]; });
    settings.set(setting::order, Order::forward);
  }

  // With b = 0 and no projection, c is the error, and sweeping a unit vector gives a column of G.
  ExplicitSystem system{std::vector<SparseRow>(n), std::vector<double>(n),
                        std::vector<bool>(n, true)};
  for (int i = 0; i < n; ++i)
    for (int j = 0; j < n; ++j)
      system.rows[i].push_back({j, problem.entry(holding[i], holding[j])});
  const int sweeps = settings[setting::order] == Order::symmetric ? 2 : 1;
  settings.set(setting::sweeps, sweeps);
  DenseMatrix columns;
  for (int j = 0; j < n; ++j) {
    Problem errors(system);
    errors.c[j] = 1;
    columns.push_back(iterates_of(solver, errors, settings).back());
  }
  return std::pow(radius_by_squaring(columns), 1.0 / sweeps);
}

}  // namespace sweeplab
