#include "physics/geometry/shape.hpp"

#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

ConvexPiece make_piece(const Polygon& outline, const std::vector<int>& indices) {
  const int n = count(outline);
  ConvexPiece piece;
  for (int k = 0; k < count(indices); ++k) {
    const int i = indices[k];
    const int j = indices[next_around(k, count(indices))];
    const Vec2 arriving = unit(outline[i] - outline[previous_around(i, n)]);
    const Vec2 leaving = unit(outline[next_around(i, n)] - outline[i]);
    const bool is_sharp = cross(arriving, leaving) > tolerances::coincident;
    const Corner corner{outline[i], -perp(unit(outline[j] - outline[i])), j != next_around(i, n),
                        is_sharp ? static_cast<float>(length(leaving - arriving)) : 0};
    // Edges in one line make one face, and it is surface if any part of it is.
    if (!piece.empty() && length(piece.back().normal - corner.normal) < tolerances::coincident)
      piece.back().seam = piece.back().seam && corner.seam;
    else
      piece.push_back(corner);
  }
  if (piece.size() > 3 &&
      length(piece.back().normal - piece.front().normal) < tolerances::coincident) {
    piece.back().seam = piece.back().seam && piece.front().seam;
    piece.erase(piece.begin());
  }
  return piece;
}

}  // namespace

Shape polygon_shape(Polygon outline) {
  Shape shape;
  const Moments moments = moments_of(outline);
  shape.area = moments.area;
  shape.inertia_per_mass = (moments.second.x.x + moments.second.y.y) / moments.area;
  for (const Vec2 p : outline) shape.radius = std::max(shape.radius, length(p));
  const auto pieces = convex_pieces(outline);
  for (const auto& indices : pieces) {
    shape.pieces.push_back(make_piece(outline, indices));
    for (int k = 2; k < count(indices) && pieces.size() > 1; ++k)
      shape.triangles.insert(shape.triangles.end(), {indices[0], indices[k - 1], indices[k]});
  }
  double perimeter = 0;
  for (int i = 0; i < count(outline); ++i)
    perimeter += length(outline[next_around(i, count(outline))] - outline[i]);
  const Vec2 size = bounds_of(outline).size();
  shape.thickness = std::min({4 * shape.area / perimeter, size.x, size.y});
  if (pieces.size() > 1)
    for (const int i : pieces[0]) shape.core += outline[i] / count(pieces[0]);
  shape.outline = std::move(outline);
  return shape;
}

// Each segment is a piece. Neighbours meet at a seam along the bisector of their turn.
Shape line_shape(const Polygon& points) {
  const int n = count(points);
  const double extent = length(bounds_of(points).size());
  // A tenth of a micron, unless the line is too small for that, or so long that rounding would
  // lose it.
  double half_width = std::clamp(1e-7, 1e-13 * extent, 5e-7 * extent);
  for (int i = 1; i < n; ++i)
    half_width = std::min(half_width, 1e-3 * length(points[i] - points[i - 1]));

  Shape shape;
  shape.outline.resize(2 * n);
  for (int i = 0; i < n; ++i) {
    const auto left_of = [&](int segment) {
      segment = std::clamp(segment, 0, n - 2);
      return perp(unit(points[segment + 1] - points[segment]));
    };
    const Vec2 mitre = (left_of(i - 1) + left_of(i)) / (1 + dot(left_of(i - 1), left_of(i)));
    shape.outline[i] = points[i] - half_width * mitre;
    shape.outline[2 * n - 1 - i] = points[i] + half_width * mitre;
    shape.radius = std::max(shape.radius, length(points[i]) + half_width * length(mitre));
  }
  for (int i = 0; i + 1 < n; ++i)
    shape.pieces.push_back(make_piece(shape.outline, {i, i + 1, 2 * n - 2 - i, 2 * n - 1 - i}));
  shape.area = signed_area(shape.outline);
  shape.line = points;
  return shape;
}

Shape disc_shape(double radius) {
  constexpr int sides = 32;
  return {regular_polygon(radius, sides),
          {},
          radius,
          pi * radius * radius,
          radius * radius / 2,
          {},
          2 * radius};
}

}  // namespace sweeplab
