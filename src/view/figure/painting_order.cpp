#include "view/figure/painting_order.hpp"

#include <algorithm>
#include <ranges>

#include "view/figure/outlines.hpp"

namespace sweeplab {
namespace {

/// In pixels, but for z, which is its nearness.
Bounds3 box_on_screen(const Convex3& part, const Viewport& viewport) {
  Bounds3 box;
  for (const Vec3& point : part.points) {
    const Vec2 pixel = viewport.pixel(point);
    box.include(Vec3{pixel.x, pixel.y, viewport.scale * viewport.nearness(point)});
  }
  return box.grown(viewport.scale * part.rounding);
}

/// Whether a side of one convex outline has all of the other beyond it.
bool shuts_out(std::span<const Vec2> outline, std::span<const Vec2> other) {
  constexpr double hair = 0.25;  // In pixels.
  for (int k = 0; k < count(outline); ++k) {
    const Vec2 across = unit(perp(outline[(k + 1) % count(outline)] - outline[k]));
    const auto shadow_of = [&](std::span<const Vec2> points) {
      return std::ranges::minmax(
          points | std::views::transform([&](Vec2 point) { return dot(point, across); }));
    };
    const auto own = shadow_of(outline);
    const auto others = shadow_of(other);
    if (across != Vec2{} && (others.min > own.max - hair || others.max < own.min + hair))
      return true;
  }
  return false;
}

/// A plane between two parts. Any will do, and a face is the quickest to find.
Divide<Vec3> divide_between(const Convex3& a, const Convex3& b) {
  const double overlap = 0.01 * std::min(a.size, b.size);
  for (int face = 0; face < count(a.normals); ++face)
    if (const double gap = a.gap_from(face, b); gap > -overlap)
      return {.normal = a.normals[face], .gap = gap};
  return widest_divide(a, b);
}

}  // namespace

// A drawing has no depth, since it must also be an SVG file. So this is the painter's algorithm.
// Sorting by their middles is wrong for a long plank on a small box. But two convex parts have a
// plane between them, and the one on the viewer's side of it can never be hidden by the other.
std::vector<int> painting_order(std::span<const Convex3> parts, const Viewport& viewport) {
  // In a larger crowd the parts are small, and their middles do.
  constexpr int most_compared = 450;
  std::vector<Bounds3> boxes;
  std::vector<int> by_middles;
  for (const Convex3& part : parts) {
    const Bounds3& box = boxes.emplace_back(box_on_screen(part, viewport));
    if (!box.empty() && std::isfinite(length(box.size())) &&
        in_plane(box).overlaps(viewport.area.grown(50)))
      by_middles.push_back(count(boxes) - 1);
  }
  // There, something that is far larger than the rest is a floor or a wall.
  const bool is_crowd = count(by_middles) > most_compared;
  const double usual =
      is_crowd ? length(boxes[by_middles[by_middles.size() / 2]].size()) : infinity;
  std::ranges::stable_sort(by_middles, {}, [&](int i) {
    return length(boxes[i].size()) > 8 * usual ? boxes[i].low.z : boxes[i].centre().z;
  });
  if (is_crowd) return by_middles;

  // Two that do not overlap in the picture need no order, and to give them one could make a ring.
  std::vector<std::vector<Vec2>> outlines(parts.size());
  for (const int k : by_middles) outlines[k] = silhouette_of(parts[k], viewport);
  std::vector<std::vector<int>> behind(parts.size());
  for (int k = 0; k < count(by_middles); ++k)
    for (int m = 0; m < k; ++m) {
      const int near = by_middles[k];
      const int far = by_middles[m];
      if (!in_plane(boxes[near]).overlaps(in_plane(boxes[far])) ||
          shuts_out(outlines[near], outlines[far]) || shuts_out(outlines[far], outlines[near]))
        continue;
      double lean = 1;
      if (boxes[near].low.z < boxes[far].high.z) {
        const Divide<Vec3> divide = divide_between(parts[far], parts[near]);
        const bool cross = parts[far].hull == nullptr && parts[near].hull == nullptr &&
                           divide.gap < -0.9 * (parts[far].rounding + parts[near].rounding);
        lean = cross ? 1 : dot(divide.normal, viewport.axes.z);
      }
      if (lean > 1e-6) behind[near].push_back(far);
      if (lean < -1e-6) behind[far].push_back(near);
    }

  // Each part waits for those behind it. Three that cover each other in a ring have no right order.
  std::vector<int> order;
  std::vector<bool> is_reached(parts.size());
  const auto draw = [&](const auto& again, int part) -> void {
    if (is_reached[part]) return;
    is_reached[part] = true;
    for (const int other : behind[part]) again(again, other);
    order.push_back(part);
  };
  for (const int part : by_middles) draw(draw, part);
  return order;
}

}  // namespace sweeplab
