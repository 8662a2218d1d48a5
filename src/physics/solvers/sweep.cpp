#include "physics/solvers/sweep.hpp"

#include <numeric>

#include "physics/constraints/colouring.hpp"

namespace sweeplab {

RowOrder::RowOrder(const Solve& solve)
    : solve_(solve),
      random_((solve.step << 32U) + static_cast<std::uint64_t>(solve.settings[setting::seed])),
      rows_(solve.problem.size()) {
  std::iota(rows_.begin(), rows_.end(), 0);
  if (order_ == Order::colored) {
    const std::vector<int> colours = colours_of(solve.problem);
    std::ranges::stable_sort(rows_, {}, [&](int i) { return colours[i]; });
  }
  if (order_ == Order::forward || order_ == Order::colored) return;
  for (const int i : rows_)
    if (solve.problem.rows[i].kind != RowKind::friction) leaders_.push_back(i);
}

const std::vector<int>& RowOrder::for_sweep(int sweep) {
  if (order_ == Order::random)
    random_.shuffle(leaders_);
  else if (sweep == 0 ? order_ == Order::reverse : order_ == Order::symmetric)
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

}  // namespace sweeplab
