#include "physics/geometry/shape.hpp"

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
    const Corner corner{outline[i], -perp(unit(outline[j] - outline[i])), j != next_around(i, n),
                        cross(arriving, leaving) > 1e-9};
    // Edges in one line make one face, and it is surface if any part of it is.
    if (!piece.empty() && length(piece.back().normal - corner.normal) < 1e-9)
      piece.back().seam = piece.back().seam && corner.seam;
    else
      piece.push_back(corner);
  }
  if (piece.size() > 3 && length(piece.back().normal - piece.front().normal) < 1e-9) {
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
