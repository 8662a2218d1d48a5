#include "support/claims.hpp"

#include "lab/course/quantity.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/world/measures.hpp"
#include "support/support.hpp"

// What each built-in scene's description says, held against what the scene does. A lesson's
// numbers are checked as it is played.
namespace sweeplab {
namespace {

Claims claims_of_rows() {
  return {
      {"stack",
       [](const Ask& q) {
         EXPECT_EQ(q("error"), 0);
         EXPECT_NEAR(q("error lane=1"), 11.25, 1e-9);
       }},
      {"paddle-wheel",
       [](const Ask& q) {
         EXPECT_NEAR(q("angle1 frame=600"), 500, 1e-6);
         for (int disc = 2; disc < 10; ++disc)
           EXPECT_GT(q(fmt::format("y{} frame=600", disc)), 0.17);
         double stirred = 0;
         for (int disc = 2; disc < 10; ++disc)
           stirred += std::abs(q(fmt::format("x{} frame=600", disc)) -
                               q(fmt::format("x{} frame=450", disc))) /
                      8;
         EXPECT_GT(stirred, 0.1);
       }},
      {"tall-column",
       [](const Ask& q) {
         EXPECT_NEAR(q("sweeps_needed column.boxes=40") / q("sweeps_needed"), 4, 0.05);
         EXPECT_GT(q("sag frame=200"), 0.02);
       }},
      {"heavy-on-light",
       [](const Ask& q) {
         EXPECT_NEAR(q("sweeps_needed column.top_mass=1000") / q("sweeps_needed"), 10, 0.1);
       }},
      {"two-by-two",
       [](const Ask& q) {
         EXPECT_LT(q("error"), 0.01);
         EXPECT_EQ(q("c0 lane=2"), q("c0 lane=2 sweep=1"));
         EXPECT_GT(q("error lane=2"), 1);
       }},
      {"one-contact-lets-go",
       [](const Ask& q) {
         EXPECT_GT(std::min(q("b0"), q("b1")), 0);
         for (const char* lane : {" lane=0", " lane=1", " lane=2", " lane=3"})
           EXPECT_THAT((Numbers{q(std::string("c0") + lane), q(std::string("c1") + lane)}),
                       near_each({0, 2.5}, 1e-7));
       }},
      {"newton-stalls",
       [](const Ask& q) {
         EXPECT_LT(q("A2,2 - 2 * A2,3"), 0) << "a push makes the sliding corner sink";
         EXPECT_GT(q("error"), 50);
         EXPECT_LT(q("alpha sweep=7"), 1e-4);
         EXPECT_LT(q("error lane=1"), 1e-6);
         EXPECT_LT(q("error objects.1.friction=1"), 1e-6);
       }},
      {"redundant-rows",
       [](const Ask& q) {
         EXPECT_THAT((Numbers{q("c0"), q("c1"), q("c0 lane=1"), q("c1 lane=1")}),
                     ElementsAre(1, 0, 0, 1));
         EXPECT_NE(q("c0 lane=2 sweep=5"), q("c0 lane=2 sweep=6"));
       }},
      {"hanging-chain",
       [](const Ask& q) {
         EXPECT_LT(q("c0"), q("exact0") / 2);
         EXPECT_GT(q("stretch frame=300"), 0.05);
         EXPECT_NEAR(q("c0 frame=300"), 200, 0.1);
       }},
      {"sequential-simultaneous",
       [](const Ask& q) {
         EXPECT_EQ(q("exact0"), q("exact0 lane=1"));
         expect_in(q("c0"), q("c0 sweep=1"), q("exact0") / 2);
         EXPECT_GT(q("stretch frame=240"), 0.04);
         EXPECT_LT(q("worst_stretch frame=240 lane=1"), 0.002);
       }},
      {"heavy-chain",
       [](const Ask& q) {
         EXPECT_LT(q("worst_stretch frame=300"), 0.01);
         EXPECT_GT(q("worst_stretch frame=300 lane=1"), 0.5);
       }},
      {"dominoes",
       [](const Ask& q) {
         EXPECT_GT(q("rows frame=150"), q("rows frame=10"));
         EXPECT_LT(q("y11 frame=400"), 0.2);
       }},
      {"four-solvers",
       [](const Ask& q) {
         EXPECT_GT(q("sag frame=200"), 0.5);
         EXPECT_GT(q("worst_sag frame=200 lane=1"), 0.02);
         for (const char* lane : {"2", "3"})
           EXPECT_LT(q(fmt::format("worst_sag frame=200 lane={}", lane)), 1e-3);
       }},
      {"house-of-cards",
       [](const Ask& q) {
         EXPECT_LT(q("worst_sag frame=300"), 0.01);
         EXPECT_GT(q("worst_sag frame=600 lane=1"), 0.5);
       }},
      {"load-taken-off",
       [](const Ask& q) {
         for (int frame = 5; frame <= 120; frame += 5)
           EXPECT_NEAR(q(fmt::format("y4 frame={}", frame)), 4.5, 0.06) << frame;
         EXPECT_GT(q("y4 frame=140"), 5);
         EXPECT_NEAR(q("y4 frame=140 lane=1"), 4.5, 1e-6);
       }},
      {"pyramid",
       [](const Ask& q) {
         EXPECT_EQ(solve_of(lane_of("pyramid")).solves[0].error_kind, ErrorKind::nearest);
         EXPECT_LT(q("worst_sag frame=300"), 0.05);
       }},
      {"rope-bridge",
       [](const Ask& q) {
         expect_in(q("y25 frame=450"), -1.5, 0);
         EXPECT_GT(q("stretch frame=450"), 0.02);
       }},
      {"seesaw", [](const Ask& q) { EXPECT_GT(q("y2 frame=90"), 4); }},
      {"slope",
       [](const Ask& q) {
         EXPECT_LT(q("speed0 frame=70"), 1e-6);
         for (const int lane : {0, 1})
           for (const int frame : {1, 70, 200}) {
             const Record solve = solve_of(lane_of("slope", "", lane), frame);
             for (const ContactMark& mark :
                  contact_marks(solve.solves[0].problem, solve.contacts, solve.solves[0].final_c))
               EXPECT_EQ(mark.sliding, lane == 1) << frame;
           }
       }},
      {"three-feet",
       [](const Ask& q) {
         EXPECT_LT(std::max(q("speed3 frame=60"), q("speed3 frame=60 lane=1")), 1e-6);
         EXPECT_GT(std::abs(q("c1") - q("c1 lane=1")), 1);
       }},
      {"thrown-box",
       [](const Ask& q) {
         EXPECT_GT(q("y0 frame=30"), 2);
         EXPECT_NEAR(q("y0 frame=30 lane=1"), 0.5, 1e-3);
       }},
      {"tower",
       [](const Ask& q) {
         EXPECT_LT(q("worst_sag frame=40"), 0.05);
         EXPECT_GT(q("sag frame=400"), 3);
       }},
      {"wrecking-ball",
       [](const Ask& q) {
         EXPECT_LT(q("worst_stretch frame=300"), 0.03);
         EXPECT_LT(q("y31 frame=300"), 3);
       }},
  };
}

Claims claims_of_ffd() {
  return {
      {"cradle",
       [](const Ask& q) {
         EXPECT_NEAR(q("vx4 frame=150"), 1.5, 1e-6);
         EXPECT_NEAR(q("momentum frame=150 lane=1"), 0, 1e-6);
       }},
      {"ffd-friction",
       [](const Ask& q) {
         const double coulomb = q("speed0 frame=120 lane=1") - q("speed0 frame=60 lane=1");
         EXPECT_NEAR(coulomb, 0.657, 0.01);
         expect_in((q("speed0 frame=120") - q("speed0 frame=60")) / coulomb, 3.5, 4.5);
       }},
      {"ffd-stack",
       [](const Ask& q) {
         expect_in(q("sag frame=300"),
                   std::max(q("sag frame=300 lane=1"), q("sag frame=300 lane=2")), 0.05);
       }},
      {"loop",
       [](const Ask& q) {
         EXPECT_GT(q("y0 frame=40"), 3.6);
         EXPECT_LT(q("x0 frame=60"), -1.6);
         EXPECT_LT(length({q("x0 frame=90 objects.0.velocity.0=7 objects.0.spin=-1337"),
                           q("y0 frame=90 objects.0.velocity.0=7 objects.0.spin=-1337") - 2}),
                   1);
       }},
      {"thousand-bodies",
       [](const Ask& q) {
         // Its time is for the benchmarks. Here, every body is still in the bin.
         EXPECT_GT(q("sag frame=120"), 1);
         const State state = state_at(lane_of("thousand-bodies"), 120);
         EXPECT_EQ(std::ranges::count_if(state.bodies,
                                         [](const BodyState& body) {
                                           return body.position.y > 0 &&
                                                  std::abs(body.position.x) < 18;
                                         }),
                   1000);
       }},
  };
}

Claims claims_of_ipc() {
  return {
      {"affine-stack",
       [](const Ask& q) {
         EXPECT_GT(q("worst_sag frame=100"), q("worst_sag frame=100 lane=1"));
         EXPECT_GT(q("distortion0 frame=300 lane=1"), 100 * q("distortion0 frame=300 lane=2"));
       }},
      {"bullet",
       [](const Ask& q) {
         EXPECT_NEAR(q("x1 frame=1") - q("x1"), 1, 1e-6);
         EXPECT_LT(std::max(q("x1 frame=10"), q("x1 frame=10 lane=2")), 0);
         EXPECT_GT(q("x1 frame=10 lane=1"), 5);
       }},
      {"cantilever",
       [](const Ask& q) {
         EXPECT_LT(q("energy frame=200"), q("energy frame=100"));
         EXPECT_LE(q("worst_energy frame=50 objects.1.stiffness=1e9"),
                   q("energy objects.1.stiffness=1e9") + 1e-6);
       }},
      {"fault-explicit-euler",
       [](const Ask& q) {
         EXPECT_LT(q("energy frame=20"), q("energy"));
         EXPECT_GT(q("energy frame=20 lane=1"), q("energy") + 100);
       }},
      {"fault-gradient-descent",
       [](const Ask& q) {
         EXPECT_LT(q("iterations frame=4"), 10);
         EXPECT_EQ(q("iterations frame=4 lane=1"), 60);
         EXPECT_LT(q("sag frame=4 lane=1"), q("sag frame=4") / 3);
       }},
      {"fault-no-ccd",
       [](const Ask& q) {
         EXPECT_LT(q("x1 frame=10"), 0);
         EXPECT_GT(q("x1 frame=10 lane=1"), 5);
       }},
      {"fault-no-projection",
       [](const Ask& /*q*/) {
         EXPECT_EQ(run_for(lane_of("fault-no-projection"), 10).warnings, 0);
         EXPECT_GT(run_for(lane_of("fault-no-projection", "", 1), 10).warnings, 0);
       }},
      {"folding-strip",
       [](const Ask& /*q*/) {
         const Outcomes run = run_for(lane_of("folding-strip"), 200);
         EXPECT_LT(length(run.state.bounds().size()), 3.5);
         EXPECT_GT(*run.worst.min_gap, 0);
       }},
      {"funnel",
       [](const Ask& /*q*/) {
         const Outcomes run = run_for(lane_of("funnel"), 500);
         for (const BodyState& body : std::span(run.state.bodies).subspan(3))
           EXPECT_LT(body.position.y, 2);
         EXPECT_EQ(run.worst.overlap, 0);
       }},
      {"ipc-slope",
       [](const Ask& q) {
         EXPECT_GT(q("sag frame=100"), 0.5);
         expect_in(q("sag frame=200 lane=1") - q("sag frame=100 lane=1"), 1e-6, 1e-3);
       }},
      {"never-overlap",
       [](const Ask& q) {
         EXPECT_GT(q("worst_overlap frame=100"), 0.05);
         EXPECT_GT(q("worst_min_gap frame=100 lane=1"), 0);
       }},
      {"soft-block", [](const Ask& q) { expect_in(q("worst_min_gap frame=100"), 1e-9, 2e-3); }},
      {"soft-collision",
       [](const Ask& q) {
         EXPECT_NEAR(q("momentum frame=200"), q("momentum"), 1e-3);
         EXPECT_LT(q("vx12 frame=200"), 0);
         EXPECT_GT(q("x37 frame=200") - q("x12 frame=200"), 2);
       }},
      {"soft-under-heavy",
       [](const Ask& q) {
         EXPECT_GT(q("y45 frame=300"), 0.9);
         EXPECT_EQ(run_for(lane_of("soft-under-heavy"), 300).warnings, 0);
       }},
  };
}

class Description : public testing::TestWithParam<std::string> {};

TEST_P(Description, IsTrue) {
  auto claims = claims_of_rows();
  claims.merge(claims_of_ffd());
  claims.merge(claims_of_ipc());
  claims.merge(claims_of_engines());
  claims.merge(claims_of_exercises());
  claims.merge(claims_before_the_solve());
  claims.merge(claims_in_space());
  ASSERT_TRUE(claims.contains(GetParam())) << "write down what this scene claims";
  const Document document = document_of(GetParam());
  claims[GetParam()](
      [&](const std::string& quantity) { return evaluate_quantity(document, quantity, 0); });
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, Description, testing::ValuesIn(scene_names(Scenes::others)),
                         test_name);

}  // namespace
}  // namespace sweeplab
