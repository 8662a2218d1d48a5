#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/math.hpp"

namespace sweeplab {

using DenseMatrix = std::vector<std::vector<double>>;

/// The equations w − A c − Z = −b of a linear complementarity problem, as Lemke's method keeps
/// them. Each line has one basic variable, whose value is that line's right-hand side. All the
/// others are zero. The variables are numbered as the columns are: every w, then every c, and then
/// Z.
class Tableau {
 public:
  /// Every w is basic.
  Tableau(const DenseMatrix& a, std::span<const double> b);

  int size() const { return count(lines_); }
  int artificial() const { return 2 * size(); }
  /// The variable whose product with this one must be zero.
  int partner_of(int variable) const { return (variable + size()) % (2 * size()); }
  int basic(int line) const { return basis_[line]; }
  double entry(int line, int variable) const { return lines_[line][variable]; }
  double value(int line) const { return lines_[line].back(); }
  double value_of(int variable) const;
  /// The value of every c.
  std::vector<double> unknowns() const;

  /// The lines on which `entering` may enter, with the chosen one first. The others tie with it. If
  /// there are none, the variable can grow for ever, along a ray.
  std::vector<int> ratio_test(int entering) const;
  /// Whether the variable of this line falls as `entering` grows.
  std::vector<bool> falling_lines(int entering) const;
  /// Makes `entering` the basic variable of this line. Returns its multiply-adds.
  double pivot(int line, int entering);

 private:
  DenseMatrix lines_;
  std::vector<int> basis_;
};

/// Lemke's method for 0 ≤ c ⊥ A c − b ≥ 0. If A is positive semidefinite, no answer means that
/// there is none; for other matrices it means only that none was found.
std::optional<std::vector<double>> solve_lcp(const DenseMatrix& a, std::span<const double> b);

}  // namespace sweeplab
