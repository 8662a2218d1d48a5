#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <set>
#include <string>

#include "base/errors.hpp"
#include "physics/geometry/space/hull.hpp"

// Qhull finds which points make each face. The numbers are all worked out here, and the faces are
// sorted, so that a hull has the same bits whichever build of Qhull found it.

extern "C" {
#include <libqhull_r/qhull_ra.h>
}

namespace sweeplab {
namespace {

/// Files round their numbers, so triangles this near to one plane are one face. It is a share of
/// the hull's size.
constexpr double coplanar = 3e-6;
constexpr double too_thin = 1e-4;

/// The height of a large tetrahedron among the points, over its length.
double plumpness_of(std::span<const Vec3> points) {
  const auto farthest = [&](const auto& distance) {
    return std::ranges::max(points, {}, distance);
  };
  const Vec3 a = farthest([&](const Vec3& p) { return length(p - points[0]); });
  const Vec3 b = farthest([&](const Vec3& p) { return length(p - a); });
  const auto from_line = [&](const Vec3& p) { return length(across(p - a, unit(b - a))); };
  const Vec3 c = farthest(from_line);
  const auto from_plane = [&](const Vec3& p) {
    return std::abs(dot(p - a, unit(cross(b - a, c - a))));
  };
  return std::min(from_line(c), from_plane(farthest(from_plane))) / length(b - a);
}

/// The points of each face, in order round it. There are none if Qhull gives up.
std::vector<std::vector<int>> loops_by_qhull(std::vector<coordT> coordinates) {
  std::string options = fmt::format("qhull Pp Q12 C-{}", coplanar);
  const auto qh = std::make_unique<qhT>();
  qh_zero(qh.get(), stderr);
  std::vector<std::vector<int>> loops;
  const bool is_found = qh_new_qhull(qh.get(), 3, count(coordinates) / 3, coordinates.data(), False,
                                     options.data(), nullptr, stderr) == 0;
  for (facetT* facet = qh->facet_list; is_found && facet->next != nullptr; facet = facet->next) {
    setT* vertices = qh_facet3vertex(qh.get(), facet);
    std::vector<int>& loop = loops.emplace_back(qh_setsize(qh.get(), vertices));
    for (int k = count(loop) - 1; k >= 0; --k)
      loop[k] = qh_pointid(qh.get(), static_cast<vertexT*>(qh_setdellast(vertices))->point);
    qh_settempfree(qh.get(), &vertices);
  }
  qh_freeqhull(qh.get(), False);
  int pieces_left = 0;
  int bytes_left = 0;
  qh_memfreeshort(qh.get(), &pieces_left, &bytes_left);
  return loops;
}

}  // namespace

Hull hull_of(std::span<const Vec3> points) {
  if (count(points) < 4)
    throw InputError(fmt::format("a hull needs at least 4 points, and this has {}", points.size()));
  if (!(plumpness_of(points) > too_thin))
    throw InputError(
        "its points lie in one plane, so their hull is flat and has no mass; add a point off that "
        "plane");

  Bounds3 box;
  for (const Vec3& point : points) box.include(point);
  std::vector<coordT> coordinates;
  for (const Vec3& point : points)
    for (int axis = 0; axis < 3; ++axis)
      coordinates.push_back((point - box.centre())[axis] / length(box.size()));
  std::vector<std::vector<int>> loops = loops_by_qhull(std::move(coordinates));
  if (loops.empty())
    throw InputError("no hull could be found for its points; remove those that nearly repeat");

  std::set<int> on_hull;
  for (const std::vector<int>& loop : loops) on_hull.insert(loop.begin(), loop.end());
  if (count(on_hull) > Hull::most_corners)
    throw InputError(fmt::format("its hull has {} corners, and the most is {}; use a coarser shape",
                                 on_hull.size(), Hull::most_corners));
  const std::vector<int> used(on_hull.begin(), on_hull.end());
  std::vector<Vec3> corners;
  corners.reserve(used.size());
  for (const int point : used) corners.push_back(points[point]);

  for (std::vector<int>& loop : loops) {
    for (int& point : loop)
      point = static_cast<int>(std::ranges::lower_bound(used, point) - used.begin());
    std::ranges::reverse(loop);  // Qhull goes clockwise.
    std::ranges::rotate(loop, std::ranges::min_element(loop));
  }
  std::ranges::sort(loops);
  return {std::move(corners), std::move(loops)};
}

}  // namespace sweeplab
