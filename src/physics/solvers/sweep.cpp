#include "physics/solvers/sweep.hpp"

#include <numeric>

#include "physics/problem/colouring.hpp"

namespace sweeplab {

RowOrder::RowOrder(const Solve& solve)
    : problem_(solve.problem),
      order_(solve.settings[setting::order]),
      random_((solve.step << 32U) + static_cast<std::uint64_t>(solve.settings[setting::seed])),
      rows_(solve.problem.size()) {
  std::iota(rows_.begin(), rows_.end(), 0);
  if (order_ == Order::colored) {
    const std::vector<int> colours = colours_of(solve.problem);
    std::ranges::stable_sort(rows_, {}, [&](int i) { return colours[i]; });
  }
  if (order_ == Order::forward || order_ == Order::colored) return;
  blocks_.resize(solve.problem.blocks.size());
  std::iota(blocks_.begin(), blocks_.end(), 0);
}

const std::vector<int>& RowOrder::for_sweep(int sweep) {
  if (order_ == Order::random)
    random_.shuffle(blocks_);
  else if (sweep == 0 ? order_ == Order::reverse : order_ == Order::symmetric)
    std::ranges::reverse(blocks_);
  else
    return rows_;

  rows_.clear();
  for (const int block : blocks_)
    for (const int i : problem_.blocks[block].rows()) rows_.push_back(i);
  return rows_;
}

std::array<RowUpdate, 2> propose_friction(const Problem& problem, const Block& block,
                                          Relaxation relaxation) {
  const int t = block.first + 1;
  const double size = problem.cone_size(block);
  const Vec2 c = friction_in(problem.c, block);
  const Vec2 w{problem.residual(t), problem.residual(t + 1)};
  const Vec2 change = (-relaxation.omega * problem.rows[t].inverse_diagonal) * w;
  const Vec2 after = relaxation.clamp == Clamp::total ? block.cone.nearest(c + change, size)
                                                      : c + block.cone.nearest(change, size);
  return {RowUpdate{t, c.x, w.x, c.x + change.x, {-size, size}, after.x, t + 1},
          RowUpdate{t + 1, c.y, w.y, c.y + change.y, {-size, size}, after.y, t}};
}

}  // namespace sweeplab
