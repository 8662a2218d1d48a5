#include "physics/fast/collision.hpp"

#include "physics/fast/contact_rows.hpp"
#include "support/simd.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// All that a detector gives.
Numbers findings_of(CollisionDetector& detector, const State& state, const Numbers& margins,
                    Paths paths) {
  std::vector<Contact> contacts;
  detector.detect(state, margins, contacts, paths);
  Numbers all;
  const auto keep = [&](auto... values) { (all.push_back(static_cast<double>(values)), ...); };
  for (const auto& [a, b] : detector.pairs()) keep(a, b);
  for (const int body : detector.bodies_in_doubt()) keep(body);
  for (const Contact& c : contacts)
    keep(c.a, c.b, c.normal.x, c.normal.y, c.point.x, c.point.y, c.gap, c.manifold, c.feature,
         c.offset.x, c.offset.y, c.parts, c.outlook);
  return all;
}

constexpr const char* mixed_crowd = R"({"objects": [{"type": "ground"},
    {"type": "pile", "count": 90, "shapes": ["box", "disc", "box", "disc", "L"], "size": [0.6, 0.4]},
    {"type": "pyramid", "base": 7, "size": [0.5, 0.5]},
    {"type": "polygon", "points": [[0, 0], [2, 0], [0.3, 0.2], [0.1, 0.2]], "name": "blade"},
    {"type": "disc", "radius": 1.5, "name": "wheel"}, {"type": "box", "name": "hub"},
    {"type": "weld", "a": "hub", "b": "wheel"}, {"type": "chain", "links": 4}]})";

/// Every other crowd is on a grid and square to it, which makes ties and shared corners.
void scatter(State& state, Random& random, bool on_grid) {
  for (int i = 0; i < count(state.bodies); ++i) {
    if (state.world->bodies[i].fixed()) continue;
    state.bodies[i] =
        on_grid
            ? BodyState{{0.1 * random.below(60), 0.1 * random.below(60)},
                        pi / 2 * random.below(4),
                        {}}
            : BodyState{{random.uniform(-4, 4), random.uniform(0, 8)}, random.uniform(-4, 4), {}};
  }
}

TEST(DetectorTwin, FindsWhatThePlainDetectorDoesAtEveryWidth) {
  Random random(11);
  State state = lane_of(mixed_crowd).start;
  CollisionDetector plain;
  DetectorTwin twin;
  for (int trial = 0; trial < from_environment("SWEEPLAB_CROWDS", 60); ++trial) {
    if (trial > 0) scatter(state, random, trial % 2 == 0);
    if (trial % 7 == 6) state.bodies[5].position = {1e7, -1e9};
    const double pace = std::array{0.0, 0.002, 0.02, 0.3, 1.0}[trial % 5];
    const auto draw = [&] { return pace * random.uniform(-1, 1); };
    Numbers margins;
    std::vector<Twist3> moves;
    for (const Body& body : state.world->bodies) {
      moves.emplace_back(body.fixed() ? Twist{} : Twist{{draw(), draw()}, draw()});
      margins.push_back(0.003 + fastest_point(moves.back(), body.radius()));
    }
    const Paths paths = trial % 3 == 0 ? Paths{} : Paths{moves, moves};
    const Numbers expected = findings_of(plain, state, margins, paths);
    for (const std::int64_t target : SimdChoice::all()) {
      const SimdChoice choice(target);
      ASSERT_TRUE(findings_of(twin, state, margins, paths) == expected)
          << trial << " " << hwy::TargetName(target);
    }
  }
}

TEST(DetectorTwin, MissesNoPairAmongBodiesThatCreep) {
  Random random(12);
  State state = lane_of(mixed_crowd).start;
  scatter(state, random, false);
  const Numbers margins(state.bodies.size());
  CollisionDetector plain;
  DetectorTwin twin;
  for (int frame = 0; frame < 200; ++frame) {
    for (int i = 1; i < count(state.bodies); ++i)
      if (state.world->bodies[i].has_shape()) state.bodies[i].position += 0.002 * direction(i);
    plain.find_pairs(state, margins);
    twin.find_pairs(state, margins);
    ASSERT_EQ(twin.pairs(), plain.pairs()) << frame;
  }
}

TEST(ContactRowsTwin, BuildsTheRowsOfThePlainLoop) {
  const Lane lane = lane_of(mixed_crowd, "objects.2.friction=0 objects.1.friction=0.3");
  const State state = state_at(lane, 20);
  std::vector<Contact> contacts;
  ContactFinder().foresee(state, lane.settings, AcrossGap::brakes, contacts);
  ASSERT_GT(contacts.size(), 100);

  const Numbers v_star = tentative_velocities_over_h(state, lane.settings.gravity3(), lane.dt);
  const Baumgarte baumgarte(0.2, 0.001, lane.dt);
  Problem plain;
  Problem tuned;
  build_rows(state, contacts, v_star, baumgarte, plain);
  build_rows(state, {}, v_star, baumgarte, tuned);
  add_contact_rows_quickly(state, contacts, v_star, baumgarte, tuned);
  const auto row_in = [](const Problem& problem, int i) {
    const RowCondition& row = problem.rows[i];
    const RowOfJ& j = planar(problem).j[i];
    const Block& block = problem.block_of(i);
    return std::tuple(row.kind, row.normal, row.b, row.bounds.lower, row.bounds.upper, row.mu,
                      row.compliance, row.inverse_diagonal, row.manifold, row.block, j.first,
                      j.second, j.axis.x, j.axis.y, j.turn_a, j.turn_b, block.source.kind,
                      block.source.index, block.source.key, block.first, block.size);
  };
  ASSERT_EQ(tuned.c, plain.c);
  for (int i = 0; i < plain.size(); ++i) ASSERT_EQ(row_in(tuned, i), row_in(plain, i)) << i;
}

}  // namespace
}  // namespace sweeplab
