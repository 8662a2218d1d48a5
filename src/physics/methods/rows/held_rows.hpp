#pragma once

#include <array>

#include "physics/reference/coupled.hpp"

namespace sweeplab {

/// A few equality rows of one joint, to be solved together.
class HeldRows {
 public:
  static constexpr int most = 5;
  using Numbers = std::array<double, most>;

  HeldRows(const Problem& problem, const Couplings& couplings, int first, int size)
      : problem_(problem), couplings_(couplings), first_(first), size_(size) {
    for (int k = 0; k < size; ++k)
      a_[k] = list(
          [&](int i) { return problem.entry(i, first + k) + couplings.between(i, first + k); });
  }

  /// A number for each of the rows.
  Numbers list(const auto& of_row) const {
    Numbers numbers{};
    for (int k = 0; k < size_; ++k) numbers[k] = of_row(first_ + k);
    return numbers;
  }
  Numbers residuals() const {
    return list([&](int i) { return problem_.residual(i) + couplings_.times(i, problem_.c); });
  }
  double product(const Numbers& one, const Numbers& other) const {
    double sum = 0;
    for (int k = 0; k < size_; ++k) sum += one[k] * other[k];
    return sum;
  }

  /// Their block of A, if there are two of them.
  Mat2 pair() const { return {{a_[0][0], a_[0][1]}, {a_[1][0], a_[1][1]}}; }

  /// A⁻¹ times these. The block is positive definite, so Gaussian elimination needs no pivoting.
  Numbers solve(Numbers values) const {
    if (size_ == 2) {
      const Vec2 both = inverse_of(pair()) * Vec2{values[0], values[1]};
      return {both.x, both.y};
    }
    std::array<Numbers, most> a = a_;
    for (int k = 0; k < size_; ++k)
      for (int i = k + 1; i < size_; ++i) {
        const double factor = a[i][k] / a[k][k];
        for (int j = k + 1; j < size_; ++j) a[i][j] -= factor * a[k][j];
        values[i] -= factor * values[k];
      }
    for (int k = size_ - 1; k >= 0; --k) {
      for (int j = k + 1; j < size_; ++j) values[k] -= a[k][j] * values[j];
      values[k] /= a[k][k];
    }
    return values;
  }

 private:
  const Problem& problem_;
  const Couplings& couplings_;
  int first_;
  int size_;
  std::array<Numbers, most> a_{};
};

}  // namespace sweeplab
