#include "physics/methods/ipc/newton_system.hpp"

#include "base/cancel.hpp"

namespace sweeplab::ipc {

/// Adds the blocks that the pattern has room for, and notes the others. True if there were none.
bool NewtonSystem::assemble(const Derivatives& derivatives) {
  const auto add = [](SparseSystem::Block block, const Mat2& m) {
    block.first[0] += m.x.x;
    block.first[1] += m.x.y;
    block.first[2] += m.y.x;
    block.first[3] += m.y.y;
  };
  const int known = count(couplings_);
  int next = 0;  // Most blocks come in the same order every time.
  for (const auto& [row, column, value] : derivatives.hessian) {
    give_way(1);
    if (row == column) {
      add(system_.diagonal(row), value);
      continue;
    }
    const auto [own, mirror] = next < known && couplings_[next] == std::pair(row, column)
                                   ? system_.across(next++)
                               : system_.reads(row, column)
                                   ? std::array{system_.block(row, column), SparseSystem::Block{}}
                                   : std::array{SparseSystem::Block{}, system_.block(column, row)};
    if (own.first != nullptr)
      add(own, value);
    else if (mirror.first != nullptr)
      add(mirror, transpose(value));
    else
      couplings_.emplace_back(row, column);
  }
  return count(couplings_) == known;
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
