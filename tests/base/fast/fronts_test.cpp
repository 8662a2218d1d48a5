#include "base/fast/fronts.hpp"

#include "support/simd.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// The plain loop of fronts.hpp, on a full matrix by rows.
void eliminate_plainly(std::vector<Numbers>& a, int pivots) {
  for (int k = 0; k < pivots; ++k) {
    for (int i = k + 1; i < count(a); ++i) {
      a[i][k] *= 1 / a[k][k];
      a[k][i] *= 1 / a[k][k];
    }
    for (int i = k + 1; i < count(a); ++i)
      for (int j = k + 1; j < count(a); ++j)
        a[i][j] -= i >= j ? a[i][k] * (a[k][k] * a[k][j]) : a[k][j] * (a[k][k] * a[i][k]);
  }
}

std::vector<Numbers> eliminated_by_simd(std::vector<Numbers> a, int pivots, bool symmetric) {
  const int size = count(a);
  Numbers lower(Triangles::room_for(size));
  Numbers own_upper(lower.size());
  Numbers& upper = symmetric ? lower : own_upper;
  const auto entry = [&](int i, int j) -> double& {
    return i >= j ? lower[j * padded(size) + i] : upper[i * padded(size) + j];
  };
  for (int i = 0; i < size; ++i)
    for (int j = 0; j < size; ++j) entry(i, j) = a[i][j];
  Numbers d(pivots);
  EXPECT_TRUE(eliminate({lower.data(), upper.data(), size}, d));
  for (int i = 0; i < size; ++i)
    for (int j = 0; j < size; ++j) a[i][j] = i == j && i < pivots ? d[i] : entry(i, j);
  return a;
}

TEST(Elimination, GivesTheBitsOfThePlainLoopAtEveryWidth) {
  Random random(5);
  for (int trial = 0; trial < 80; ++trial) {
    const int size = trial < 2 ? 150 : 1 + random.below(40);
    const int pivots = trial < 2 ? 141 : 1 + random.below(size);
    const bool symmetric = trial % 2 == 0;
    std::vector<Numbers> a(size, Numbers(size));
    for (int i = 0; i < size; ++i)
      for (int j = 0; j < size; ++j)
        a[i][j] = symmetric && j < i ? a[j][i] : random.uniform(-1, 1) + (i == j ? size : 0);
    std::vector<Numbers> plain = a;
    for (int i = columns_read(pivots); i < size; ++i)
      std::fill(plain[i].begin() + columns_read(pivots), plain[i].end(), 0);
    eliminate_plainly(plain, pivots);
    for (const std::int64_t target : SimdChoice::all()) {
      const SimdChoice choice(target);
      ASSERT_TRUE(eliminated_by_simd(a, pivots, symmetric) == plain)
          << trial << " " << hwy::TargetName(target);
    }
  }
}

}  // namespace
}  // namespace sweeplab
