#include "physics/world/collision.hpp"

#include "physics/geometry/space/cell_grid.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/world/placed_parts.hpp"
#include "support/space.hpp"

namespace sweeplab {
namespace {

std::vector<Contact> contacts_of(const State& state, double margin = 0.01) {
  std::vector<Contact> contacts;
  CollisionDetector().detect(state, std::vector<double>(state.bodies.size(), margin), contacts);
  return contacts;
}

State two_cubes(const Vec3& first_turn, double height, const Vec3& second_turn) {
  return lane_of(
             in_3d(fmt::format(
                 R"({{"type": "box", "rotation": {}}}, {{"type": "box", "position": [0, {}, 0], "rotation": {}}})",
                 json_of(first_turn), height, json_of(second_turn))))
      .start;
}

TEST(TwoCubes, ReduceAnOctagonToASquare) {
  const std::vector<Contact> contacts = contacts_of(two_cubes({}, 0.99, {0, 45, 0}));
  ASSERT_EQ(contacts.size(), 4);
  Numbers distances;
  for (const Contact& contact : contacts) {
    EXPECT_NEAR(contact.gap, -0.01, 1e-12);
    EXPECT_THAT(contact.normal, is_about({0, 1, 0}));
    distances.push_back(square(length(contact.point - contacts[0].point)));
  }
  std::ranges::sort(distances);
  EXPECT_THAT(distances, near_each({0, 0.5857864, 0.5857864, 2 * 0.5857864}, 1e-6));
}

TEST(TwoCubes, MeetEdgeToEdgeAtOnePoint) {
  const std::vector<Contact> contacts = contacts_of(two_cubes({45, 0, 0}, 1.4, {0, 0, 45}));
  ASSERT_EQ(contacts.size(), 1);
  EXPECT_THAT(contacts[0].point, is_about({0, 0.7, 0}));
  EXPECT_THAT(contacts[0].normal, is_about({0, 1, 0}));
  EXPECT_NEAR(contacts[0].gap, -0.01421356, 1e-8);
}

TEST(TwoCubes, KeepTheirKeysAsTheyTremble) {
  Random random(1);
  for (const double turn : {0, 20, 45}) {
    const State resting = two_cubes({}, 1, {0, turn, 0});
    const auto keys_of = [](const State& state) {
      std::vector<int> keys;
      for (const Contact& contact : contacts_of(state)) keys.push_back(contact.feature);
      return keys;
    };
    ASSERT_EQ(keys_of(resting).size(), 4);
    for (int trial = 0; trial < 200; ++trial) {
      State state = resting;
      state.shift(1, {any_vector(random, 1e-6), any_vector(random, 1e-6)});
      ASSERT_EQ(keys_of(state), keys_of(resting)) << turn << " " << trial;
    }
  }
}

TEST(Capsule, HasTwoPointsWhenItLiesAlongSomething) {
  const std::string lying =
      R"({"type": "capsule", "rotation": [0, 0, 90], "position": [0.1, 0.75, 0]})";
  for (const char* under : {R"({"type": "box"})", R"({"type": "ground", "position": [0, 0.5, 0]})",
                            R"({"type": "capsule", "radius": 0.5, "rotation": [0, 0, 90]})"}) {
    const std::vector<Contact> contacts =
        contacts_of(lane_of(in_3d(fmt::format("{}, {}", under, lying))).start);
    ASSERT_EQ(contacts.size(), 2) << under;
    EXPECT_GE(std::abs(contacts[0].point.x - contacts[1].point.x), 0.9 - 1e-9) << under;
    for (const Contact& contact : contacts) EXPECT_NEAR(contact.gap, 0, 1e-12) << under;
  }
}

std::string any_convex(Random& random) {
  std::string points;
  for (int k = 0; k < 14; ++k) points += (k > 0 ? ", " : "") + json_of(any_vector(random, 0.7));
  const std::array forms{
      fmt::format(R"("box", "size": {})", json_of(Vec3{0.7, 0.7, 0.7} + any_vector(random, 0.6))),
      fmt::format(R"("sphere", "radius": {})", random.uniform(0.1, 0.6)),
      fmt::format(R"("capsule", "radius": {})", random.uniform(0.05, 0.4)),
      fmt::format(R"("hull", "points": [{}])", points)};
  return fmt::format(R"({{"type": {}, "position": {}, "rotation": {}}})", forms[random.below(4)],
                     json_of(any_vector(random, 0.6)), json_of(any_vector(random, 180)));
}

// The least move that parts two convex things is the least overlap of their shadows on any axis.
TEST(AnyTwoParts, HaveANormalThatNoOtherAxisBeats) {
  Random random(5);
  int overlapping = 0;
  for (int trial = 0; trial < from_environment("SWEEPLAB_SHAPES", 1500); ++trial) {
    const std::string first = any_convex(random);
    const State state = lane_of(in_3d(first + ", " + any_convex(random))).start;
    PlacedParts placed;
    placed.place(state, Numbers{0, 0});
    const Convex3& a = placed.part_of(0, 0);
    const Convex3& b = placed.part_of(1, 0);
    const auto gap_along = [&](const Vec3& axis) {
      return b.lowest_along(axis) + a.lowest_along(-axis);
    };
    const Divide<Vec3> divide = widest_divide(a, b);
    ASSERT_NEAR(gap_along(divide.normal), divide.gap, 1e-9) << trial;
    for (int k = 0; k < 200; ++k)
      ASSERT_LE(std::min(0.0, gap_along(unit(k % 2 * divide.normal + any_vector(random, 0.1)))),
                divide.gap + 1e-9)
          << trial;

    const Manifold3 manifold = collide(a, b, 0);
    ASSERT_TRUE(std::abs(divide.gap) < 1e-3 || (manifold.size > 0) == (divide.gap < 0))
        << trial << " " << divide.gap;
    if (manifold.size == 0) continue;
    ++overlapping;
    ASSERT_NEAR(gap_along(manifold.normal), divide.gap, 0.07) << trial;
    for (const Manifold3::Point& point : manifold.found())
      ASSERT_GE(point.gap, gap_along(manifold.normal) - 1e-9) << trial;
  }
  EXPECT_GT(overlapping, 500);
}

TEST(ConvexHull, IsClosedAndHoldsEveryPoint) {
  Random random(6);
  for (int trial = 0; trial < 200; ++trial) {
    // On a coarse grid, many points are in one plane or repeat.
    std::vector<Vec3> points{{-1, -1, -1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int k = 0; k < trial; ++k) {
      const Vec3 p = any_vector(random, 2);
      points.push_back(trial % 2 == 0 ? p
                                      : Vec3{std::round(p.x), std::round(p.y), std::round(p.z)} +
                                            any_vector(random, trial % 4 == 1 ? 0 : 1e-6));
    }
    const Hull hull = hull_of(points);
    ASSERT_EQ(count(hull.corners) - count(hull.edges) + count(hull.faces), 2) << trial;
    for (const Hull::Face& face : hull.faces)
      for (const Vec3& point : points)
        ASSERT_LE(dot(face.normal, point - hull.corners[face.corners[0]]), 2e-4) << trial;
  }
  EXPECT_EQ(hull_of(box_hull({1, 2, 3}).corners).faces.size(), 6);
}

TEST(CellGrid, FindsThePairsThatTryingAllWould) {
  Random random(7);
  CellGrid grid;
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Bounds3> boxes(300);
    for (Bounds3& box : boxes) {
      const Vec3 at = any_vector(random, 6) + Vec3{trial % 8 == 7 ? 1e7 : 0, 0, 0};
      if (random.below(50) == 0) continue;
      box.include(at);
      box.include(at + any_vector(random, std::pow(4, random.below(1 + trial % 4)) / 2));
    }
    std::vector<std::pair<int, int>> expected;
    for (int i = 0; i < count(boxes); ++i)
      for (int j = i + 1; j < count(boxes); ++j)
        if (boxes[i].overlaps(boxes[j])) expected.emplace_back(i, j);
    std::vector<std::pair<int, int>> found;
    grid.find_pairs(boxes, found);
    ASSERT_EQ(found, expected) << trial;
  }
}

constexpr std::array movers{
    R"("type": "box")", R"("type": "sphere")",
    R"("type": "capsule", "radius": 0.5, "length": 0.3, "rotation": [90, 0, 0])"};

TEST(NearMiss, LeavesAFastBodyUntouched) {
  for (const char* mover : movers)
    for (const char* obstacle :
         {R"("type": "box")", R"("type": "sphere")", R"("type": "box", "rotation": [0, 30, 0])"})
      for (const double speed : {5, 40, 300}) {
        const Lane lane = lane_of(in_3d(
            fmt::format(
                R"({{{}, "static": true}}, {{{}, "position": [-4.3, 1.02, -2.1], "velocity": [{}, 0, {}]}})",
                obstacle, mover, speed, speed / 2),
            R"(, "gravity": 0)"));
        EXPECT_THAT(state_at(lane, 90).velocity_of(1).linear,
                    is_about({speed, 0, speed / 2}, 1e-12))
            << mover << obstacle << speed;
      }
}

TEST(FastBody, NeverPassesThroughAThinWall) {
  Random random(8);
  for (int trial = 0; trial < 60; ++trial) {
    const Lane lane = lane_of(
        in_3d(fmt::format(R"({{"type": "box", "size": [0.05, 400, 400], "static": true}},
        {{{}, "position": [-5, 0, 0], "velocity": {}, "spin": {}}})",
                          movers[trial % 3],
                          json_of(Vec3{random.uniform(30, 300), 0, 0} + any_vector(random, 10)),
                          json_of(any_vector(random, 600))),
              R"(, "gravity": 0)"));
    ASSERT_LT(state_at(lane, 30).position_of(1).x, 0) << trial;
  }
}

TEST(Seam, TripsNothingThatSlidesOverIt) {
  std::string tiles;
  std::string parts;
  for (int i = 0; i < 5; ++i)
    for (int k = 0; k < 4; ++k) {
      const std::string tile = fmt::format(
          R"({{"type": "box", "size": [2, 1, 2], "position": [{}, -0.5, {}])", 2 * i, 2 * k);
      tiles += tile + R"(, "static": true}, )";
      parts += (parts.empty() ? "" : ", ") + tile + "}";
    }
  for (const std::string& floor :
       {tiles, fmt::format(R"({{"type": "compound", "static": true, "parts": [{}]}}, )", parts)})
    for (const char* mover : movers)
      for (const char* method : {"pgs solver.sweeps=60", "direct", "soft-step", "tgs", "ffd"})
        for (const Vec3& velocity : {Vec3{6, 0, 0}, Vec3{4, 0, 4}, Vec3{7, 0, 2.3}}) {
          const Lane lane =
              lane_of(in_3d(fmt::format(
                          R"({}{{{}, "friction": 0, "position": [0, 0.5, 0], "velocity": {}}})",
                          floor, mover, json_of(velocity))),
                      fmt::format("solver.method={}", method));
          const State end = state_at(lane, 60);
          const int last = count(end.bodies) - 1;
          EXPECT_THAT(end.position_of(last), is_about(Vec3{0, 0.5, 0} + velocity, 2e-3))
              << floor.size() << mover << method << json_of(velocity);
        }
}

TEST(Seam, StillLetsAWallOnTheFloorStopABox) {
  for (const char* floor :
       {R"({"type": "ground"})",
        R"({"type": "box", "size": [20, 1, 20], "position": [0, -0.5, 0], "static": true})"})
    for (const char* mover : movers) {
      const Lane lane = lane_of(
          in_3d(fmt::format(
              R"({}, {{"type": "box", "size": [1, 0.7, 9], "position": [3, 0.35, 0], "static": true}},
          {{{}, "friction": 0, "position": [0, 0.5, 0], "velocity": [3, 0, 1]}})",
              floor, mover)),
          "solver.method=direct");
      EXPECT_THAT(state_at(lane, 90).position_of(2), is_about({2, 0.5, 1.5}, 1e-3))
          << floor << mover;
    }
}

}  // namespace
}  // namespace sweeplab
