#include "base/sparse/supernodal_ldlt.hpp"

#include <numeric>

#include "support/support.hpp"

namespace sweeplab {
namespace {

/// A symmetric matrix of blocks, in full and by compressed columns.
struct Example {
  std::vector<Numbers> dense;
  std::vector<int> block_starts{0};
  std::vector<int> block_rows;
  std::vector<int> starts{0};
  std::vector<int> rows;
  Numbers values;
};

/// Its diagonal dominates, so that no pivot vanishes. With `mixed`, every third one is negative.
Example random_example(Random& random, int blocks, int size, double density, bool mixed) {
  const int n = blocks * size;
  Example example;
  example.dense.assign(n, Numbers(n));
  std::vector<std::vector<bool>> coupled(blocks, std::vector<bool>(blocks));
  for (int i = 0; i < blocks; ++i)
    for (int j = 0; j <= i; ++j)
      coupled[i][j] = coupled[j][i] = i == j || random.uniform(0, 1) < density;
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < i; ++j)
      if (coupled[i / size][j / size])
        example.dense[i][j] = example.dense[j][i] = random.uniform(-1, 1);
    example.dense[i][i] = (mixed && i % 3 == 0 ? -n : n) * random.uniform(1, 2);
  }
  for (int j = 0; j < blocks; ++j) {
    for (int i = 0; i < blocks; ++i)
      if (coupled[i][j]) example.block_rows.push_back(i);
    example.block_starts.push_back(count(example.block_rows));
  }
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) {
      if (!coupled[i / size][j / size]) continue;
      example.rows.push_back(i);
      example.values.push_back(example.dense[i][j]);
    }
    example.starts.push_back(count(example.rows));
  }
  return example;
}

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

TEST(SupernodalLdlt, AgreesWithEliminationAndSolves) {
  Random random(3);
  SupernodalLdlt ldlt;  // One for all, so that nothing may be left over from the last.
  for (int trial = 0; trial < 60; ++trial) {
    SCOPED_TRACE(trial);
    const int size = 1 + trial % 3;
    const Example a = random_example(random, 1 + random.below(70), size,
                                     std::pow(10, random.uniform(-2.3, 0)), trial % 2 == 1);
    ldlt.analyse({a.block_starts, a.block_rows}, size, {a.starts, a.rows});
    ASSERT_TRUE(ldlt.factorise(a.values));
    EXPECT_THAT(Numbers(ldlt.pivots().begin(), ldlt.pivots().end()),
                near_each(pivots_by_hand(a.dense), 1e-10));

    Numbers x(a.dense.size());
    for (double& value : x) value = random.uniform(-1, 1);
    Numbers b;
    for (const Numbers& row : a.dense)
      b.push_back(std::inner_product(row.begin(), row.end(), x.begin(), 0.0));
    ldlt.solve(b);
    EXPECT_THAT(b, near_each(x));
  }
}

TEST(SupernodalLdlt, SaysWhenAPivotVanishes) {
  const std::vector<int> starts{0, 2, 4};
  const std::vector<int> rows{0, 1, 0, 1};
  SupernodalLdlt ldlt;
  ldlt.analyse({starts, rows}, 1, {starts, rows});
  EXPECT_FALSE(ldlt.factorise(Numbers{1, 2, 2, 4}));
  EXPECT_TRUE(ldlt.factorise(Numbers{1, 2, 2, 5}));
}

}  // namespace

}  // namespace sweeplab
