#include "solvers/sweep.hpp"

#include <numeric>

namespace sweeplab {

RowOrder::RowOrder(const Solve& solve)
    : solve_(solve),
      random_((solve.step << 32U) + static_cast<std::uint64_t>(solve.settings.seed)),
      rows_(solve.problem.size()) {
  std::iota(rows_.begin(), rows_.end(), 0);
  if (solve.settings.order == Order::forward) return;
  for (const int i : rows_)
    if (solve.problem.rows[i].kind != RowKind::friction) leaders_.push_back(i);
}

const std::vector<int>& RowOrder::for_sweep(int sweep) {
  const Order order = solve_.settings.order;
  if (order == Order::random)
    random_.shuffle(leaders_);
  else if (sweep == 0 ? order == Order::reverse : order == Order::symmetric)
    std::ranges::reverse(leaders_);
  else
    return rows_;

  rows_.clear();
  for (const int i : leaders_) {
    rows_.push_back(i);
    if (solve_.problem.has_friction(i)) rows_.push_back(i + 1);
  }
  return rows_;
}

// A row's wave is one more than that of the last row to touch either of its bodies. Rows of one
// wave cannot affect each other, and every body still meets its rows in the same order.
std::vector<int> interleaved(const Problem& problem, std::span<const int> order) {
  std::vector<int> next_wave(problem.inverse_masses.size());
  std::vector<int> waves(order.size());
  std::vector<int> starts(order.size() + 1);
  for (const int i : order) {
    const int first = problem.rows[i].first;
    const int second = problem.rows[i].second;
    const int wave = waves[i] = std::max(next_wave[first], next_wave[second]);
    if (problem.inverse_masses[first].linear > 0) next_wave[first] = wave + 1;
    if (problem.inverse_masses[second].linear > 0) next_wave[second] = wave + 1;
    ++starts[wave + 1];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<int> result(order.size());
  for (const int i : order) result[starts[waves[i]]++] = i;
  return result;
}

}  // namespace sweeplab
