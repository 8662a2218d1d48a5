#include <numeric>

#include "physics/methods/ffd/nearest.hpp"
#include "physics/methods/ffd/record.hpp"
#include "physics/methods/ffd/stepper.hpp"
#include "physics/world/measures.hpp"
#include "support/support.hpp"

namespace sweeplab::ffd {
namespace {

const std::string settings = "gravity=9.81 solver.method=ffd ";
const std::string coulomb = settings + "solver.friction_model=coulomb ";

Numbers numbers_of(const Twist& twist) { return {twist.linear.x, twist.linear.y, twist.angular}; }

/// A point of all the half-spaces, found by trying every vertex inside a large box.
bool has_common_point(std::vector<HalfSpace<InPlane>> spaces) {
  for (const Twist axis : {Twist{{1, 0}, 0}, Twist{{0, 1}, 0}, Twist{{0, 0}, 1}})
    spaces.insert(spaces.end(), {{axis, -1e4}, {-1 * axis, -1e4}});
  const auto across = [](const Twist& p, const Twist& q) {
    return Twist{p.angular * perp(q.linear) - q.angular * perp(p.linear),
                 cross(p.linear, q.linear)};
  };
  for (int i = 0; i < count(spaces); ++i)
    for (int j = 0; j < i; ++j)
      for (int k = 0; k < j; ++k) {
        const auto& [a, b, c] = std::tie(spaces[i], spaces[j], spaces[k]);
        const double volume = dot(a.a, across(b.a, c.a));
        const Twist y = (1 / volume) *
                        (a.z * across(b.a, c.a) + b.z * across(c.a, a.a) + c.z * across(a.a, b.a));
        if (std::abs(volume) > 1e-9 &&
            std::ranges::all_of(
                spaces, [&](const HalfSpace<InPlane>& s) { return dot(s.a, y) >= s.z - 1e-8; }))
          return true;
      }
  return false;
}

TEST(Nearest, MeetsItsOptimalityConditions) {
  Random random(6);
  int empty = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    // Whole-number directions give parallel, opposite and coplanar rows; the long lists are planks.
    const bool degenerate = trial % 2 == 0;
    const bool long_list = trial % 100 < 2;
    const auto draw = [&] { return degenerate ? random.below(3) - 1 : random.uniform(-1, 1); };
    std::vector<HalfSpace<InPlane>> spaces;
    for (int rows = long_list ? 1000 : 1 + random.below(8); rows > 0; --rows)
      if (const Twist a{{draw(), long_list ? 1 : draw()}, draw()}; norm(a) > 0)
        spaces.push_back({(1 / norm(a)) * a, draw()});
    const std::optional<Shortest<InPlane>> answer = shortest_inside(spaces);
    if (!answer) {
      ++empty;
      ASSERT_FALSE(long_list || has_common_point(spaces)) << trial;
      continue;
    }
    const double slack = 2e-9 * (1 + square(norm(answer->y)));
    Twist sum;
    for (int i = 0; i < answer->size; ++i) {
      const HalfSpace<InPlane>& space = spaces[answer->rows[i]];
      sum += answer->weights[i] * space.a;
      ASSERT_GE(answer->weights[i], -1e-9);
      ASSERT_NEAR(dot(space.a, answer->y), space.z, slack);
    }
    ASSERT_LT(norm(sum - answer->y), slack);
    for (const HalfSpace<InPlane>& space : spaces)
      ASSERT_GE(dot(space.a, answer->y), space.z - slack);
  }
  EXPECT_GT(empty, 400);
}

TEST(Ffd, ResolvesTheUnitSquare) {
  // Half a step brings it down to the ground.
  const std::string scene =
      R"({"objects": [{"type": "ground", "friction": 0.5}, {"type": "box", "position": [0, 0.505], "velocity": [2, -1], "friction": 0.5}]})";
  const std::string one_step = "gravity=0 dt=0.01 solver.substeps=1";
  const Resolution published =
      solve_of<FfdRecord>(lane_of(scene, settings + one_step)).bodies.at(0).resolution;
  EXPECT_THAT(numbers_of(in_plane(published.normal_change)), near_each({0, 1, 0}));
  EXPECT_THAT(numbers_of(in_plane(published.result())), near_each({1.8, 0, -0.6}));
  const auto ours = solve_of<FfdRecord>(lane_of(scene, coulomb + one_step));
  EXPECT_THAT(numbers_of(in_plane(ours.bodies.at(0).resolution.result())),
              near_each({1.5, 0, -1.5}));
  EXPECT_TRUE(ours.coupled_error.has_value());
}

TEST(Ffd, ShufflingTheBodiesChangesAStepOnlyByRounding) {
  for (const std::string& model : {settings, coulomb}) {
    const Lane lane = lane_of(
        R"({"objects": [{"type": "pile", "count": 40, "shapes": ["box", "L", "U", "disc", "star"]}]})",
        model);
    State state = state_at(lane, 120);
    std::vector<int> order(state.bodies.size());
    std::iota(order.begin(), order.end(), 0);
    Random(7).shuffle(order);
    auto world = std::make_shared<World>(*state.world);
    State shuffled{world, state.bodies};
    for (int i = 0; i < count(order); ++i)
      std::tie(world->bodies[i], shuffled.bodies[i]) =
          std::pair(state.world->bodies[order[i]], state.bodies[order[i]]);
    FfdStepper<InPlane> stepper;
    stepper.take_step(state, lane.settings);
    stepper.take_step(shuffled, lane.settings);
    EXPECT_GT(stepper.contacts().size(), 60);
    for (int i = 0; i < count(order); ++i)
      EXPECT_THAT(numbers_of(shuffled.bodies[i].velocity),
                  near_each(numbers_of(state.bodies[order[i]].velocity), 1e-9))
          << model;
  }
}

TEST(Ffd, OneElasticContactKeepsMomentumAndEnergy) {
  for (const char* target :
       {R"("type": "disc", "mass": 100)", R"("type": "box", "angle": 20, "mass": 3)"}) {
    const Lane lane = lane_of(
        fmt::format(
            R"({{"objects": [{{"type": "disc", "velocity": [2, 0], "restitution": 1, "friction": 0}}, {{{}, "position": [2, 0.2]}}]}})",
            target),
        settings + "gravity=0");
    const Outcomes after = run_for(lane, 60);
    EXPECT_LT(after.state.bodies[0].velocity.linear.x, 1);
    EXPECT_LT(length(linear_momentum(after.state) - Vec2{2, 0}), 1e-9);
    EXPECT_NEAR(*after.last.energy, 2, 1e-9);
  }
}

TEST(Ffd, RestsRollsAndSlides) {
  const std::string box = R"("type": "box")";
  const double rolling = 2.0 / 3 * 9.81 * std::sin(to_radians(20));
  for (const std::string& model : {settings, coulomb}) {
    EXPECT_LT(
        length(state_at(lane_of(slope_scene(0, 0.5, box, 0.5), model), 600).bodies[1].position -
               Vec2{0, 0.5}),
        1e-6);
    EXPECT_NEAR(acceleration_of(lane_of(slope_scene(20, 0.5, R"("type": "disc")", 0.5), model)),
                rolling, 1e-3 * rolling);
  }
  EXPECT_NEAR(acceleration_of(lane_of(slope_scene(30, 0.5, box, 0.5), coulomb)), 0.657, 0.00657);
  EXPECT_NEAR(acceleration_of(lane_of(slope_scene(30, 0.5, box, 0.5), settings)), 2.55, 0.35);
}

std::string misaligned_column(int boxes, int seed) {
  Random random(seed);
  std::string objects = R"({"type": "ground", "friction": 0.5})";
  for (int i = 0; i < boxes; ++i)
    objects += fmt::format(
        R"(, {{"type": "box", "friction": 0.5, "position": [{}, {}], "angle": {}}})",
        random.uniform(-0.02, 0.02), 0.501 + 1.001 * i, to_degrees(random.uniform(-0.001, 0.001)));
  return R"({"objects": [)" + objects + "]}";
}

TEST(Ffd, MisalignedColumnsStandOnlyWithBothAdditions) {
  for (const auto& [boxes, most] : {std::pair{3, 0.025}, {5, 0.035}, {10, 0.06}})
    for (int seed = 0; seed < 10; ++seed)
      for (const std::string& model : {settings, coulomb})
        EXPECT_LT(*run_for(lane_of(misaligned_column(boxes, seed), model), 600).last.sag, most)
            << boxes << " " << seed << model;
  for (const char* without : {"solver.jam_rule=false", "solver.push_out=false"})
    EXPECT_GT(*run_for(lane_of(misaligned_column(5, 0), settings + without), 600).last.sag, 0.3)
        << without;
}

TEST(Ffd, APileSettlesWithoutGainingEnergyOrLosingABody) {
  for (int seed = 0; seed < 3; ++seed) {
    const Lane lane = lane_of(
        R"({"objects": [{"type": "pile", "count": 120, "size": 0.55, "width": 8, "friction": 0.5}]})",
        fmt::format("{}objects.0.seed={}", settings, seed));
    const Outcomes after = run_for(lane, 600);
    EXPECT_LE(*after.worst.energy,
              mechanical_energy(lane.start, lane.settings.gravity) * (1 + 1e-12));
    for (int i = 0; i < 120; ++i)
      EXPECT_TRUE((Bounds{{-4, 0}, {4, 8}}.contains(after.state.bodies[i].position))) << i;
    std::vector<Contact> contacts;
    CollisionDetector().detect(after.state, Numbers(123), contacts);
    double depth = 0;
    for (const Contact& contact : contacts) depth -= contact.gap / count(contacts);
    EXPECT_LT(depth, 0.02);
  }
}

TEST(Ffd, ShowsItsPublishedWeaknesses) {
  const State squeezed = state_at(
      lane_of(
          R"({"objects": [{"type": "disc", "velocity": [11, 0]}, {"type": "disc", "position": [1, 0], "velocity": [10, 0]},
      {"type": "disc", "position": [2, 0], "velocity": [9, 0]}]})",
          settings + "gravity=0 solver.substeps=1"),
      1);
  EXPECT_THAT((Numbers{squeezed.bodies[0].velocity.linear.x, squeezed.bodies[1].velocity.linear.x,
                       squeezed.bodies[2].velocity.linear.x}),
              near_each({10.5, 0, 9.5}));
  EXPECT_NEAR(state_at(lane_of("cradle"), 120).bodies[4].velocity.linear.x, 1.5, 1e-6);
  EXPECT_LT(state_at(lane_of("cradle", "", 1), 120).bodies[4].velocity.linear.x, 0.5);
  EXPECT_LT(*run_for(lane_of("loop"), 60).worst.sag, 0.01);
  EXPECT_GT(state_at(lane_of("loop"), 40).bodies[0].position.y, 3);
}

}  // namespace
}  // namespace sweeplab::ffd
