#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

// The two normal rows of a face, with the other forces held, are a 2×2 problem:
//
//     w = K c + q,    0 ≤ c ⊥ w ≥ 0,    K = their block of A,    q = w − K c as they stand
//
// It has four supports: both push, one, the other, or neither. K is positive definite, so exactly
// one of them meets the conditions. If the two points nearly coincide, K is nearly singular, and
// the rows are left to be swept one by one.
bool solve_pair(const Solve& solve, int i, int j) {
  const Problem& problem = solve.problem;
  const Mat2 k{{problem.entry(i, i), problem.entry(j, i)},
               {problem.entry(i, j), problem.entry(j, j)}};
  constexpr double nearly_singular = 1e-6;
  if (determinant(k) < nearly_singular * k.x.x * k.y.y) return false;
  const Vec2 w{problem.residual(i), problem.residual(j)};
  const Vec2 q = w - k * Vec2{problem.c[i], problem.c[j]};

  Vec2 c = Vec2{cross(k.y, q), cross(q, k.x)} / determinant(k);
  if (c.x < 0 || c.y < 0) c = {std::max(0.0, -q.x / k.x.x), 0};
  if (c.y == 0 && (k * c + q).y < 0) c = {0, std::max(0.0, -q.y / k.y.y)};
  commit(solve, {i, problem.c[i], w.x, c.x, problem.limits(i), c.x, j});
  commit(solve, {j, problem.c[j], w.y, c.y, problem.limits(j), c.y, i});
  return true;
}

/// Another normal row of row i's face, if one is next to it and still to be swept.
std::optional<int> partner_of(const Problem& problem, int i, const std::vector<bool>& done) {
  const RowCondition& row = problem.rows[i];
  if (row.kind != RowKind::normal || row.manifold < 0) return std::nullopt;
  for (const int block : {row.block - 1, row.block + 1})
    if (block >= 0 && block < count(problem.blocks))
      if (const int j = problem.blocks[block].first;
          problem.rows[j].manifold == row.manifold && !done[j])
        return j;
  return std::nullopt;
}

// PGS, except that a face's two points are solved together when the first of them comes up. A box
// then takes its load evenly at once, instead of rocking from corner to corner. In space a face has
// up to four points, which go two at a time.
Outcome solve_block_pgs(const Solve& solve) {
  std::vector<bool> done;
  return repeat_sweeps(solve, [&](std::span<const int> order) {
    done.assign(order.size(), false);
    for (const int i : order) {
      if (done[i]) continue;
      done[i] = true;
      if (const auto j = partner_of(solve.problem, i, done); j && solve_pair(solve, i, *j))
        done[*j] = true;
      else
        propose_in_turn(solve.problem, i, {}, [&](const RowUpdate& one) { commit(solve, one); });
    }
  });
}

}  // namespace

const RowSolver solvers::block_pgs{
    .name = "block-pgs",
    .title = "Block PGS",
    .summary = "PGS that solves the two points of a face together, as Box2D 2 does.",
    .settings = {&setting::order, &setting::seed},
    .solve = solve_block_pgs};

}  // namespace sweeplab
