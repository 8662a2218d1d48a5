#include "physics/solvers/lemke.hpp"

#include <numeric>

#include "base/cancel.hpp"
#include "base/math.hpp"

namespace sweeplab {
namespace {

/// The equations w − M z − z₀ = q. The columns are w, then z, then z₀, then q.
class Tableau {
 public:
  Tableau(const DenseMatrix& m, const std::vector<double>& q)
      : basis(q.size()), n_(count(q)), rows_(n_, std::vector<double>(2 * n_ + 2)) {
    std::iota(basis.begin(), basis.end(), 0);
    for (int i = 0; i < n_; ++i) {
      rows_[i][i] = 1;
      for (int j = 0; j < n_; ++j) rows_[i][n_ + j] = -m[i][j];
      rows_[i][2 * n_] = -1;
      rows_[i].back() = q[i];
    }
  }

  double value(int row) const { return rows_[row].back(); }

  void pivot(int row, int column) {
    const double scale = 1 / rows_[row][column];
    for (double& entry : rows_[row]) entry *= scale;
    for (int i = 0; i < n_; ++i) {
      const double factor = rows_[i][column];
      if (i == row || factor == 0) continue;
      for (int j = 0; j < count(rows_[i]); ++j) rows_[i][j] -= factor * rows_[row][j];
    }
    basis[row] = column;
  }

  /// The row whose variable reaches zero first as `column` grows, or −1 if none ever does.
  int blocking_row(int column) const {
    double largest = 1e-3;
    for (const auto& row : rows_) largest = std::max(largest, std::abs(row[column]));
    int best = -1;
    for (int i = 0; i < n_; ++i)
      if (rows_[i][column] > 1e-10 * largest && (best < 0 || blocks_sooner(i, best, column)))
        best = i;
    return best;
  }

  std::vector<int> basis;

 private:
  /// Ties go to z₀, which ends the search, and then by the lexicographic rule, which cannot cycle.
  bool blocks_sooner(int i, int other, int column) const {
    for (int k = -1; k < n_; ++k) {
      const int j = k < 0 ? 2 * n_ + 1 : k;
      const double mine = rows_[i][j] / rows_[i][column];
      const double theirs = rows_[other][j] / rows_[other][column];
      if (std::abs(mine - theirs) > 1e-11 * std::max({std::abs(mine), std::abs(theirs), 1e-2}))
        return mine < theirs;
      if (basis[i] == 2 * n_ || basis[other] == 2 * n_) return basis[i] == 2 * n_;
    }
    return false;
  }

  int n_;
  DenseMatrix rows_;
};

}  // namespace

// An artificial variable z₀ lifts every w until z = 0 is feasible. Each pivot then brings in the
// complement of the variable that just left, so that complementarity holds throughout, until z₀
// itself leaves.
std::optional<std::vector<double>> solve_lemke(const DenseMatrix& m, const std::vector<double>& q) {
  const int n = count(q);
  std::vector<double> z(n);
  int row = 0;
  for (int i = 0; i < n; ++i)
    if (q[i] <= q[row]) row = i;
  if (n == 0 || q[row] >= 0) return z;

  Tableau tableau(m, q);
  int entering = 2 * n;
  for (int pivots = 0; pivots < 20 * n + 100 && row >= 0; ++pivots) {
    throw_if_cancelled();
    const int leaving = tableau.basis[row];
    tableau.pivot(row, entering);
    if (leaving == 2 * n) {
      for (int i = 0; i < n; ++i)
        if (tableau.basis[i] >= n) z[tableau.basis[i] - n] = tableau.value(i);
      return z;
    }
    entering = leaving < n ? leaving + n : leaving - n;
    row = tableau.blocking_row(entering);
  }
  return std::nullopt;
}

}  // namespace sweeplab
