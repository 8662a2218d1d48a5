#include "physics/geometry/space/clipping.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace sweeplab {
namespace {

/// A corner of the incident face, as it is cut down.
struct Clipped {
  Vec3 point;
  int key = 0;  // Names the two edges that meet here.
  int next_edge =
      0;  // The one that leaves it: the incident face's are even, and the reference face's odd.
  double gap = 0;
};

constexpr int key_of(int one_edge, int other_edge) {
  return one_edge * 2 * Hull::most_corners + other_edge;
}

/// Of the faces at the deepest corner, the one that most nearly faces the reference face. It is one
/// of the two beside the most level edge there, so it holds that edge.
int incident_face(const Convex3& other, const Vec3& normal) {
  int face = 0;
  double least_slope = infinity;
  for (const int k : other.hull->edges_at[other.lowest_corner(normal)]) {
    const auto& [from, to, left, right] = other.hull->edges[k];
    const Vec3 along = other.edge(k).span();
    if (const double slope = square(dot(normal, along)) / dot(along, along); slope < least_slope) {
      least_slope = slope;
      face = dot(normal, other.normals[left]) <= dot(normal, other.normals[right]) ? left : right;
    }
  }
  return face;
}

// One step of Sutherland and Hodgman's clipping. A corner within η of the side counts as inside, so
// that two equal boxes keep the same four corners however they tremble.
void clip(const std::vector<Clipped>& polygon, const Vec3& corner, const Vec3& outwards, int side,
          double eta, std::vector<Clipped>& kept) {
  const double slack = eta * length(outwards);
  kept.clear();
  for (int k = 0; k < count(polygon); ++k) {
    const Clipped& from = polygon[k];
    const Clipped& to = polygon[k + 1 < count(polygon) ? k + 1 : 0];
    const double first = dot(outwards, from.point - corner);
    const double last = dot(outwards, to.point - corner);
    const bool leaves = last > slack;
    if (first <= slack) kept.push_back(from);
    if (first <= slack && leaves) {
      if (first >= -slack)
        kept.back().next_edge = side;
      else
        kept.push_back({Segment{from.point, to.point}.at(first / (first - last)),
                        key_of(from.next_edge, side), side});
    } else if (first > slack && last < -slack) {
      kept.push_back({Segment{from.point, to.point}.at(first / (first - last)),
                      key_of(side, from.next_edge), from.next_edge});
    }
  }
}

// The deepest point, the farthest from it, the one that then makes the largest triangle, and the
// one that adds most to that. A later point must win by 5%, or the choice would flicker.
void keep_four(std::vector<Clipped>& points, const Vec3& normal, double eta) {
  const auto choose = [&](int place, const auto& worth) {
    int best = place;
    for (int k = place + 1; k < count(points); ++k)
      if (worth(points[k]) > 1.05 * worth(points[best])) best = k;
    std::rotate(points.begin() + place, points.begin() + best, points.begin() + best + 1);
  };
  const auto area = [&](int from, int to, const Clipped& with) {
    return dot(normal,
               cross(points[to].point - points[from].point, with.point - points[from].point));
  };
  const double deepest = std::ranges::min(points, {}, &Clipped::gap).gap;
  choose(0, [&](const Clipped& one) { return one.gap <= deepest + eta ? 1 : 0; });
  choose(1,
         [&](const Clipped& one) { return length(across(one.point - points[0].point, normal)); });
  choose(2, [&](const Clipped& one) { return std::abs(area(0, 1, one)); });
  const double outside = -std::copysign(1.0, area(0, 1, points[2]));
  choose(3, [&](const Clipped& one) {
    return std::max(
        {0.0, outside * area(0, 1, one), outside * area(1, 2, one), outside * area(2, 0, one)});
  });
  points.resize(4);
}

}  // namespace

Manifold3 clip_to_face(const Convex3& own, int face, const Convex3& other, double margin) {
  const Vec3& normal = own.normals[face];
  const double eta = tolerance_of(own, other);
  const int incident = incident_face(other, normal);
  const std::vector<int>& corners = other.hull->faces[incident].corners;

  thread_local std::array<std::vector<Clipped>, 2> room;
  std::vector<Clipped>& polygon = room[0];
  std::vector<Clipped>& kept = room[1];
  polygon.clear();
  for (int k = 0; k < count(corners); ++k)
    polygon.push_back({other.points[corners[k]], key_of(2 * corners[k], 2 * corners[k]), 2 * k});
  int side = -1;
  own.for_each_side(face, [&](const Vec3& corner, const Vec3& outwards) {
    side += 2;
    double farthest = 0;
    for (const Clipped& one : polygon)
      farthest = std::max(farthest, dot(outwards, one.point - corner));
    if (farthest == 0) return;
    clip(polygon, corner, outwards, side, eta, kept);
    polygon.swap(kept);
  });

  kept.clear();
  for (Clipped& one : polygon) {
    one.gap = own.height_of(one.point, face);
    const auto repeats = [&](const Clipped& earlier) {
      return dot(one.point - earlier.point, one.point - earlier.point) <= eta * eta;
    };
    if (one.gap <= margin && (own.hull == nullptr || std::ranges::none_of(kept, repeats)))
      kept.push_back(one);
  }
  const auto sort = [&] { std::ranges::sort(kept, {}, &Clipped::key); };
  sort();
  if (count(kept) > 4) {
    keep_four(kept, normal, eta);
    sort();
  }

  Manifold3 result{normal, {}};
  // A ground's points are the other's own corners, whichever face they are found on.
  const int faces = own.hull != nullptr ? 1 + face + 1031 * incident : 0;
  for (const Clipped& one : kept)
    result.points[result.size++] = {one.point - one.gap * normal, one.gap,
                                    feature_of(faces, one.key)};
  return result;
}

}  // namespace sweeplab
