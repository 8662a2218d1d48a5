#include "physics/constraints/rows.hpp"
#include "physics/world/alter.hpp"
#include "scene/objects/builder.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// The example of docs/adding-a-solver.md: a point of each body, held together.
class Pin final : public Constraint {
 public:
  Pin(Vec2 anchor_a, Vec2 anchor_b) : anchor_a_(anchor_a), anchor_b_(anchor_b) {}

  int row_count() const override { return 2; }
  Row row(const Ends& ends, int which) const override {
    return ends.row_along(axis(which), ends.arm(ends.a, anchor_a_), ends.arm(ends.b, anchor_b_),
                          RowKind::equality);
  }
  double position_error(const Ends& ends, int which) const override {
    return dot(axis(which), ends.state.to_world(ends.b, anchor_b_) - place(ends));
  }
  Vec2 place(const Ends& ends) const override { return ends.state.to_world(ends.a, anchor_a_); }

 private:
  static Vec2 axis(int which) { return which == 0 ? Vec2{1, 0} : Vec2{0, 1}; }

  Vec2 anchor_a_;
  Vec2 anchor_b_;
};

Lane with_joint(Lane lane, int a, int b, std::shared_ptr<const Constraint> constraint) {
  Builder builder;
  builder.world = lane.world();
  builder.add_joint(a, b, std::move(constraint));
  lane.start.world = std::make_shared<World>(builder.world);
  return lane;
}

/// A 0.2 × 2 m bar, pinned by its top to a static disc above it. A chain's rows come before the
/// pin's, and a contact's after them.
Lane pinned_bar(const std::string& settings) {
  Lane lane = lane_of(R"({"objects": [{"type": "disc", "position": [-9, -8.5]},
      {"type": "disc", "static": true, "position": [0, 2]}, {"type": "box", "size": [0.2, 2], "position": [0, -1]},
      {"type": "chain", "links": 2, "hook": [9, 0], "angle": -90}, {"type": "ground", "position": [0, -9]}]})",
                      settings);
  return with_joint(lane, 1, 2, std::make_shared<Pin>(Vec2{0, -2}, Vec2{0, 1}));
}

TEST(Constraint, OfOnesOwnSwingsWithThePendulumsPeriod) {
  const double period = 2 * pi * std::sqrt((1 + (0.04 + 4) / 12) / 10);
  for (const char* method : {"pgs", "tgs", "block-pgs", "direct", "newton", "convex-newton"}) {
    Lane lane = pinned_bar(
        fmt::format("dt={} solver.warm_start=true solver.method={}", period / 200, method));
    lane.start.bodies[2] = {rotation(0.02) * Vec2{0, -1}, 0.02, {}};
    EXPECT_NEAR(state_at(lane, 100).bodies[2].angle, -0.02, 2e-4) << method;
    EXPECT_NEAR(state_at(lane, 250).bodies[2].angle, 0, 5e-4) << method;
  }
}

TEST(Constraint, RowsKnowTheirSourceAndKeepTheirForces) {
  const Lane lane = pinned_bar("solver.method=direct solver.warm_start=true");
  const Record record = solve_of(lane);
  EXPECT_THAT(record.solves[0].final_c, near_each({20, 10, 0, 10, 10, 0}, 1e-9));
  std::vector<Vec3> places;
  places.reserve(record.solves[0].problem.rows.size());
  for (int i = 0; i < record.solves[0].problem.size(); ++i)
    places.push_back(
        describe_row(record.solves[0].problem, i, record.before, record.contacts).place);
  EXPECT_THAT((Numbers{places[1].y, places[2].y, places[3].x, places[5].x}),
              near_each({-0.375, 0, 0, -9}));
  EXPECT_EQ(solve_of(lane, 1).solves[0].problem.c, record.solves[0].final_c);

  State state = lane.start;
  remove_bodies(state, {true, false, false, false, false, false, false});
  EXPECT_EQ(state.world->joints.at(0).b, 1);
  remove_bodies(state, {true, false, false, false, false, false});
  EXPECT_THAT(state.world->joints, testing::IsEmpty());
}

/// Keeps b level with a, by a row that may be soft or have bounds.
struct Hanger final : Constraint {
  Hanger(RowKind of_kind, Limits its_bounds, double its_compliance)
      : kind(of_kind), bounds(its_bounds), compliance(its_compliance) {}

  RowKind kind;
  Limits bounds;
  double compliance;

  int row_count() const override { return 1; }
  Row row(const Ends& ends, int /*which*/) const override {
    Row row = ends.row_along({0, 1}, {}, {}, kind);
    std::tie(row.bounds, row.compliance) = std::pair(bounds, compliance);
    return row;
  }
  double position_error(const Ends& ends, int /*which*/) const override {
    return (ends.state.bodies[ends.b].position - place(ends)).y;
  }
  Vec2 place(const Ends& ends) const override { return ends.state.bodies[ends.a].position; }
};

TEST(Constraint, GivesWayAtItsBoundOrByItsCompliance) {
  for (const char* method :
       {"jacobi", "pgs", "block-pgs", "direct", "newton", "convex-cg", "convex-newton"}) {
    const auto hung_by = [&](RowKind kind, Limits bounds, double compliance) {
      const auto hanger = std::make_shared<Hanger>(kind, bounds, compliance);
      return with_joint(
          lane_of(
              R"({"objects": [{"type": "disc", "static": true}, {"type": "disc", "position": [3, 0], "mass": 2}]})",
              fmt::format("solver.method={}", method)),
          0, 1, hanger);
    };
    EXPECT_NEAR(acceleration_of(hung_by(RowKind::bounded, {-1, 14}, 0)), 3, 1e-9) << method;
    EXPECT_NEAR(acceleration_of(hung_by(RowKind::bounded, {-1, 21}, 0)), 0, 1e-6) << method;
    // At rest, compliance · m g = β · sag / h².
    EXPECT_NEAR(state_at(hung_by(RowKind::equality, {}, 0.9), 300).bodies[1].position.y, -0.025,
                1e-6)
        << method;
  }
}

TEST(Constraint, EachRowIsTheRateOfItsPositionError) {
  const Lane lane = lane_of(
      R"({"objects": [{"type": "ground"}, {"type": "box", "name": "a", "position": [0, 0.5]},
      {"type": "box", "name": "b", "position": [0.2, 1.68], "angle": 30},
      {"type": "link", "a": "a", "b": "b", "anchor_a": [0.3, 0.1], "anchor_b": [-0.2, 0.4]}]})");
  const std::vector<Contact> contacts = solve_of(lane).contacts;
  ASSERT_EQ(contacts.size(), 3);
  Random random(4);
  State moved = lane.start;
  std::vector<Twist> nudges(3);
  for (int body = 1; body < 3; ++body) {
    nudges[body] =
        1e-7 * Twist{{random.uniform(-1, 1), random.uniform(-1, 1)}, random.uniform(-1, 1)};
    moved.bodies[body].position += nudges[body].linear;
    moved.bodies[body].angle += nudges[body].angular;
  }
  const auto check = [&](const Constraint& before, const Constraint& after, int a, int b,
                         int which) {
    EXPECT_NEAR(after.position_error({moved, a, b}, which) -
                    before.position_error({lane.start, a, b}, which),
                before.row({lane.start, a, b}, which).times(nudges), 1e-12);
  };
  const LinkConstraint link(lane.world().links[0], lane.world());
  check(link, link, 1, 2, 0);
  const Pin pin({0.3, 0.1}, {-0.2, 0.4});
  for (const int which : {0, 1}) check(pin, pin, 1, 2, which);
  const Motion motion(lane.start, moved);
  for (const Contact& contact : contacts)
    EXPECT_NEAR(motion.gap_of(contact) - contact.gap,
                ContactConstraint(contact, lane.world())
                    .row({lane.start, contact.a, contact.b}, 0)
                    .times(nudges),
                1e-12);
}

}  // namespace

}  // namespace sweeplab
