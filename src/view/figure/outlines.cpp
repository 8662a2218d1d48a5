#include "view/figure/outlines.hpp"

#include <algorithm>

namespace sweeplab {

// Andrew's monotone chain: the lower half from the left, and then the upper half from the right.
std::vector<Vec2> outline_round(std::vector<Vec2> points) {
  std::erase_if(points, [](Vec2 p) { return !std::isfinite(p.x + p.y); });
  std::ranges::sort(points, {}, [](Vec2 p) { return std::pair(p.x, p.y); });
  std::vector<Vec2> hull;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const std::size_t start = hull.size();
    for (const Vec2 point : points) {
      while (hull.size() >= start + 2 &&
             cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

std::vector<Vec2> rim_of(const FrictionCone& cone) {
  constexpr int of_a_disc = 48;
  std::vector<Vec2> rim(cone.corner_count() > 0 ? cone.corner_count() : of_a_disc);
  for (int k = 0; k < count(rim); ++k)
    rim[k] = cone.corner_count() > 0 ? cone.corner(k) : direction(2 * pi * k / of_a_disc);
  return rim;
}

std::vector<Vec2> stadium_round(Vec2 from, Vec2 to, double radius) {
  const int pieces =
      static_cast<int>(std::clamp(2.2 * std::sqrt(std::max(0.0, radius)), 3.0, 40.0));
  const Vec2 turn{std::cos(pi / pieces), std::sin(pi / pieces)};
  std::vector<Vec2> outline;
  Vec2 spoke = radius * perp(unit(to - from));
  for (const Vec2 end : {from, to})
    for (int k = 0; k <= pieces; ++k) {
      if (k > 0) spoke = turn.x * spoke + turn.y * perp(spoke);
      if (k > 0 || from != to) outline.push_back(end + spoke);
    }
  return outline;
}

std::vector<Vec2> silhouette_of(const Convex3& part, const Viewport& viewport) {
  if (part.hull == nullptr)
    return stadium_round(viewport.pixel(part.core().from), viewport.pixel(part.core().to),
                         viewport.scale * part.rounding);
  std::vector<Vec2> corners;
  for (const Vec3& point : part.points) corners.push_back(viewport.pixel(point));
  return outline_round(std::move(corners));
}

}  // namespace sweeplab
