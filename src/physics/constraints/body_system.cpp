#include <algorithm>
#include <array>

#include "physics/constraints/free_bodies.hpp"
#include "physics/constraints/planar_operators.hpp"
#include "physics/constraints/space_operators.hpp"

namespace sweeplab {
namespace {

// A row of J is the same axis at both bodies, and a turn at each. These list those numbers.
std::array<double, 4> numbers_of(const RowOfJ& j) {
  return {j.axis.x, j.axis.y, j.turn_a, j.turn_b};
}
std::array<double, 9> numbers_of(const RowOfJ3& j) {
  return {j.axis.x,   j.axis.y,   j.axis.z,   j.turn_a.x, j.turn_a.y,
          j.turn_a.z, j.turn_b.x, j.turn_b.y, j.turn_b.z};
}

void put_inertia(const PlanarOperators& operators, int body, SparseSystem::Block block) {
  // No row turns a body that cannot turn, so any positive number will do for it.
  const double inverse = operators.inverse_masses[body].angular;
  block(2, 2) = inverse > 0 ? 1 / inverse : 1;
}

void put_inertia(const SpaceOperators& operators, int body, SparseSystem::Block block) {
  const Mat3 inertia = operators.inertia_of(body);
  for (int column = 0; column < 3; ++column)
    for (int row = 0; row < 3; ++row) block(3 + row, 3 + column) = inertia[column][row];
}

/// M + Jᵀ G J, for bodies that move along so many axes, and turn about so many.
template <class FreeBodies, int Moves, int Turns>
class SystemOfBodies final : public BodySystem {
 public:
  SystemOfBodies(const FreeBodies& operators, SparseSystem& workspace)
      : operators_(operators),
        system_(workspace),
        pattern_(operators.j, operators.inverse_masses) {}

  bool factorise(std::span<const Product> products, SparseSystem::Symmetry symmetry) override {
    const auto& j = operators_.j;
    begin(symmetry);
    int coupling = 0;
    for (auto next = products.begin(); next != products.end();) {
      // Rows come in runs between the same two bodies, and a run's products are summed first.
      const auto& pair = j[next->i];
      Sums sums{};
      for (; next != products.end() && j[next->i].first == pair.first &&
             j[next->i].second == pair.second;
           ++next) {
        const auto left = numbers_of(j[next->i]);
        const auto right = numbers_of(j[next->j]);
        for (int column = 0; column < numbers; ++column)
          for (int row = 0; row < numbers; ++row)
            sums[column][row] += next->weight * left[row] * right[column];
      }
      pattern_.for_each_block(
          system_, pair.first, pair.second, coupling,
          [&](SparseSystem::Block block, int row_side, int column_side) {
            const double sign = row_side == column_side ? 1 : -1;
            for (int column = 0; column < size; ++column)
              for (int row = 0; row < size; ++row)
                block.first[size * column + row] +=
                    sign * sums[number_at(column, column_side)][number_at(row, row_side)];
          });
    }
    return system_.factorise();
  }

  bool update(int i, double weight) override {
    values_.assign(size * pattern_.bodies.size(), 0);
    const auto row = numbers_of(operators_.j[i]);
    for (const int side : {0, 1})
      if (const int block =
              pattern_.block_of[side == 0 ? operators_.j[i].first : operators_.j[i].second];
          block >= 0)
        for (int k = 0; k < size; ++k)
          values_[size * block + k] = (side == 0 ? -1 : 1) * row[number_at(k, side)];
    return system_.update(values_, weight);
  }

  void solve(std::span<double> f) override {
    const std::vector<int>& bodies = pattern_.bodies;
    values_.resize(size * bodies.size());
    for (int i = 0; i < count(bodies); ++i)
      std::copy_n(&f[size * bodies[i]], size, &values_[size * i]);
    system_.solve(values_);
    std::ranges::fill(f, 0);
    for (int i = 0; i < count(bodies); ++i)
      std::copy_n(&values_[size * i], size, &f[size * bodies[i]]);
  }

 private:
  static constexpr int size = Moves + Turns;
  static constexpr int numbers = Moves + 2 * Turns;
  using Sums = std::array<std::array<double, numbers>, numbers>;

  /// Which of a row's numbers is at a body's kth unknown.
  static constexpr int number_at(int k, int side) { return k < Moves ? k : k + Turns * side; }

  void begin(SparseSystem::Symmetry symmetry) {
    system_.begin(count(pattern_.bodies), size, pattern_.couplings, symmetry);
    for (int i = 0; i < count(pattern_.bodies); ++i) {
      const int body = pattern_.bodies[i];
      for (int k = 0; k < Moves; ++k)
        system_.diagonal(i)(k, k) = 1 / operators_.inverse_masses[body].linear;
      put_inertia(operators_, body, system_.diagonal(i));
    }
  }

  const FreeBodies& operators_;
  SparseSystem& system_;
  BodyPattern pattern_;
  std::vector<double> values_;
};

}  // namespace

std::unique_ptr<BodySystem> PlanarOperators::body_system(SparseSystem& workspace) const {
  return std::make_unique<SystemOfBodies<PlanarOperators, 2, 1>>(*this, workspace);
}

std::unique_ptr<BodySystem> SpaceOperators::body_system(SparseSystem& workspace) const {
  return std::make_unique<SystemOfBodies<SpaceOperators, 3, 3>>(*this, workspace);
}

}  // namespace sweeplab
