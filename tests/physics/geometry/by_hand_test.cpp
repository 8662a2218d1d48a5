#include "base/random.hpp"
#include "base/text.hpp"
#include "physics/methods/rows/detection.hpp"
#include "support/support.hpp"

// Collision detection as it is stepped. The figures were all worked out by hand.
namespace sweeplab {
namespace {

PairRecord box_and_triangle(Vec2 shift = {}) {
  const Lane lane = lane_of(fmt::format(
      R"({{"gravity": 0, "objects": [{{"type": "polygon", "points": [[0, 0], [4, 0], [4, 2], [0, 2]], "static": true}},
          {{"type": "polygon", "points": [[2, 1.5], [5, 1.8], [3, 4]], "position": [{}, {}]}}]}})",
      shift.x, shift.y));
  return Detection(lane.start, lane).record_pair(0, 1);
}

Numbers flat(std::initializer_list<Vec2> points) {
  Numbers numbers;
  for (const Vec2 point : points) numbers.insert(numbers.end(), {point.x, point.y});
  return numbers;
}

TEST(SeparatingAxes, TryEachFaceAndThenClip) {
  const PairRecord pair = box_and_triangle();
  Numbers gaps(pair.notes.axes.size());
  for (const auto& [of_second, face, gap] : pair.notes.axes)
    gaps[of_second ? 4 + pair.second.face_numbers[face] : pair.first.face_numbers[face]] = gap;
  EXPECT_THAT(gaps, near_each({-4, -2, -0.5, -5, -0.6965260, -4.910511, -2.414039}, 1e-6));

  const CollisionNotes::Clip clip = pair.notes.clip.value();
  EXPECT_EQ(std::tuple(clip.on_second, pair.first.face_numbers[clip.reference],
                       pair.second.face_numbers[clip.incident]),
            std::tuple(false, 2, 0));
  EXPECT_NEAR(dot(pair.manifold.normal, pair.second.corners[0].normal), -0.9950372, 1e-7);
  ASSERT_EQ(clip.ends.size(), 2);
  EXPECT_THAT(flat({clip.ends[0].position, clip.ends[1].position}), near_each({4, 1.7, 2, 1.5}));
  ASSERT_EQ(pair.contacts.size(), 2);
  for (const int k : {0, 1}) {
    EXPECT_NEAR(clip.ends[k].gap, k == 0 ? -0.3 : -0.5, 1e-12);
    EXPECT_EQ(pair.contacts[k].gap, clip.ends[k].gap);
  }
}

TEST(Gjk, EnclosesTheOriginAndEpaFindsTheDepth) {
  const GjkRecord record = box_and_triangle().gjk.value();
  ASSERT_EQ(record.gjk.size(), 2);
  EXPECT_THAT(
      flat({record.start.point(), record.gjk[0].found.point(), record.gjk[1].found.point()}),
      near_each({-2, -0.5, 5, 1.8, 5, -0.2}));
  EXPECT_NEAR(record.gjk[1].upper, 0.1492907, 1e-7);
  Numbers bounds;
  for (const SupportSearch& search : record.epa)
    bounds.insert(bounds.end(), {search.lower, search.upper});
  ASSERT_THAT(bounds, near_each({0.1492907, 4.112280, 0.4139058, 0.5851771, 0.5, 0.5}, 1e-6));
  EXPECT_THAT(flat({record.epa[0].found.point(), record.epa[1].found.point(), record.normal}),
              near_each({-1, 4, 2, -0.5, 0, 1}));
}

TEST(Gjk, FindsTheDistanceWhichSeparatingAxesMayUnderstate) {
  const GjkRecord raised = box_and_triangle({0, 1}).gjk.value();
  ASSERT_EQ(raised.gjk.size(), 3);
  EXPECT_THAT(
      flat({raised.start.point(), raised.gjk[0].found.point(), raised.gjk[1].found.point()}),
      near_each({-2, 0.5, 5, 0.8, 2, 0.5}));
  EXPECT_THAT((Numbers{raised.gjk[0].upper, raised.gjk[1].upper, raised.gap}),
              near_each({2.061553, 0.5851771, 0.5}, 1e-6));
  EXPECT_THAT(flat({raised.nearest.on_first, raised.nearest.on_second}), near_each({2, 2, 2, 2.5}));

  const PairRecord moved = box_and_triangle({3, 1});
  CollisionNotes notes;
  collide(moved.first.corners, moved.second.corners, 100, &notes);
  EXPECT_NEAR(std::ranges::max(notes.axes, {}, &CollisionNotes::Axis::gap).gap, 1, 1e-12);
  EXPECT_NEAR(moved.gap().value(), 1.118034, 1e-6);
}

/// Its corners are on an ellipse. Every other one is a box on a grid, so that faces tie and touch.
Polygon random_convex(Random& random, bool on_grid) {
  const auto whole = [&](double most) { return std::floor(random.uniform(1, most)); };
  const Vec2 centre = on_grid ? Vec2{whole(5) / 2, whole(5) / 2}
                              : Vec2{random.uniform(-1.2, 1.2), random.uniform(-1.2, 1.2)};
  Polygon points = on_grid ? rectangle({whole(3), whole(3)}) : Polygon{};
  const int corners = on_grid ? 0 : 2 + static_cast<int>(whole(9));
  const Mat2 shape = rotation(random.uniform(0, pi)) * Mat2{{random.uniform(0.1, 2), 0}, {0, 1}};
  for (int i = 0; i < corners; ++i)
    points.push_back(shape * direction(2 * pi * (i + random.uniform(0, 0.9)) / corners));
  for (Vec2& point : points) point += centre;
  return points;
}

std::vector<Corner> corners_of(const Polygon& points) {
  std::vector<Corner> corners;
  corners.reserve(points.size());
  for (int i = 0; i < count(points); ++i)
    corners.push_back({points[i], -perp(unit(points[next_around(i, count(points))] - points[i]))});
  return corners;
}

double distance_by_trying_all(const Polygon& a, const Polygon& b) {
  double least = infinity;
  for (const auto& [edges, points] : {std::pair{&a, &b}, {&b, &a}})
    for (int i = 0; i < count(*edges); ++i)
      for (const Vec2 point : *points)
        least = std::min(
            least, nearest_on_edge(point, (*edges)[i], (*edges)[next_around(i, count(*edges))])
                       .distance());
  return least;
}

TEST(Gjk, WithEpaAgreesWithSeparatingAxesOnSeededShapes) {
  Random random(3);
  int overlaps = 0;
  const int trials = from_environment("SWEEPLAB_SHAPES", 4000);
  for (int trial = 0; trial < trials; ++trial) {
    const Polygon a = random_convex(random, trial % 2 == 0);
    const Polygon b = random_convex(random, trial % 2 == 0);
    CollisionNotes notes;
    collide(corners_of(a), corners_of(b), 100, &notes);
    const double by_axes = std::ranges::max(notes.axes, {}, &CollisionNotes::Axis::gap).gap;
    const GjkRecord record(a, b);
    overlaps += by_axes < 0 ? 1 : 0;
    ASSERT_NEAR(record.gap, by_axes < 0 ? by_axes : distance_by_trying_all(a, b), 1e-8) << trial;
    EXPECT_LT(length(record.nearest.point() - record.gap * record.normal), 1e-7) << trial;

    // Along its normal, the difference's nearest corner has that same gap.
    const auto height = [&](Vec2 point) { return dot(record.normal, point); };
    EXPECT_NEAR(height(std::ranges::min(minkowski_difference(a, b), {}, height)), record.gap, 1e-7)
        << trial;
  }
  EXPECT_GT(overlaps, trials / 4);
  EXPECT_LT(overlaps, 3 * trials / 4);
}

TEST(Gjk, TakesADiscAsItsCentreAndAgreesWithTheEngine) {
  Random random(4);
  for (int trial = 0; trial < 300; ++trial) {
    const Lane lane = lane_of(fmt::format(
        R"({{"objects": [{{"type": "disc", "position": [{}, {}]}}, {{"type": "{}", "angle": 20}}]}})",
        random.uniform(-0.7, 0.7), 0.7 - trial / 300.0, trial % 3 == 0 ? "disc" : "box"));
    const PairRecord pair = Detection(lane.start, lane).record_pair(0, 1);
    ASSERT_EQ(pair.manifold.size, 1) << trial;
    EXPECT_NEAR(pair.gap().value(), pair.manifold.points[0].gap, 1e-9) << trial;
  }
}

constexpr auto all_broad_phases =
    std::to_array({BroadPhase::grid, BroadPhase::uniform_grid, BroadPhase::all_pairs,
                   BroadPhase::sweep_and_prune, BroadPhase::tree});

std::vector<Bounds> eight_boxes() {
  return {{{0, 0}, {1.5, 1.5}},   {{1, 1}, {2.5, 2.5}},     {{0.5, 4.5}, {1.8, 5.5}},
          {{3, 0.2}, {4.5, 1.2}}, {{2.2, 2.2}, {3.5, 3.5}}, {{5, 3}, {6.5, 4.5}},
          {{6, 4.2}, {7.5, 5.5}}, {{6.2, 0.5}, {7.8, 1.8}}};
}

/// Each as "0-1", with "n" for a node.
std::string tests_in(const BroadPhaseRecord& record) {
  std::vector<std::string> tests;
  const auto name = [&](int box) { return record.is_node(box) ? "n" : std::to_string(box); };
  for (const BroadPhaseRecord::Move& move : record.moves)
    if (move.kind == BroadPhaseRecord::Move::Kind::test)
      tests.push_back(name(move.a) + "-" + name(move.b));
  return joined(tests, " ");
}

std::string shape_of(const BroadPhaseRecord& tree, int number) {
  return tree.is_node(number) ? fmt::format("({} {})", shape_of(tree, tree.node(number).left),
                                            shape_of(tree, tree.node(number).right))
                              : std::to_string(number);
}

TEST(BroadPhases, MakeTheTestsThatWereCountedByHand) {
  const auto run = [](BroadPhase way) { return run_broad_phase(way, eight_boxes(), {1000, 2.0}); };
  for (const BroadPhase way : all_broad_phases)
    EXPECT_THAT(run(way).pairs, ElementsAre(std::pair(0, 1), std::pair(1, 4), std::pair(5, 6)));
  EXPECT_EQ(run(BroadPhase::all_pairs).tests, 28);

  const BroadPhaseRecord grid = run(BroadPhase::uniform_grid);
  EXPECT_EQ(std::tuple(tests_in(grid), grid.entries, grid.cells),
            std::tuple("0-1 1-3 1-4 5-6", 15, 11));

  EXPECT_EQ(tests_in(run(BroadPhase::sweep_and_prune)), "0-2 0-1 2-1 1-4 4-3 5-6 5-7 6-7");
  std::vector<Bounds> turned = eight_boxes();
  for (Bounds& box : turned) box = {{box.low.y, box.low.x}, {box.high.y, box.high.x}};
  EXPECT_EQ(run_broad_phase(BroadPhase::sweep_and_prune, turned).tests, 11);

  const BroadPhaseRecord tree = run(BroadPhase::tree);
  EXPECT_EQ(shape_of(tree, 8), "(((0 1) (4 2)) ((3 7) (5 6)))");
  EXPECT_EQ(tree.tests, 15);
  const std::string tests = tests_in(tree);
  EXPECT_EQ(std::ranges::count_if(
                words(tests), [](std::string_view test) { return test.find('n') == test.npos; }),
            6);
}

TEST(BroadPhases, AllGiveTheSamePairsOnSeededBoxes) {
  for (int seed = 1; seed <= 200; ++seed) {
    Random random(seed);
    // Half of the scenes are on a grid, so that many boxes just touch.
    const auto number = [&](double least, double most) {
      return seed % 2 == 0 ? std::round(random.uniform(least, most)) : random.uniform(least, most);
    };
    std::vector<Bounds> boxes(seed % 70);
    for (Bounds& box : boxes) {
      const double most = random.uniform(0, 1) < 0.1 ? 30 : 3;
      const Vec2 low{number(-10, 10), number(-10, 10)};
      if (random.uniform(0, 1) < 0.95) box = {low, low + Vec2{number(0, most), number(0, 3)}};
    }
    std::vector<std::pair<int, int>> expected;
    for (int i = 0; i < count(boxes); ++i)
      for (int j = i + 1; j < count(boxes); ++j)
        if (!boxes[i].within(boxes[j]).empty()) expected.emplace_back(i, j);
    for (const BroadPhase way : all_broad_phases)
      EXPECT_EQ(run_broad_phase(way, boxes, {0, seed % 50 == 0 ? 1e-9 : 1.0 + seed % 3}).pairs,
                expected)
          << seed << " " << static_cast<int>(way);
  }
}

TEST(BroadPhases, GrowAsTheBookSays) {
  const auto growth = [](BroadPhase way) {
    const auto tests = [way](int n) {
      return static_cast<double>(run_broad_phase(way, tiled(eight_boxes(), n)).tests);
    };
    return std::log(tests(2048) / tests(128)) / std::log(16);
  };
  EXPECT_NEAR(growth(BroadPhase::all_pairs), 2, 0.01);
  EXPECT_NEAR(growth(BroadPhase::sweep_and_prune), 1.5, 0.1);
  for (const BroadPhase way : {BroadPhase::grid, BroadPhase::uniform_grid, BroadPhase::tree})
    EXPECT_NEAR(growth(way), 1, 0.15);
}

TEST(Detection, HasTheContactsThatTheStepSolves) {
  const Lane lane = lane_of("pyramid", "solver.retries=0 solver.method=pgs");
  const Record record = solve_of(lane, 10);
  const Detection detection(record.before, lane);
  Numbers gaps;
  for (const auto& [a, b] : detection.pairs())
    for (const Contact& contact : detection.record_pair(a, b).contacts) gaps.push_back(contact.gap);
  Numbers expected;
  for (const Contact& contact : record.contacts) expected.push_back(contact.gap);
  EXPECT_THAT(expected, Not(testing::IsEmpty()));
  EXPECT_EQ(gaps, expected);
}

}  // namespace
}  // namespace sweeplab
