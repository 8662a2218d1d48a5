#include "physics/geometry/space/hull.hpp"

#include <map>
#include <utility>

#include "base/errors.hpp"

namespace sweeplab {

Hull::Hull(std::vector<Vec3> its_corners, std::vector<std::vector<int>> loops)
    : corners(std::move(its_corners)) {
  std::map<std::pair<int, int>, int> face_along;
  for (std::vector<int>& loop : loops) {
    Vec3 area;  // Twice the face's, along its normal.
    for (int k = 0; k < count(loop); ++k) {
      const int next = loop[(k + 1) % count(loop)];
      area += cross(corners[loop[k]] - corners[loop[0]], corners[next] - corners[loop[0]]);
      face_along[{loop[k], next}] = count(faces);
    }
    faces.push_back({unit(area), std::move(loop)});
  }
  for (const auto& [ends, face] : face_along) {
    const auto other = face_along.find({ends.second, ends.first});
    if (other == face_along.end())
      throw InputError(
          "its points are too close together to make a hull; remove those that nearly repeat");
    if (ends.first < ends.second) edges.push_back({ends.first, ends.second, face, other->second});
  }
  edges_at.resize(corners.size());
  for (int k = 0; k < count(edges); ++k)
    for (const int end : {edges[k].from, edges[k].to}) edges_at[end].push_back(k);
}

Hull box_hull(const Vec3& size) {
  std::vector<Vec3> corners(8);
  for (int k = 0; k < 8; ++k) corners[k] = Bounds3{-size / 2, size / 2}.corner(k);
  return {std::move(corners),
          {{0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}}};
}

}  // namespace sweeplab
