#include "physics/constraints/joint.hpp"
#include "physics/constraints/rows.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/world/measures.hpp"
#include "support/space.hpp"

namespace sweeplab {
namespace {

Lane arm_on(std::string_view joint, const std::string& assignments = "solver.method=direct") {
  return lane_of(
      in_3d(fmt::format(
          R"({{"type": "box", "name": "arm", "mass": 3, "size": [2, 0.2, 0.4], "position": [1, 0, 0]}},
      {{"b": "arm", "at": [0, 0, 0], {}}})",
          joint)),
      assignments);
}

Twist3 first_acceleration(const Lane& lane) { return 60 * state_at(lane, 1).velocity_of(0); }
Numbers first_forces(const Lane& lane) { return solve_of(lane).solves[0].final_c; }

TEST(JointInSpace, GivesTheReferenceFirstStep) {
  const Vec3 u{0, 0.6, 0.8};
  const Lane hinge = arm_on(R"("type": "hinge", "axis": [0, 3, 4])");
  EXPECT_THAT(first_acceleration(hinge).angular, is_about(-5.968961 * u));
  EXPECT_THAT(first_forces(hinge), near_each({-18.08595, 0, 0, 15.67449, 10.74413}, 1e-5));
  EXPECT_THAT(first_acceleration(arm_on(R"("type": "hinge", "axis": [0, 3, 4], "motor_limit": 10)"))
                  .angular,
              is_about(-3.481894 * u));
  EXPECT_NEAR(first_forces(arm_on(R"("type": "hinge", "axis": [0, 3, 4], "motor_speed": 0)"))[0],
              24, 1e-6);
  EXPECT_THAT(
      first_acceleration(arm_on(R"("type": "ball")", "solver.method=direct objects.1.at=[0,0,0.2]"))
          .angular,
      is_about({-18.83743, 0, -4.662729}));
  EXPECT_THAT(first_acceleration(arm_on(R"("type": "prismatic", "axis": [3, 4, 0])")).linear,
              is_about({-4.8, -6.4, 0}));
  EXPECT_THAT(first_forces(arm_on(R"("type": "weld")")), near_each({0, 0, 30, 0, 30, 0}, 1e-6));
}

/// A joint's angle and its locks have the exact J only while its other rows are met.
TEST(JointInSpace, HasTheJacobianOfFiniteDifferences) {
  Random random(1);
  const std::array ties{
      R"("type": "ball")",
      R"("type": "weld")",
      R"("type": "hinge", "axis": [1, 2, 3], "limits": [-200, 200], "motor_speed": 9)",
      R"("type": "prismatic", "axis": [3, -1, 2], "limits": [-1, 1], "stiffness": 5)",
      R"("type": "link", "anchor_a": [0.1, 0.2, 0.3], "anchor_b": [0.3, 0, -0.2], "slack": true)",
      R"("type": "link", "anchor_a": [0.1, 0.2, 0.3], "length": 0, "stiffness": 4)"};
  int rows = 0;
  for (int trial = 0; trial < 240; ++trial) {
    const auto box = [&](const char* name) {
      return fmt::format(R"({{"type": "box", "name": "{}", "position": {}, "rotation": {}}})", name,
                         json_of(any_vector(random, 2)), json_of(any_vector(random, 170)));
    };
    const std::string first = box("a");
    State state = lane_of(in_3d(fmt::format(R"({}, {}, {{"a": "a", "b": "b", {}}})", first,
                                            box("b"), ties[trial % ties.size()])))
                      .start;
    const bool is_disturbed = trial % 12 >= 6;
    const Vec3 together = any_vector(random, 2);
    for (const int body : {0, 1})
      state.shift(body, {any_vector(random), is_disturbed ? any_vector(random) : together});
    const std::array<Twist3, 2> moves{Twist3{any_vector(random), any_vector(random)},
                                      Twist3{any_vector(random), any_vector(random)}};
    const auto after = [&](double t) {
      State moved = state;
      for (const int body : {0, 1}) moved.shift(body, t * moves[body]);
      return moved;
    };
    const State ahead = after(1e-6);
    const State behind = after(-1e-6);
    for_each_tie(state, [&](const Constraint& tie, const Ends& ends, const Source&) {
      for (int which = 0; which < tie.row_count(); ++which) {
        if (is_disturbed && tie.name(which).is_torque && !tie.name(which).text.starts_with("tilt"))
          continue;
        const double rate =
            (tie.plain_error({ahead, 0, 1}, which) - tie.plain_error({behind, 0, 1}, which)) / 2e-6;
        EXPECT_NEAR(tie.row3(ends, which).times(moves), rate, 1e-7)
            << trial << tie.name(which).text;
        ++rows;
      }
    });
  }
  EXPECT_GT(rows, 900);
}

TEST(ContactInSpace, HasTheJacobianOfFiniteDifferences) {
  Random random(2);
  const Lane lane = lane_of(in_3d(
      R"({"type": "box", "rotation": [10, 20, 30]}, {"type": "box", "position": [0.3, 0.9, 0.2], "rotation": [-40, 5, 70]})"));
  const Record record = solve_of(lane);
  ASSERT_FALSE(record.contacts.empty());
  for (const Contact& contact : record.contacts) {
    const std::array<Twist3, 2> moves{Twist3{any_vector(random), any_vector(random)},
                                      Twist3{any_vector(random), any_vector(random)}};
    State moved = lane.start;
    for (const int body : {0, 1}) moved.shift(body, 1e-7 * moves[body]);
    const auto carried = [&](int body) {
      return moved.to_world(body, lane.start.to_local(body, contact.point));
    };
    const Vec3 parting = (carried(1) - carried(0)) / 1e-7;
    const std::array axes{contact.normal, tangents_of(contact.normal)[0],
                          tangents_of(contact.normal)[1]};
    for (int which = 0; which < 3; ++which)
      EXPECT_NEAR(
          ContactConstraint(contact, lane.world()).row3({lane.start, 0, 1}, which).times(moves),
          dot(axes[which], parting), 1e-6);
  }
}

double travel_of_joint(const State& state) {
  const Joint& joint = state.world->joints[0];
  return as_joint(joint)->type.free->value(as_joint(joint)->frame, ends_of(state, joint));
}

constexpr std::array methods_for_joints{
    "pgs solver.sweeps=200",     "direct",       "newton", "tgs solver.sweeps=30",
    "soft-step solver.sweeps=8", "convex-newton"};

TEST(HingeInSpace, CountsItsTurnsUpToALimit) {
  for (const char* method : methods_for_joints) {
    const Lane lane =
        arm_on(R"("type": "hinge", "axis": [0, 1, 0], "motor_speed": 180, "limits": [-10, 500])",
               fmt::format("solver.method={}", method));
    EXPECT_NEAR(to_degrees(travel_of_joint(state_at(lane, 140))), 420, 3) << method;
    EXPECT_NEAR(to_degrees(travel_of_joint(state_at(lane, 240))), 500, 0.5) << method;
  }
}

TEST(JointInSpace, StopsAtItsLimitAndStaysTogether) {
  for (const char* method : methods_for_joints)
    for (const auto& [joint, limit] :
         {std::pair(R"("type": "hinge", "axis": [0, 3, 4], "limits": [-40, 0])", to_radians(-40)),
          {R"("type": "prismatic", "axis": [3, 4, 1], "limits": [-0.5, 0])", -0.5}}) {
      const Outcomes run = run_for(arm_on(joint, fmt::format("solver.method={}", method)), 120);
      EXPECT_NEAR(travel_of_joint(run.state), limit, 0.01) << method << joint;
      EXPECT_LT(run.worst.pin_gap.value(), 0.01) << method << joint;
      EXPECT_LT(kinetic_energy(run.state), 1e-3) << method << joint;
    }
}

TEST(SoftPin, HasAnExactAnswerThatHoldsTheWeight) {
  const Record record = solve_of(
      arm_on(R"("type": "weld")", "solver.method=soft-step objects.0.rotation=[20,30,0]"), 120);
  ASSERT_TRUE(record.solves[0].reference.has_answer());
  EXPECT_THAT(record.solves[0].reference.c, near_each(record.solves[0].final_c, 0.05));
  EXPECT_NEAR(record.solves[0].final_c[4], 30, 0.01);
}

TEST(DoorOnTwoHinges, KeepsSaneForcesAlthoughItsRowsRepeat) {
  const std::string door = on_ground(
      R"({"type": "box", "name": "door", "size": [1, 2, 0.1], "position": [0.5, 1.1, 0], "spin": [0, 90, 0], "velocity": [0, 0, -0.785]},
      {"type": "hinge", "b": "door", "at": [0, 0.4, 0], "axis": [0, 1, 0]}, {"type": "hinge", "b": "door", "at": [0, 1.8, 0], "axis": [0, 1, 0]},
      {"type": "box", "position": [5, 0.5, 0]})");
  for (const char* method : {"direct", "newton"}) {
    const Lane lane = lane_of(door, fmt::format("solver.method={}", method));
    EXPECT_EQ(run_for(lane, 120).warnings, 0) << method;
    const Record record = solve_of(lane, 120);
    EXPECT_LT(max_abs(record.solves[0].final_c), 50) << method;
    EXPECT_TRUE(record.solves[0].reference.has_answer()) << method;
  }
}

}  // namespace
}  // namespace sweeplab
