#include "physics/geometry/ccd.hpp"
#include "physics/geometry/manifold.hpp"
#include "physics/geometry/spatial_hash.hpp"
#include "physics/geometry/stencil.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

Vec2 random_point(Random& random, double reach = 1) {
  return {random.uniform(-reach, reach), random.uniform(-reach, reach)};
}

TEST(Polygon, MomentsMatchClosedForms) {
  const Moments square = moments_of(rectangle({1, 1}));
  EXPECT_THAT((Numbers{square.area, square.first.x, square.second.x.x, square.second.x.y,
                       square.second.y.y}),
              near_each({1, 0, 1.0 / 12, 0, 1.0 / 12}));
  Polygon l_shape{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  for (int winding = 0; winding < 2; ++winding, std::ranges::reverse(l_shape)) {
    const Moments m = moments_of(l_shape);
    EXPECT_THAT((Numbers{m.area, m.first.x, m.first.y, m.second.x.x, m.second.x.y, m.second.y.y}),
                near_each({3, 2.5, 2.5, 3, 1.75, 3}));
  }
}

TEST(Polygon, ConvexPiecesTileIt) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    Polygon outline = regular_polygon(1, 4 + random.below(30));
    for (Vec2& p : outline) p = random.uniform(0.2, 1) * p;
    double area = 0;
    for (const ConvexPiece& piece : polygon_shape(outline).pieces)
      for (int i = 0; i < count(piece); ++i) {
        area += cross(piece[i].point, piece[next_around(i, count(piece))].point) / 2;
        for (const Corner& other : piece)
          ASSERT_LT(dot(piece[i].normal, other.point - piece[i].point), 1e-9);
      }
    ASSERT_NEAR(area, signed_area(outline), 1e-12);
  }
}

TEST(Stencil, JoinsMarkedCellsIntoStrips) {
  Stencil stencil({{10, 10}, {18, 14}}, 2);
  for (const Vec2 point :
       {Vec2{10, 10}, {13, 11}, {17, 11}, {11, 13}, {9, 11}, {18, 11}, {infinity, 11}})
    stencil.mark(point);
  Numbers corners;
  for (const auto& [low, high] : stencil.strips())
    corners.insert(corners.end(), {low.x, low.y, high.x, high.y});
  EXPECT_THAT(corners, ElementsAre(10, 10, 14, 12, 16, 10, 18, 12, 10, 12, 12, 14));
}

TEST(SpatialHash, FindsWhatBruteForceFindsAmongMixedSizes) {
  Random random(3);
  SpatialHash hash;
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Bounds> boxes;
    for (int i = 0; i < 10 * trial; ++i) {
      const Vec2 corner = random_point(random, 20);
      boxes.push_back({corner, corner + std::pow(10, random.uniform(-3, 1.5)) *
                                            Vec2{random.uniform(0, 1), random.uniform(0, 1)}});
    }
    std::vector<std::pair<int, int>> expected;
    for (int i = 0; i < count(boxes); ++i)
      for (int j = i + 1; j < count(boxes); ++j)
        if (!boxes[i].within(boxes[j]).empty()) expected.emplace_back(i, j);
    std::vector<std::pair<int, int>> found;
    hash.build(boxes);
    hash.find_pairs(found);
    ASSERT_EQ(found, expected);
  }
}

TEST(Manifold, HasTwoPointsWithLastingNames) {
  const ConvexPiece lower = polygon_shape(rectangle({1, 1})).pieces[0];
  const auto resting = [&](Vec2 shift, double angle) {
    ConvexPiece upper = lower;
    for (Corner& corner : upper)
      corner = {shift + rotation(angle) * corner.point, rotation(angle) * corner.normal};
    return collide(lower, upper, 0.05);
  };
  const Manifold flat = resting({0.25, 0.99}, 0);
  ASSERT_EQ(flat.size, 2);
  EXPECT_EQ(flat.normal, (Vec2{0, 1}));
  EXPECT_THAT((Numbers{flat.points[0].position.x, flat.points[1].position.x, flat.points[0].gap}),
              near_each({0.5, -0.25, -0.01}));
  for (const double angle : {-0.01, 0.01})
    for (int k = 0; k < 2; ++k)
      EXPECT_EQ(resting({0.25, 0.99}, angle).points[k].feature, flat.points[k].feature);
  EXPECT_EQ(resting({0, 1.1}, 0).size, 0);
}

TEST(Accd, MatchesTheReferenceValues) {
  EXPECT_NEAR(additive_ccd({{{0, 1}, {-1, 0}, {1, 0}}}, {{{0, -2}, {}, {}}}).fraction, 0.45, 1e-12);
  const PointEdge grazing{{{-0.5, 1e-4}, {-1, 0}, {1, 0}}};
  const PointEdge slide{{{1, 0}, {}, {}}};
  EXPECT_EQ(additive_ccd(grazing, slide, 1, 100'000).iterations, 11'112);
  EXPECT_NEAR(additive_ccd(grazing, slide, 1, 10).fraction, 9e-4, 1e-15);
  EXPECT_TRUE(stays_clear_of_line(grazing, slide, 1));
}

TEST(Accd, APointThatSlidesFastAsItLandsGoesNineTenthsOfTheWay) {
  const PointEdge grazing{{{-0.5, 1e-9}, {-1, 0}, {1, 0}}};
  const PointEdge landing{{{1, -2e-9}, {}, {}}};
  EXPECT_LT(additive_ccd(grazing, landing).fraction, 1e-5);
  EXPECT_NEAR(safe_fraction(grazing, landing, 1), 0.45, 1e-4);
}

TEST(Accd, NeverPassesTheRootOfTheExactQuadratic) {
  Random random(4);
  int hits = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const PointEdge x{random_point(random), random_point(random), random_point(random)};
    const PointEdge m{random_point(random), random_point(random), random_point(random)};
    const double a = cross(m[2] - m[1], m[0] - m[1]);
    const double b = cross(x[2] - x[1], m[0] - m[1]) + cross(m[2] - m[1], x[0] - x[1]);
    const double root = std::sqrt(b * b - 4 * a * cross(x[2] - x[1], x[0] - x[1]));
    for (const double t : {(-b - root) / (2 * a), (-b + root) / (2 * a)}) {
      if (std::isnan(t) || t <= 0 || t >= 1 ||
          dot(x[0] - x[1] + t * (m[0] - m[1]), x[0] - x[2] + t * (m[0] - m[2])) > 0)
        continue;
      ++hits;
      ASSERT_LT(additive_ccd(x, m).fraction, t);
      ASSERT_LT(safe_fraction(x, m, 1), t);
      ASSERT_FALSE(stays_clear_of_line(x, m, 1));
    }
  }
  EXPECT_GT(hits, 300);
}

}  // namespace
}  // namespace sweeplab
