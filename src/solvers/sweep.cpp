#include "solvers/sweep.hpp"

namespace sweeplab {

RowOrder::RowOrder(const Solve& solve)
    : solve_(solve),
      random_((solve.step << 32U) + static_cast<std::uint64_t>(solve.settings.seed)) {
  for (int i = 0; i < solve.problem.size(); ++i)
    if (solve.problem.rows[i].kind != RowKind::friction) leaders_.push_back(i);
}

const std::vector<int>& RowOrder::for_sweep(int sweep) {
  const Order order = solve_.settings.order;
  if (order == Order::random)
    random_.shuffle(leaders_);
  else if (sweep == 0 ? order == Order::reverse : order == Order::symmetric)
    std::ranges::reverse(leaders_);
  else if (sweep > 0)
    return rows_;

  const Problem& problem = solve_.problem;
  rows_.clear();
  for (const int i : leaders_) {
    rows_.push_back(i);
    if (i + 1 < problem.size() && problem.rows[i + 1].normal == i) rows_.push_back(i + 1);
  }
  return rows_;
}

}  // namespace sweeplab
