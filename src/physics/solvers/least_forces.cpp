#include "physics/solvers/least_forces.hpp"

#include <algorithm>
#include <optional>

#include "physics/problem/islands.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/direct.hpp"
#include "physics/solvers/linearised.hpp"

namespace sweeplab {
namespace {

// Two hinges between the same two bodies have four rows, and can stop only three motions. So A has
// an eigenvalue λ that is zero, or once the bodies have drifted nearly so. The part of b along its
// eigenvector, which is only that drift, then needs a force b / λ.
//
// Tikhonov's cure is to solve (A + R) c = b, with R = ε diag A. That gives b / (λ + ε), which is
// still b / ε. But its A c is all of b that forces can bring about. So solve once more, for that b:
//
//     (A + R) c₁ = b,    (A + R) c = b − R c₁,    c = λ b / (λ + ε)²
//
// This is b / λ where λ is large, and it falls to nothing with λ.
std::optional<std::vector<double>> least_forces_of(Problem problem, double epsilon) {
  std::vector<double> r(problem.size());
  for (int i = 0; i < problem.size(); ++i) {
    r[i] = epsilon / force_per_residual(problem, i);
    problem.rows[i].compliance += r[i];
    problem.complete_row(i);
  }
  SparseSystem workspace;
  for (int pass = 0; pass < 2; ++pass) {
    for (int i = 0; i < problem.size() && pass > 0; ++i) problem.rows[i].b -= r[i] * problem.c[i];
    problem.set_forces(std::vector<double>(problem.size()));
    search_directly({problem, {}, workspace});
    if (relative_residual(problem) > tolerances::same_answer) return std::nullopt;
  }
  return std::move(problem.c);
}

constexpr double largest_epsilon = 1e-6;

// A lever of 1,000 to 1 has λ = 10⁻⁶ too, and its forces are real. What marks redundant rows is
// that only their drift keeps them apart, so that λ is about that drift squared. So ε follows the
// drift.
double epsilon_for(const Problem& problem) {
  constexpr double least_epsilon = 1e-9;
  constexpr double margin = 30;
  const double drift = std::ranges::max(problem.blocks, {}, &Block::drift).drift;
  return std::clamp(square(margin * drift), least_epsilon, largest_epsilon);
}

bool has_only_contacts(const Problem& problem) {
  return std::ranges::all_of(problem.blocks, [](const Block& block) {
    return block.source.kind == Source::Kind::contact;
  });
}

/// Whether the forces, or those of the ties alone, are large beside what they do to the bodies. A
/// lever or a taut rope is like that too, so it only calls for a closer look.
bool is_levered(const Problem& problem) {
  constexpr double suspect_leverage = 1.2;  // A hanging chain or a stack has at most 1.
  if (max_abs(problem.c) > suspect_leverage * load_of(problem)) return true;
  std::vector<double> of_ties = problem.c;
  for (int i = 0; i < problem.size(); ++i)
    if (!problem.block_of(i).source.is_tie()) of_ties[i] = 0;
  return max_abs(of_ties) > std::max(suspect_leverage * net_force(problem, of_ties),
                                     tolerances::nearly_solved * largest_need(problem));
}

bool prefer_in_island(Problem& island, bool gave_up) {
  constexpr double futile = 0.01;  // The net force of forces that do nothing, over their size.
  const bool has_bodies = island.operators_as<BodyOperators>() != nullptr;
  const bool is_suspect = has_bodies && is_levered(island);
  const bool is_unsolved =
      gave_up && !has_only_contacts(island) && relative_residual(island) > tolerances::converged;
  if (!is_suspect && !is_unsolved) return false;
  std::optional<std::vector<double>> least =
      least_forces_of(island, is_unsolved ? largest_epsilon : epsilon_for(island));
  if (!least) return false;

  const std::vector<double> surplus = moved(island.c, -1, *least);
  const bool ran_away = is_suspect && max_abs(surplus) > max_abs(island.c) / 4 &&
                        net_force(island, surplus) < futile * max_abs(surplus);
  const double residual = force_residual(island);
  std::vector<double> own = island.c;
  island.set_forces(std::move(*least));
  // A typed-in matrix that nearly has an answer here is not redundant, but merely hard.
  const bool is_contradictory = is_unsolved && force_residual(island) <= 2 * residual &&
                                (has_bodies || !convergence_warning(island).empty());
  if (ran_away || is_contradictory) return true;
  island.set_forces(std::move(own));
  return false;
}

}  // namespace

bool is_met_but_for_drift(const Problem& problem) {
  return residual_norm(problem) < problem.harmless_residual || convergence_warning(problem).empty();
}

bool prefer_least_forces(Problem& problem, bool gave_up) {
  if (!problem.may_be_redundant) return false;
  if (has_only_contacts(problem)) return prefer_in_island(problem, gave_up);
  const Islands islands(problem);
  if (islands.rows.size() == 1) return prefer_in_island(problem, gave_up);

  std::vector<double> forces = problem.c;
  bool replaced = false;
  for (const std::vector<int>& rows : islands.rows) {
    Problem island = part_of(problem, rows);
    if (!prefer_in_island(island, gave_up)) continue;
    for (int k = 0; k < count(rows); ++k) forces[rows[k]] = island.c[k];
    replaced = true;
  }
  if (replaced) problem.set_forces(std::move(forces));
  return replaced;
}

}  // namespace sweeplab
