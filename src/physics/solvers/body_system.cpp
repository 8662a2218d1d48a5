#include "physics/solvers/body_system.hpp"

namespace sweeplab {

BodySystem::BodySystem(const Problem& problem, SparseSystem& workspace)
    : problem_(problem), system_(workspace), block_of_(problem.inverse_masses.size(), -1) {
  for (const Row& row : problem.rows) {
    for (const int body : {row.first, row.second})
      if (block_of_[body] < 0 && problem.inverse_masses[body].linear > 0) {
        block_of_[body] = count(bodies_);
        bodies_.push_back(body);
      }
    const SparseSystem::Coupling pair{block_of_[row.first], block_of_[row.second]};
    if (pair.first >= 0 && pair.second >= 0 && (couplings_.empty() || couplings_.back() != pair))
      couplings_.push_back(pair);
  }
}

void BodySystem::begin(SparseSystem::Symmetry symmetry) {
  system_.begin(count(bodies_), 3, couplings_, symmetry);
  last_pair_ = {-1, -1};
  diagonal_blocks_.clear();
  for (int i = 0; i < count(bodies_); ++i) {
    const InverseMass& inverse = problem_.inverse_masses[bodies_[i]];
    const SparseSystem::Block block = diagonal_blocks_.emplace_back(system_.block(i, i));
    block(0, 0) = block(1, 1) = 1 / inverse.linear;
    // No row turns a body that cannot turn, so any positive number will do for it.
    block(2, 2) = inverse.angular > 0 ? 1 / inverse.angular : 1;
  }
}

SparseSystem::Block BodySystem::block_at(int row, int column) {
  if (row < 0 || column < 0) return {};
  if (row == column) return diagonal_blocks_[row];
  return system_.reads(row, column) ? system_.block(row, column) : SparseSystem::Block{};
}

void BodySystem::add(const RowOfJ& left, const RowOfJ& right, double weight) {
  if (last_pair_ != std::pair{left.first, left.second}) {
    last_pair_ = {left.first, left.second};
    const int a = block_of_[left.first];
    const int b = block_of_[left.second];
    last_blocks_ = {block_at(a, a), block_at(a, b), block_at(b, a), block_at(b, b)};
  }
  const std::array pushes{weight * left.at_first(), weight * left.at_second()};
  const std::array moves{right.at_first(), right.at_second()};
  for (int i = 0; i < 2; ++i)
    for (int j = 0; j < 2; ++j) {
      const SparseSystem::Block block = last_blocks_[2 * i + j];
      if (block.first == nullptr) continue;
      const auto add_column = [block, p = pushes[i]](int column, double factor) {
        block(0, column) += p.linear.x * factor;
        block(1, column) += p.linear.y * factor;
        block(2, column) += p.angular * factor;
      };
      add_column(0, moves[j].linear.x);
      add_column(1, moves[j].linear.y);
      add_column(2, moves[j].angular);
    }
}

void BodySystem::solve(std::vector<Twist>& twists) {
  values_.clear();
  for (const int body : bodies_)
    values_.insert(values_.end(),
                   {twists[body].linear.x, twists[body].linear.y, twists[body].angular});
  system_.solve(values_);
  std::ranges::fill(twists, Twist{});
  for (int i = 0; i < count(bodies_); ++i)
    twists[bodies_[i]] = {{values_[3 * i], values_[3 * i + 1]}, values_[3 * i + 2]};
}

}  // namespace sweeplab
