#include "physics/methods/ipc/newton_system.hpp"

#include "base/cancel.hpp"

namespace sweeplab::ipc {

/// Adds the blocks that the pattern has room for, and notes the others. True if there were none.
bool NewtonSystem::assemble(const Derivatives& derivatives) {
  const std::size_t known = couplings_.size();
  for (const auto& [row, column, value] : derivatives.hessian) {
    give_way(1);
    const bool upper = system_.reads(row, column);
    const SparseSystem::Block block =
        upper ? system_.block(row, column) : system_.block(column, row);
    if (block.first == nullptr) {
      couplings_.emplace_back(row, column);
      continue;
    }
    const Mat2 m = upper ? value : transpose(value);
    block(0, 0) += m.x.x;
    block(1, 0) += m.x.y;
    block(0, 1) += m.y.x;
    block(1, 1) += m.y.y;
  }
  return couplings_.size() == known;
}

bool NewtonSystem::solve(const Derivatives& derivatives, Unknowns& direction) {
  const int blocks = count(derivatives.gradient);
  if (fresh_)
    for (const Derivatives::Block& block : derivatives.hessian)
      if (block.row != block.column) couplings_.emplace_back(block.row, block.column);
  fresh_ = false;
  for (int attempt = 0; attempt < 2; ++attempt) {
    system_.begin(blocks, 2, couplings_, SparseSystem::Symmetry::symmetric);
    if (assemble(derivatives)) break;
  }
  if (!system_.factorise()) return false;

  values_.clear();
  for (const Vec2 g : derivatives.gradient) values_.insert(values_.end(), {-g.x, -g.y});
  system_.solve(values_);
  direction.resize(blocks);
  for (int i = 0; i < blocks; ++i) direction[i] = {values_[2 * i], values_[2 * i + 1]};
  return std::isfinite(max_abs(values_));
}

}  // namespace sweeplab::ipc
