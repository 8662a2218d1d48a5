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
  pair_ = {-1, -1};
  next_coupling_ = 0;
  for (int i = 0; i < count(bodies_); ++i) {
    const InverseMass& inverse = problem_.inverse_masses[bodies_[i]];
    const SparseSystem::Block block = system_.diagonal(i);
    block(0, 0) = block(1, 1) = 1 / inverse.linear;
    // No row turns a body that cannot turn, so any positive number will do for it.
    block(2, 2) = inverse.angular > 0 ? 1 / inverse.angular : 1;
  }
}

void BodySystem::put_in_sums() {
  if (pair_.first < 0) return;
  // Side 0 has (−axis, −turn_a), and side 1 has (axis, turn_b).
  const auto put = [&](SparseSystem::Block block, int row_side, int column_side) {
    const double sign = row_side == column_side ? 1 : -1;
    for (int j = 0; j < 3; ++j)
      for (int i = 0; i < 3; ++i)
        block.first[3 * j + i] +=
            sign * sums_[j < 2 ? j : 2 + column_side][i < 2 ? i : 2 + row_side];
  };
  const int a = block_of_[pair_.first];
  const int b = block_of_[pair_.second];
  if (a >= 0) put(system_.diagonal(a), 0, 0);
  if (b >= 0) put(system_.diagonal(b), 1, 1);
  if (a >= 0 && b >= 0) {
    while (couplings_[next_coupling_] != std::pair(a, b)) ++next_coupling_;
    const auto [own, mirror] = system_.across(next_coupling_);
    if (own.first != nullptr) put(own, 0, 1);
    if (mirror.first != nullptr) put(mirror, 1, 0);
  }
  sums_ = {};
}

bool BodySystem::update(const RowOfJ& row, double weight) {
  values_.assign(3 * bodies_.size(), 0);
  for (const auto& [body, push] :
       {std::pair{row.first, row.at_first()}, {row.second, row.at_second()}})
    if (block_of_[body] >= 0)
      std::ranges::copy(std::array{push.linear.x, push.linear.y, push.angular},
                        &values_[3 * block_of_[body]]);
  return system_.update(values_, weight);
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
