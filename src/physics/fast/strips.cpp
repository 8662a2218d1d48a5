#include "physics/fast/strips.hpp"

#include <numeric>

namespace sweeplab {
namespace {

/// Where most of the boxes are, and the size of a usual one.
struct Crowd {
  Bounds corners;
  Vec2 size;
};

std::optional<Crowd> sample_crowd(std::span<const Bounds> boxes) {
  constexpr int most = 48;
  std::array<Vec2, most> sizes;
  Crowd crowd;
  int found = 0;
  for (int k = 0; k < most; ++k)
    if (const Bounds& box = boxes[k * (count(boxes) - 1) / (most - 1)]; is_usable(box)) {
      crowd.corners.include(box.low);
      sizes[found++] = box.size();
    }
  if (found == 0) return std::nullopt;
  for (double Vec2::* side : {&Vec2::x, &Vec2::y}) {
    std::ranges::nth_element(sizes.begin(), sizes.begin() + found / 2, sizes.begin() + found, {},
                             side);
    crowd.size.*side = std::max(sizes[found / 2].*side, 1e-9);
  }
  return crowd;
}

}  // namespace

int Strips::find_covers(std::span<const Bounds> boxes) {
  const std::optional<Crowd> crowd = sample_crowd(boxes);
  if (!crowd) return 0;
  // What lies beyond the sample goes in the cells at its edge.
  const Bounds area = crowd->corners.grown(2 * std::max(crowd->size.x, crowd->size.y));
  const double most_cells = 8.0 * count(boxes);
  const double strips = std::ceil(area.size().y / (2 * crowd->size.y));
  const bool is_measurable = area.size().x > 0 && area.size().x < infinity && strips >= 1;
  if (!is_measurable || strips > most_cells) return 0;
  const double columns =
      std::ceil(std::min(2 * area.size().x / crowd->size.x, most_cells / strips));
  const Vec2 scale{columns / area.size().x, strips / area.size().y};
  const auto cell = [](double place, double cells) {
    return static_cast<int>(std::max(0.0, std::min(place, cells - 1)));
  };

  covers_.resize(boxes.size());
  std::size_t entries = 0;
  for (int i = 0; i < count(boxes); ++i) {
    const Vec2 low = boxes[i].low - area.low;
    const Vec2 high = boxes[i].high - area.low;
    covers_[i] = is_usable(boxes[i])
                     ? Cover{cell(scale.x * low.x, columns), cell(scale.x * high.x, columns),
                             cell(scale.y * low.y, strips), cell(scale.y * high.y, strips)}
                     : Cover{};
    entries += covers_[i].top + 1 - covers_[i].bottom;
  }
  if (entries > 4 * boxes.size()) return 0;
  entries_.resize(entries);
  starts_.assign(static_cast<std::size_t>(strips * columns) + 1, 0);
  return static_cast<int>(columns);
}

void Strips::file(std::span<const Bounds> boxes, int columns) {
  for (const Cover& cover : covers_)
    for (int strip = cover.bottom; strip <= cover.top; ++strip)
      ++starts_[strip * columns + cover.left];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (int i = 0; i < count(boxes); ++i) {
    const Cover cover = covers_[i];
    for (int strip = cover.bottom; strip <= cover.top; ++strip)
      entries_[--starts_[strip * columns + cover.left]] = {
          boxes[i], i, strip * columns + cover.right + 1, int{strip == cover.bottom}};
  }
}

bool Strips::find_pairs(std::span<const Bounds> boxes, std::vector<std::pair<int, int>>& pairs) {
  constexpr int fewest_boxes = 32;
  constexpr std::size_t most_tests_a_box = 60;
  const int columns = count(boxes) < fewest_boxes ? 0 : find_covers(boxes);
  if (columns == 0) return false;
  file(boxes, columns);

  std::size_t tests = 0;
  for (int e = 0; e < count(entries_); ++e) tests += starts_[entries_[e].end_cell] - e - 1;
  if (tests > most_tests_a_box * boxes.size()) return false;

  // Every pair is written, and only one that counts is kept, so there is no branch to mispredict.
  if (unsorted_.size() <= tests) unsorted_.resize(tests + 1);
  std::size_t found = 0;
  for (int e = 0; e < count(entries_); ++e) {
    const Entry one = entries_[e];
    for (int k = e + 1, end = starts_[one.end_cell]; k < end; ++k) {
      const Entry& other = entries_[k];
      unsorted_[found] = {std::min(one.index, other.index), std::max(one.index, other.index)};
      // Two boxes may share several strips, but one of them starts in the lowest of those.
      found += int{one.box.overlaps(other.box)} * std::max(one.starts_here, other.starts_here);
    }
  }
  limit_pairs(found);
  sort_pairs(std::span(unsorted_).first(found), count(boxes), pairs);
  return true;
}

}  // namespace sweeplab
