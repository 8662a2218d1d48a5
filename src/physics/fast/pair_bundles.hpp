#pragma once

#include <array>
#include <span>

#include "base/fast/simd.hpp"
#include "physics/geometry/manifold.hpp"

// The narrow phase of boxes and discs, laid out for SIMD.
namespace sweeplab {

/// Pairs of one kind, and what `collide` and `widest_divide` give for each.
struct alignas(sizeof(double) * widest_simd) PairBundle {
  using Field = std::array<double, widest_simd>;

  struct Point {
    Field x;
    Field y;
    Field gap;
    Field feature;
  };

  /// A box's first corner, or a disc's place among the circles.
  std::array<std::array<int, widest_simd>, 2> shapes;
  Field margin;

  Field size;
  Field place;
  Field normal_x;
  Field normal_y;
  std::array<Point, 2> points;
  Field divide_x;  ///< For a box and a disc, these three may differ by rounding.
  Field divide_y;
  Field divide_gap;
};

/// How many of a pair's two shapes are discs. A box comes first.
enum class Discs { none, one, both };

struct PlacedShapes {
  std::span<const Corner> corners;
  std::span<const Circle> circles;
};

void collide_bundles(std::span<PairBundle> bundles, Discs discs, const PlacedShapes& shapes);

}  // namespace sweeplab
