#include "base/sparse/multifrontal.hpp"

#include <algorithm>
#include <utility>

#include "base/cancel.hpp"
#include "base/math.hpp"

namespace sweeplab {

void Multifrontal::Doubles::make_room(std::size_t size) {
  constexpr std::size_t lines_a_turn = 1U << 15U;  // It may be gigabytes.
  const std::size_t lines = size / widest_simd + 2;
  if (lines > lines_.capacity()) lines_.clear();
  lines_.reserve(lines);
  while (lines_.size() < lines) {
    give_way();
    lines_.resize(std::min(lines, lines_.size() + lines_a_turn));
  }
}

// A column joins the front of the one before it, if that is its child and few zeros are stored.
void Multifrontal::form_fronts(const EliminationTree& tree) {
  const int n = count(tree.parent);
  std::vector<int> front_of(n);
  fronts_.clear();
  for (int first = 0, last = 0; first < n; first = ++last) {
    for (; tree.parent[last] == last + 1; ++last) {
      const int width = last + 1 - first;
      const int new_rows = tree.height[last + 1] + 1 - tree.height[last];
      if (width * new_rows * block_ > tree.height[last] + 8) break;
    }
    std::fill(front_of.begin() + first, front_of.begin() + last + 1, count(fronts_));
    fronts_.push_back({first, last + 1 - first, last - first + tree.height[last]});
  }
  for (int f = 0; f < count(fronts_); ++f) {
    Front& front = fronts_[f];
    const int above = tree.parent[front.first + front.width - 1];
    if (above < 0) continue;
    front.parent = front_of[above];
    front.next_sibling = std::exchange(fronts_[front.parent].first_child, f);
  }
}

// A front's rows are those of its own columns in A, and those that its children leave.
void Multifrontal::find_rows(const Pattern& pattern) {
  rows_.clear();
  loads_.clear();
  runs_.clear();
  std::vector<int> seen_by(pattern.size(), -1);
  std::vector<int> place(pattern.size());
  std::vector<int> next_above(pattern.starts);
  for (int f = 0; f < count(fronts_); ++f) {
    Front& front = fronts_[f];
    give_way(front.size);
    front.rows = {count(rows_), front.size};
    const auto add = [&](int row) {
      if (row >= front.first && std::exchange(seen_by[row], f) != f) rows_.push_back(row);
    };
    for (int j = 0; j < front.width; ++j)
      std::ranges::for_each(pattern.column(front.first + j), add);
    for (int c = front.first_child; c >= 0; c = fronts_[c].next_sibling)
      for (int i = fronts_[c].width; i < fronts_[c].size; ++i)
        add(rows_[fronts_[c].rows.first + i]);
    std::sort(rows_.begin() + front.rows.first, rows_.end());
    for (int i = 0; i < front.size; ++i) place[rows_[front.rows.first + i]] = i;

    for (int c = front.first_child; c >= 0; c = fronts_[c].next_sibling)
      find_runs(fronts_[c], place);
    front.loads.first = count(loads_);
    for (int j = front.first; j < front.first + front.width; ++j)
      for (int e = pattern.starts[j]; e < pattern.starts[j + 1]; ++e)
        if (const int i = pattern.rows[e]; i >= j)
          loads_.push_back({e, next_above[i]++, place[i], place[j]});
    front.loads.size = count(loads_) - front.loads.first;
  }
}

void Multifrontal::find_runs(Front& child, std::span<const int> place_in_parent) {
  child.runs.first = count(runs_);
  for (int i = child.width; i < child.size; ++i) {
    const int to = block_ * place_in_parent[child.rows.of(rows_)[i]];
    if (i == child.width || runs_.back().to + runs_.back().length != to)
      runs_.push_back({block_ * i, to, 0});
    runs_.back().length += block_;
  }
  child.runs.size = count(runs_) - child.runs.first;
}

// A front waits on a stack until its parent has taken it in. Parents and children are on different
// stacks, so that nothing need be moved.
void Multifrontal::lay_out_memory() {
  order_.clear();
  std::vector<int> stack_of(fronts_.size());
  std::vector<int> waiting;
  for (int f = 0; f < count(fronts_); ++f)
    if (fronts_[f].parent < 0) waiting.push_back(f);
  while (!waiting.empty()) {
    const int f = order_.emplace_back(waiting.back());
    waiting.pop_back();
    const int siblings = count(waiting);
    for (int c = fronts_[f].first_child; c >= 0; c = fronts_[c].next_sibling) {
      stack_of[c] = 1 - stack_of[f];
      waiting.push_back(c);
    }
    std::reverse(waiting.begin() + siblings, waiting.end());
  }
  std::ranges::reverse(order_);

  std::array<std::size_t, 2> top{};
  std::array<std::size_t, 2> deepest{};
  std::size_t stored = 0;
  int largest = 0;
  for (const int f : order_) {
    Front& front = fronts_[f];
    const int own = stack_of[f];
    const std::size_t rows = padded(front.size * block_);
    front.scratch = top[own];
    const std::size_t end = top[own] + triangles_ * Triangles::room_for(front.size * block_);
    deepest[own] = std::max(deepest[own], end);
    if (front.parent >= 0) top[own] = end;
    for (int c = front.first_child; c >= 0; c = fronts_[c].next_sibling)
      top[1 - own] = std::min(top[1 - own], fronts_[c].scratch);
    front.stored = std::exchange(stored, stored + triangles_ * rows * front.width * block_);
    largest = std::max(largest, front.size * block_);
  }
  for (int f = 0; f < count(fronts_); ++f) fronts_[f].scratch += stack_of[f] * deepest[0];
  scratch_.make_room(deepest[0] + deepest[1]);
  factors_.make_room(stored);
  local_.make_room(largest);
}

void Multifrontal::analyse(const Pattern& pattern, const EliminationTree& tree, int block_size,
                           bool symmetric) {
  block_ = block_size;
  triangles_ = symmetric ? 1 : 2;
  form_fronts(tree);
  find_rows(pattern);
  lay_out_memory();
  pivots_.resize(pattern.size() * block_);
}

double* Multifrontal::scratch_of(const Front& front, int triangle) {
  return scratch_.data() + front.scratch + triangle * Triangles::room_for(front.size * block_);
}

Panel Multifrontal::panel_of(const Front& front, int triangle) {
  const int size = front.size * block_;
  const int width = front.width * block_;
  return {factors_.data() + front.stored + std::ptrdiff_t{triangle} * padded(size) * width, size,
          width};
}

template <int Block>
void Multifrontal::load(const Front& front, std::span<const double> values, int triangle) {
  double* const own = scratch_of(front, triangle);
  const std::ptrdiff_t stride = padded(front.size * Block);
  const bool mirrored = triangle == 1;
  for (const Load& entry : front.loads.of(loads_)) {
    const double* from = &values[(mirrored ? entry.above : entry.below) * Block * Block];
    double* to = own + Block * (entry.column * stride + entry.row);
    for (int j = 0; j < Block; ++j)
      for (int i = 0; i < Block; ++i)
        to[j * stride + i] = mirrored ? from[i * Block + j] : from[j * Block + i];
  }
}

void Multifrontal::add_children(const Front& front, int triangle, int begin, int end) {
  for (int c = front.first_child; c >= 0; c = fronts_[c].next_sibling)
    add_columns({scratch_of(fronts_[c], triangle), fronts_[c].size * block_,
                 fronts_[c].runs.of(runs_), scratch_of(front, triangle), front.size * block_},
                begin, end);
}

bool Multifrontal::factorise(std::span<const double> values) {
  for (const int f : order_) {
    const Front& front = fronts_[f];
    const int size = front.size * block_;
    const int width = front.width * block_;
    throw_if_cancelled(size * size / 32);
    for (int t = 0; t < triangles_; ++t) {
      clear_columns(scratch_of(front, t), size, columns_read(width));
      if (block_ == 1) load<1>(front, values, t);
      if (block_ == 2) load<2>(front, values, t);
      if (block_ == 3) load<3>(front, values, t);
      if (block_ == 6) load<6>(front, values, t);
      add_children(front, t, 0, columns_read(width));
    }
    if (!eliminate({scratch_of(front, 0), scratch_of(front, triangles_ - 1), size},
                   std::span(pivots_).subspan(front.first * block_, width)))
      return false;
    for (int t = 0; t < triangles_; ++t) {
      fill_panel(panel_of(front, t), scratch_of(front, t));
      add_children(front, t, columns_read(width), size);
    }
  }
  return true;
}

void Multifrontal::for_each_unknown(const Front& front, const auto& visit) {
  double* entry = local_.data();
  for (const int row : front.rows.of(rows_)) {
    visit(*entry++, row * block_);
    if (block_ > 1) visit(*entry++, row * block_ + 1);
    if (block_ > 2) visit(*entry++, row * block_ + 2);
    for (int k = 3; k < block_; ++k) visit(*entry++, row * block_ + k);
  }
}

double* Multifrontal::gather(const Front& front, std::span<const double> x) {
  give_way(front.size);
  std::fill_n(local_.data() + front.size * block_, widest_simd, 0.0);
  for_each_unknown(front, [&](double& entry, int i) { entry = x[i]; });
  return local_.data();
}

void Multifrontal::scatter(const Front& front, std::span<double> x) {
  for_each_unknown(front, [&](double entry, int i) { x[i] = entry; });
}

// Only the fronts on the way from x's first entry to the root can change.
bool Multifrontal::update(std::span<double> x, double weight) {
  const auto first = std::ranges::find_if(x, [](double entry) { return entry != 0; }) - x.begin();
  const auto later = std::ranges::upper_bound(fronts_, first / block_, {}, &Front::first);
  for (int f = static_cast<int>(later - fronts_.begin()) - 1; f >= 0; f = fronts_[f].parent) {
    const Front& front = fronts_[f];
    if (!update_panel(panel_of(front, 0), &pivots_[front.first * block_], gather(front, x), weight))
      return false;
    scatter(front, x);
  }
  return true;
}

void Multifrontal::solve(std::span<double> x) {
  for (const int f : order_) {
    substitute_forwards(panel_of(fronts_[f], 0), gather(fronts_[f], x));
    scatter(fronts_[f], x);
  }
  for (int i = 0; i < count(x); ++i) x[i] /= pivots_[i];
  for (int k = count(order_) - 1; k >= 0; --k) {
    const Front& front = fronts_[order_[k]];
    substitute_backwards(panel_of(front, triangles_ - 1), gather(front, x));
    std::copy_n(local_.data(), front.width * block_, &x[front.first * block_]);
  }
}

}  // namespace sweeplab
