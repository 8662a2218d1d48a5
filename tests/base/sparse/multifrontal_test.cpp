#include "base/sparse/multifrontal.hpp"

#include <numeric>

#include "base/sparse/sparse_system.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// A matrix of blocks whose diagonal dominates, so that no pivot vanishes. Every third is negative.
struct Example {
  Example(Random& random, int size_of_block, bool symmetric)
      : blocks(1 + random.below(70)),
        block(size_of_block),
        dense(blocks * block, Numbers(blocks * block)) {
    const double density = std::pow(10, random.uniform(-2.3, 0));
    for (int i = 0; i < blocks; ++i)
      for (int j = 0; j <= i; ++j) {
        if (i != j && random.uniform(0, 1) > density) continue;
        if (i != j) couplings.insert(couplings.end(), 1 + random.below(2), {i, j});
        for (int r = i * block; r < (i + 1) * block; ++r)
          for (int c = j * block; c < (j + 1) * block; ++c) {
            dense[r][c] = random.uniform(-1, 1);
            dense[c][r] = symmetric ? dense[r][c] : random.uniform(-1, 1);
          }
      }
    for (int i = 0; i < count(dense); ++i)
      dense[i][i] = (i % 3 == 0 ? -1 : 1) * count(dense) * random.uniform(1, 2);
  }

  bool factorise_in(SparseSystem& system, bool symmetric) const {
    using Symmetry = SparseSystem::Symmetry;
    system.begin(blocks, block, couplings, symmetric ? Symmetry::symmetric : Symmetry::general);
    for (int r = 0; r < count(dense); ++r)
      for (int c = 0; c < count(dense); ++c)
        if (dense[r][c] != 0 && system.reads(r / block, c / block))
          system.block(r / block, c / block)(r % block, c % block) = dense[r][c];
    return system.factorise();
  }

  void expect_solved_by(SparseSystem& system, Random& random) const {
    Numbers x(dense.size());
    for (double& value : x) value = random.uniform(-1, 1);
    Numbers b;
    for (const Numbers& row : dense)
      b.push_back(std::inner_product(row.begin(), row.end(), x.begin(), 0.0));
    system.solve(b);
    EXPECT_THAT(b, near_each(x));
  }

  int blocks;
  int block;
  std::vector<Numbers> dense;
  std::vector<SparseSystem::Coupling> couplings;
};

/// D, by Gaussian elimination as it is taught.
Numbers pivots_by_hand(std::vector<Numbers> a) {
  Numbers pivots;
  for (int k = 0; k < count(a); ++k) {
    pivots.push_back(a[k][k]);
    for (int i = k + 1; i < count(a); ++i)
      for (int j = count(a) - 1; j >= k; --j) a[i][j] -= a[i][k] / a[k][k] * a[k][j];
  }
  return pivots;
}

TEST(Multifrontal, FindsThePivotsOfElimination) {
  Random random(3);
  Multifrontal factors;  // One for all, so that nothing may be left over from the last.
  for (int trial = 0; trial < 60; ++trial) {
    const bool symmetric = trial % 2 == 0;
    const Example a(random, 1 + trial % 3, symmetric);
    std::vector<int> place(a.blocks);
    std::iota(place.begin(), place.end(), 0);
    const Pattern pattern(a.couplings, place);
    Numbers values;
    for (int j = 0; j < a.blocks; ++j)
      for (const int i : pattern.column(j))
        for (int k = 0; k < a.block * a.block; ++k)
          values.push_back(a.dense[i * a.block + k % a.block][j * a.block + k / a.block]);
    factors.analyse(pattern, EliminationTree(pattern), a.block, symmetric);
    ASSERT_TRUE(factors.factorise(values));
    EXPECT_THAT(Numbers(factors.pivots().begin(), factors.pivots().end()),
                near_each(pivots_by_hand(a.dense), 1e-10))
        << trial;
  }
}

TEST(SparseSystem, SolvesWhicheverWayItFactorises) {
  Random random(4);
  SparseSystem system;
  for (int trial = 0; trial < 120; ++trial) {
    SCOPED_TRACE(trial);
    const Example a(random, 1 + trial % 3, trial % 2 == 0);
    ASSERT_TRUE(a.factorise_in(system, trial % 2 == 0));
    a.expect_solved_by(system, random);
  }
}

TEST(SparseSystem, UpdatedFactorsSolveTheChangedMatrix) {
  Random random(7);
  SparseSystem system;
  for (int trial = 0; trial < 40; ++trial) {
    Example a(random, 2 + trial % 2, true);
    if (a.couplings.empty()) continue;
    ASSERT_TRUE(a.factorise_in(system, true));
    for (int change = 0; change < 5; ++change) {
      const auto [i, j] = a.couplings[random.below(count(a.couplings))];
      Numbers x(a.dense.size());
      for (const int block : {i, j})
        for (int k = 0; k < a.block; ++k) x[block * a.block + k] = random.uniform(-1, 1);
      const double weight = random.uniform(-0.1, 0.1);
      for (int r = 0; r < count(x); ++r)
        for (int c = 0; c < count(x); ++c) a.dense[r][c] += weight * x[r] * x[c];
      ASSERT_TRUE(system.update(x, weight));
    }
    a.expect_solved_by(system, random);
  }
}

TEST(SparseSystem, SaysWhenAPivotVanishesOrAnEntryIsNotFinite) {
  SparseSystem system;
  const auto factorises = [&](double corner) {
    system.begin(1, 2, {}, SparseSystem::Symmetry::symmetric);
    const SparseSystem::Block block = system.block(0, 0);
    block(0, 0) = 1;
    block(0, 1) = block(1, 0) = 2;
    block(1, 1) = corner;
    return system.factorise();
  };
  EXPECT_FALSE(factorises(4));
  EXPECT_FALSE(factorises(infinity));
  EXPECT_TRUE(factorises(3));
  EXPECT_FALSE(system.positive_definite());
  EXPECT_TRUE(factorises(5));
  EXPECT_TRUE(system.positive_definite());
  EXPECT_FALSE(system.update(Numbers{0, 1}, -1));
}

}  // namespace
}  // namespace sweeplab
