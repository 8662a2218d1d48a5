#include "base/sparse/supernodal_ldlt.hpp"

#include <Eigen/Core>
#include <numeric>

#include "base/cancel.hpp"
#include "base/math.hpp"

namespace sweeplab {

using Dense = Eigen::Map<Eigen::MatrixXd>;

// A column's pattern is its own in the matrix, joined with those of its children in the elimination
// tree. A column joins its child's panel if that stores few extra zeros.
void SupernodalLdlt::find_panels(const Pattern& blocks) {
  const int n = count(blocks.starts) - 1;
  std::vector<std::vector<int>> below(n);
  std::vector<int> joined;
  const auto join = [&](std::vector<int>& target, std::span<const int> more) {
    joined.clear();
    std::ranges::set_union(target, more, std::back_inserter(joined));
    target.assign(joined.begin(), joined.end());
  };
  for (int j = 0; j < n; ++j) {
    give_way(10);
    const auto column =
        blocks.rows.subspan(blocks.starts[j], blocks.starts[j + 1] - blocks.starts[j]);
    join(below[j], {std::ranges::upper_bound(column, j), column.end()});
    if (!below[j].empty()) join(below[below[j][0]], std::span(below[j]).subspan(1));
  }

  panels_.clear();
  for (int first = 0, last = 0; first < n; first = ++last) {
    for (int zeros = 0; last + 1 < n && !below[last].empty() && below[last][0] == last + 1;
         ++last) {
      zeros += (last + 1 - first) * (count(below[last + 1]) + 1 - count(below[last]));
      if (3 * zeros > (last + 2 - first) * (count(below[last + 1]) + 4)) break;
    }
    Panel& panel =
        panels_.emplace_back(Panel{first * block_size_, (last + 1 - first) * block_size_, 0, {}});
    panel.rows.resize(panel.width);
    std::iota(panel.rows.begin(), panel.rows.end(), panel.first);
    for (const int block : below[last])
      for (int k = 0; k < block_size_; ++k) panel.rows.push_back(block * block_size_ + k);
  }
}

void SupernodalLdlt::analyse(const Pattern& blocks, int block_size, const Pattern& entries) {
  block_size_ = block_size;
  find_panels(blocks);
  std::size_t size = 0;
  panel_of_.clear();
  for (int p = 0; p < count(panels_); ++p) {
    panels_[p].offset = size;
    size += panels_[p].rows.size() * panels_[p].width;
    panel_of_.insert(panel_of_.end(), panels_[p].width, p);
  }
  factor_.clear();
  factor_.reserve(size);
  pivots_.resize(panel_of_.size());

  // Entry (i, j) of the upper triangle is entry (j, i) of L. As j rises, so does its place in i's
  // panel.
  loads_.clear();
  std::vector<int> place(panels_.size());
  for (int j = 0; j < count(panel_of_); ++j)
    for (int e = entries.starts[j]; e < entries.starts[j + 1] && entries.rows[e] <= j; ++e) {
      const Panel& panel = panels_[panel_of_[entries.rows[e]]];
      int& row = place[panel_of_[entries.rows[e]]];
      while (panel.rows[row] < j) ++row;
      loads_.emplace_back(e,
                          panel.offset + (entries.rows[e] - panel.first) * panel.rows.size() + row);
    }
}

bool SupernodalLdlt::factorise(std::span<const double> values) {
  factor_.clear();
  for (const Panel& panel : panels_) {  // In pieces, since it may be gigabytes.
    give_way(panel.width * count(panel.rows) / 8);
    factor_.resize(factor_.size() + panel.rows.size() * panel.width);
  }
  for (const auto& [from, to] : loads_) factor_[to] = values[from];
  for (const Panel& panel : panels_) {
    const int height = count(panel.rows);
    throw_if_cancelled(height * panel.width);
    Dense l(&factor_[panel.offset], height, panel.width);
    scaled_.resize(std::max(scaled_.size(), static_cast<std::size_t>(l.size())));
    Dense ld(scaled_.data(), height, panel.width);
    for (int j = 0; j < panel.width; ++j) {
      auto column = l.col(j).tail(height - j);
      if (j < 8)
        for (int k = 0; k < j; ++k) column -= ld(j, k) * l.col(k).tail(height - j);
      else
        column.noalias() -= l.bottomLeftCorner(height - j, j) * ld.row(j).head(j).transpose();
      const double pivot = pivots_[panel.first + j] = l(j, j);
      if (pivot == 0) return false;
      ld.col(j).tail(height - j) = column;
      column *= 1 / pivot;
    }
    update_later_panels(panel);
  }
  return true;
}

/// Finds where `rows`, from `begin` on, are among the target's.
void SupernodalLdlt::find_runs(std::span<const int> rows, int begin, const Panel& target) {
  runs_.clear();
  for (int i = begin, place = rows[begin] - target.first; i < count(rows); i += block_size_) {
    while (target.rows[place] < rows[i]) place += block_size_;
    if (runs_.empty() || runs_.back().shift != place - i) runs_.push_back({i, i, place - i});
    runs_.back().end = i + block_size_;
  }
}

/// Subtracts L D Lᵀ, over the panel's lower rows, from the panels that own those columns.
void SupernodalLdlt::update_later_panels(const Panel& panel) {
  const int height = count(panel.rows);
  const int size = height - panel.width;
  if (size == 0) return;
  update_.resize(std::max(update_.size(), static_cast<std::size_t>(size) * size));
  Dense update(update_.data(), size, size);
  update.triangularView<Eigen::Lower>() =
      Dense(&factor_[panel.offset], height, panel.width).bottomRows(size) *
      Dense(scaled_.data(), height, panel.width).bottomRows(size).transpose();

  const std::span<const int> rows = std::span(panel.rows).subspan(panel.width);
  for (int j = 0; j < size;) {
    const Panel& target = panels_[panel_of_[rows[j]]];
    find_runs(rows, j, target);
    for (; j < size && rows[j] < target.first + target.width; ++j) {
      double* column = &factor_[target.offset + (rows[j] - target.first) * target.rows.size()];
      for (const Run& run : runs_)
        for (int i = std::max(j, run.begin); i < run.end; ++i)
          column[i + run.shift] -= update(i, j);
    }
  }
}

void SupernodalLdlt::solve(std::span<double> x) const {
  Eigen::VectorXd local(count(x));
  const auto gathered = [&](const Panel& panel) {
    for (int i = 0; i < count(panel.rows); ++i) local[i] = x[panel.rows[i]];
    return Eigen::Map<const Eigen::MatrixXd>(&factor_[panel.offset], count(panel.rows),
                                             panel.width);
  };
  for (const Panel& panel : panels_) {
    const auto l = gathered(panel);
    for (int j = 0, below = count(panel.rows) - 1; j < panel.width; ++j, --below)
      local.segment(j + 1, below) -= local[j] * l.col(j).tail(below);
    for (int i = 0; i < count(panel.rows); ++i)
      x[panel.rows[i]] = i < panel.width ? local[i] / pivots_[panel.first + i] : local[i];
  }
  for (int p = count(panels_) - 1; p >= 0; --p) {
    const Panel* panel = &panels_[p];
    const auto l = gathered(*panel);
    for (int j = panel->width - 1, below = count(panel->rows) - panel->width; j >= 0; --j, ++below)
      x[panel->first + j] = local[j] -= l.col(j).tail(below).dot(local.segment(j + 1, below));
  }
}

}  // namespace sweeplab
