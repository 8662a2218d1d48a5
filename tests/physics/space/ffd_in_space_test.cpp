#include "physics/methods/ffd/nearest.hpp"
#include "physics/methods/ffd/record.hpp"
#include "support/space.hpp"

namespace sweeplab::ffd {
namespace {

/// The body is sunk a little, so that it still touches after half a move.
Twist3 after_impact(const char* type, const Vec3& velocity, const Vec3& spin, const char* model) {
  const std::string scene = on_ground(
      fmt::format(
          R"({{"type": "{}", "friction": 0.5, "position": [0, 0.5, 0], "velocity": {}, "spin": {}}})",
          type, json_of(velocity), json_of(to_degrees(1) * spin)),
      R"(, "gravity": 0, "dt": 1e-9)");
  return state_at(lane_of(scene, fmt::format(
                                     "solver.method=ffd solver.substeps=1 solver.friction_model={}",
                                     model)),
                  1)
      .velocity_of(1);
}

TEST(FfdInSpace, GivesTheReferenceVelocities) {
  const auto is = [](const Numbers& expected) {
    return testing::ResultOf(six, near_each(expected, 1e-6));
  };
  EXPECT_THAT(after_impact("box", {1.6, -1, 1.2}, {}, "ffd"), is({1.44, 0, 1.08, 0.36, 0, -0.48}));
  EXPECT_THAT(after_impact("box", {1.6, -1, 1.2}, {}, "coulomb"), is({1.2, 0, 0.9, 0.9, 0, -1.2}));
  EXPECT_THAT(after_impact("box", {0, -1, 0}, {0, 6, 0}, "ffd"), is({0, 0, 0, 0, 5.292893, 0}));
  EXPECT_NEAR(after_impact("box", {0, -1, 0}, {0, 6, 0}, "coulomb").angular.y, 3.878680, 1e-6);
  EXPECT_THAT(after_impact("box", {2, -1, 0}, {0, 3, 0}, "ffd"),
              is({1.847137, 0, 0, 0, 2.773444, -0.4585894}));
  EXPECT_THAT(after_impact("sphere", {4, -1, 3}, {}, "ffd"),
              is({3.885714, 0, 2.914286, 0.4285714, 0, -0.5714286}));
}

TEST(FfdInSpace, FindsAShortestTwistThatCarriesItsOwnProof) {
  Random random(1);
  for (int trial = 0; trial < 2000; ++trial) {
    // All of them hold one point. Many repeat, or are opposite, as the rows of a face are.
    const Twist3 inside{any_vector(random), any_vector(random)};
    std::vector<HalfSpace<InSpace>> spaces;
    for (int k = 0; k <= trial % 62; ++k) {
      Twist3 a{any_vector(random), trial % 3 == 0 ? Vec3() : any_vector(random)};
      if (k > 1 && random.below(3) == 0)
        a = spaces[random.below(k)].a + (random.below(3) - 1) * 0.5 * spaces[0].a;
      a = (random.below(2) - 0.5) * 2 / norm(a) * a;
      spaces.push_back({a, dot(a, inside) - random.below(2) * random.uniform(0, 1)});
    }
    const std::optional<Shortest<InSpace>> found = shortest_inside(spaces);
    ASSERT_TRUE(found.has_value()) << trial;
    const Shortest<InSpace> answer = found.value_or(Shortest<InSpace>{});
    Twist3 sum;
    for (int i = 0; i < answer.size; ++i) {
      ASSERT_GE(answer.weights[i], -1e-9) << trial;
      ASSERT_NEAR(dot(spaces[answer.rows[i]].a, answer.y), spaces[answer.rows[i]].z, 1e-7) << trial;
      sum += answer.weights[i] * spaces[answer.rows[i]].a;
    }
    ASSERT_LT(norm(sum - answer.y), 1e-6) << trial;
    for (const auto& [a, z] : spaces) ASSERT_GE(dot(a, answer.y), z - 1e-7) << trial;

    spaces.push_back({-1 * spaces[0].a, 0.1 - spaces[0].z});
    ASSERT_FALSE(shortest_inside(spaces).has_value()) << trial;
  }
}

}  // namespace
}  // namespace sweeplab::ffd
