#include "physics/methods/simulation.hpp"
#include "physics/world/gyroscopic.hpp"
#include "physics/world/measures.hpp"
#include "support/space.hpp"

namespace sweeplab {
namespace {

/// The centre, the diagonal of the tensor, and then I_xy, I_xz and I_yz.
void expect_mass_of(const std::string& object, const Vec3& centre, const Vec3& diagonal,
                    const Vec3& products) {
  const State start = lane_of(in_3d(object)).start;
  const Mat3 i = start.inertia_of(0);
  EXPECT_THAT(start.position_of(0), is_about(centre)) << object;
  EXPECT_THAT(Vec3(i.x.x, i.y.y, i.z.z), is_about(diagonal)) << object;
  EXPECT_THAT(Vec3(i.x.y, i.x.z, i.y.z), is_about(products)) << object;
  const Mat3 product = i * start.inverse_mass_of(0).angular;
  for (int k = 0; k < 3; ++k) EXPECT_THAT(product[k], is_about(world_axes[k], 1e-12));
}

TEST(InertiaTensor, IsThatOfTheClosedForms) {
  expect_mass_of(R"({"type": "box", "size": [1, 2, 3]})", {}, Vec3{13, 10, 5} / 12, {});
  expect_mass_of(R"({"type": "sphere"})", {}, {0.1, 0.1, 0.1}, {});
  expect_mass_of(R"({"type": "capsule"})", {}, {0.1664063, 0.0296875, 0.1664063}, {});
  expect_mass_of(R"({"type": "hull", "points": [[0,0,0], [1,0,0], [0,2,0], [0,0,3]]})",
                 {0.25, 0.5, 0.75}, {0.4875, 0.375, 0.1875}, {0.025, 0.0375, 0.075});
  expect_mass_of(
      R"({"type": "compound", "density": 1, "parts": [{"type": "box"}, {"type": "sphere", "position": [1, 0.5, 0]}]})",
      {0.3436592, 0.1718296, 0}, {0.3049414, 0.5626858, 0.6486006}, {-0.1718296, 0, 0});
}

TEST(InertiaTensor, HasPrincipalAxesThatMakeItDiagonal) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const Vec3 moments{1, trial % 2 == 0 ? 1 : 2.5, 3};
    const Mat3 tensor =
        turned_tensor(matrix_of(turn_by(any_vector(random, 3))), diagonal_matrix(moments));
    const Mat3 own = turned_tensor(transpose(principal_axes(tensor)), tensor);
    ASSERT_THAT(Vec3(own.x.y, own.x.z, own.y.z), is_about({}, 1e-12)) << trial;
  }
}

TEST(Quaternion, TurnsByTheRightHandAndGivesItsRotationVectorBack) {
  EXPECT_THAT(turn_by({0, 0, pi / 2}) * world_axes[0], is_about(world_axes[1], 1e-15));
  EXPECT_THAT(turn_by({pi / 2, 0, 0}) * turn_by({0, 0, pi / 2}) * world_axes[0],
              is_about(world_axes[2], 1e-15));
  EXPECT_THAT(rotation_vector_of(turn_by({0.3, -2, 1})), is_about({0.3, -2, 1}, 1e-14));
  EXPECT_THAT(rotation_vector_of(turn_by({0, 1.5 * pi, 0})), is_about({0, -pi / 2, 0}, 1e-14));
}

Lane tumbling_box(const Vec3& spin, const std::string& assignments) {
  return lane_of(
      in_3d(fmt::format(R"({{"type": "box", "size": [1, 2, 3], "spin": {}}})", json_of(spin)),
            R"(, "gravity": 0)"),
      assignments);
}

TEST(GyroscopicTerm, GivesTheReferenceSpinsAfterOneStep) {
  for (const char* method : {"pgs", "direct"}) {
    const std::string set = fmt::format("solver.method={} solver.gyroscopic=", method);
    EXPECT_THAT(spin_of(state_at(tumbling_box({600, 1200, 900}, set + "off"), 1), 0),
                is_about({600, 1200, 900}));
    EXPECT_THAT(spin_of(state_at(tumbling_box({600, 1200, 900}, set + "explicit"), 1), 0),
                is_about({720.8305, 1074.336, 1025.664}));
    const State after = state_at(tumbling_box({600, 1200, 900}, set + "implicit"), 1);
    EXPECT_THAT(spin_of(after, 0), is_about({721.5373, 1051.627, 1029.835}));
    EXPECT_NEAR(after.orientation_of(0).w, 0.9717130, 1e-7);
    EXPECT_THAT(after.orientation_of(0).v, is_about({0.1039520, 0.1515080, 0.1483685}));
  }
}

TEST(GyroscopicTerm, KeepsEnergyAndMomentumOnlyWhenImplicit) {
  for (const char* method : {"pgs", "tgs", "soft-step", "ffd"}) {
    const Lane lane = tumbling_box({600, 1200, 900}, fmt::format("solver.method={}", method));
    const State end = state_at(lane, 600);
    EXPECT_NEAR(kinetic_energy(end) / kinetic_energy(lane.start), 1, 1e-9) << method;
    EXPECT_NEAR(length(angular_momentum(end, 0)) / length(angular_momentum(lane.start, 0)), 1, 1e-9)
        << method;
  }
  EXPECT_THROW(state_at(tumbling_box({600, 1200, 900}, "solver.gyroscopic=explicit"), 600),
               Diverged);
}

TEST(GyroscopicTerm, KeepsTheEnergyOfAnyBoxAtAnySpin) {
  Random random(2);
  for (int trial = 0; trial < 2000; ++trial) {
    const Vec3 sides{random.uniform(0.01, 3), random.uniform(0.01, 3), random.uniform(0.01, 3)};
    const Mat3 inertia = Shape3({hull_part(box_hull(sides))}).inertia_per_mass;
    const Vec3 spin = any_vector(random, 600);
    const Vec3 next = tumbled(spin, inertia, 1.0 / 60, Gyroscopic::implicit);
    ASSERT_NEAR(dot(next, inertia * next) / dot(spin, inertia * spin), 1, 1e-8) << trial;
  }
}

TEST(IntermediateAxis, FlipsWithTheReferencePeriod) {
  const Lane lane = tumbling_box({10, 360, 10}, "");
  Simulation simulation;
  State state = lane.start;
  Numbers flips;
  double last = 1;
  for (int frame = 0; frame < 700; ++frame) {
    simulation.advance(lane, state, frame);
    const double own = (inverse_of(state.orientation_of(0)) * state.velocity_of(0).angular).y;
    if (own * last < 0) flips.push_back((frame + last / (last - own)) / 60);
    last = own;
  }
  ASSERT_GE(flips.size(), 3);
  EXPECT_NEAR(flips[0], 1.329525, 2e-5);
  EXPECT_NEAR((flips[2] - flips[0]) / 2, 3.387771, 1e-4);
}

TEST(Top, PrecessesAsTheReferenceDoes) {
  const std::string top = in_3d(
      R"({"type": "box", "name": "top", "size": [1, 0.2, 1], "rotation": [0, 0, -30], "position": [0.25, 0.4330127, 0],
      "spin": [874.8936, 1573.341, 0], "velocity": [0, 0, -0.2529883]}, {"type": "ball", "b": "top", "at": [0, 0, 0]})");
  EXPECT_THAT(state_at(lane_of(top, "solver.method=direct"), 60).position_of(0),
              is_about({0.1754853, 0.3863637, -0.2647050}, 3e-6));
  EXPECT_THAT(state_at(lane_of(top, "solver.method=direct solver.substeps=10"), 60).position_of(0),
              is_about({0.1359054, 0.4296593, -0.2166183}, 3e-6));
  // The closed form, which short steps approach.
  EXPECT_THAT(state_at(lane_of(top, "solver.method=direct solver.substeps=400"), 60).position_of(0),
              is_about({0.1325515, 0.4330127, -0.2119672}, 3e-4));
}

TEST(ConicalPendulum, GoesRoundAsTheReferenceDoes) {
  const Lane lane = lane_of(in_3d(
      R"({"type": "sphere", "name": "bob", "position": [0.6, -0.8, 0], "velocity": [0, 0, 2.121320]},
      {"type": "link", "a": [0, 0, 0], "b": "bob"})"));
  EXPECT_THAT(solve_of(lane).solves[0].final_c, near_each({8}, 1e-9));
  EXPECT_THAT(state_at(lane, 60).position_of(0),
              is_about({-0.5580056, -0.8014688, -0.2289839}, 2e-6));
}

}  // namespace
}  // namespace sweeplab
