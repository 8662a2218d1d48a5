#include <array>

#include "physics/constraints/planar_operators.hpp"

namespace sweeplab {
namespace {

/// M + Jᵀ G J, with three unknowns for each body that has a row.
class PlanarSystem final : public BodySystem {
 public:
  PlanarSystem(const PlanarOperators& operators, SparseSystem& workspace)
      : j_(operators.j),
        inverse_masses_(operators.inverse_masses),
        system_(workspace),
        block_of_(inverse_masses_.size(), -1) {
    for (const RowOfJ& row : j_) {
      for (const int body : {row.first, row.second})
        if (block_of_[body] < 0 && inverse_masses_[body].linear > 0) {
          block_of_[body] = count(bodies_);
          bodies_.push_back(body);
        }
      const SparseSystem::Coupling pair{block_of_[row.first], block_of_[row.second]};
      if (pair.first >= 0 && pair.second >= 0 && (couplings_.empty() || couplings_.back() != pair))
        couplings_.push_back(pair);
    }
  }

  bool factorise(std::span<const Product> products, SparseSystem::Symmetry symmetry) override {
    begin(symmetry);
    int coupling = 0;
    for (auto next = products.begin(); next != products.end();) {
      // Rows come in runs between the same two bodies. A row of J has only four different numbers,
      // so a run's products are summed first.
      const RowOfJ& pair = j_[next->i];
      Sums sums{};
      for (; next != products.end() && j_[next->i].first == pair.first &&
             j_[next->i].second == pair.second;
           ++next)
        add(j_[next->i], j_[next->j], next->weight, sums);
      put_in(sums, block_of_[pair.first], block_of_[pair.second], coupling);
    }
    return system_.factorise();
  }

  bool update(int i, double weight) override {
    values_.assign(3 * bodies_.size(), 0);
    for (const int body : {j_[i].first, j_[i].second})
      if (block_of_[body] >= 0) set_twist(values_, block_of_[body], j_[i].at(body));
    return system_.update(values_, weight);
  }

  void solve(std::span<double> f) override {
    values_.resize(3 * bodies_.size());
    for (int i = 0; i < count(bodies_); ++i) set_twist(values_, i, twist_at(f, bodies_[i]));
    system_.solve(values_);
    std::ranges::fill(f, 0);
    for (int i = 0; i < count(bodies_); ++i) set_twist(f, bodies_[i], twist_at(values_, i));
  }

 private:
  using Sums = std::array<std::array<double, 4>, 4>;

  void begin(SparseSystem::Symmetry symmetry) {
    system_.begin(count(bodies_), 3, couplings_, symmetry);
    for (int i = 0; i < count(bodies_); ++i) {
      const InverseMass& inverse = inverse_masses_[bodies_[i]];
      const SparseSystem::Block block = system_.diagonal(i);
      block(0, 0) = block(1, 1) = 1 / inverse.linear;
      // No row turns a body that cannot turn, so any positive number will do for it.
      block(2, 2) = inverse.angular > 0 ? 1 / inverse.angular : 1;
    }
  }

  static void add(const RowOfJ& left, const RowOfJ& right, double weight, Sums& sums) {
    const std::array weighted{weight * left.axis.x, weight * left.axis.y, weight * left.turn_a,
                              weight * left.turn_b};
    const std::array plain{right.axis.x, right.axis.y, right.turn_a, right.turn_b};
    for (int column = 0; column < 4; ++column)
      for (int row = 0; row < 4; ++row) sums[column][row] += weighted[row] * plain[column];
  }

  /// `coupling` is where to start looking for the pair's, and is left at it.
  void put_in(const Sums& sums, int a, int b, int& coupling) {
    // Side 0 has (−axis, −turn_a), and side 1 has (axis, turn_b).
    const auto put = [&](SparseSystem::Block block, int row_side, int column_side) {
      const double sign = row_side == column_side ? 1 : -1;
      for (int j = 0; j < 3; ++j)
        for (int i = 0; i < 3; ++i)
          block.first[3 * j + i] +=
              sign * sums[j < 2 ? j : 2 + column_side][i < 2 ? i : 2 + row_side];
    };
    if (a >= 0) put(system_.diagonal(a), 0, 0);
    if (b >= 0) put(system_.diagonal(b), 1, 1);
    if (a >= 0 && b >= 0) {
      while (couplings_[coupling] != std::pair(a, b)) ++coupling;
      const auto [own, mirror] = system_.across(coupling);
      if (own.first != nullptr) put(own, 0, 1);
      if (mirror.first != nullptr) put(mirror, 1, 0);
    }
  }

  std::span<const RowOfJ> j_;
  std::span<const InverseMass> inverse_masses_;
  SparseSystem& system_;
  std::vector<int> block_of_;  // −1 for a body that is fixed or has no row.
  std::vector<int> bodies_;
  std::vector<SparseSystem::Coupling> couplings_;
  std::vector<double> values_;
};

}  // namespace

std::unique_ptr<BodySystem> PlanarOperators::body_system(SparseSystem& workspace) const {
  return std::make_unique<PlanarSystem>(*this, workspace);
}

}  // namespace sweeplab
