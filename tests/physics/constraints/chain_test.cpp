#include "support/support.hpp"

namespace sweeplab {
namespace {

const std::string chain = R"({"objects": [{"type": "chain", "links": 20}]})";

double hanging_stretch(const std::string& settings) {
  return 100 * *run_for(lane_of(chain, "objects.0.angle=-90 " + settings), 1800).last.stretch;
}
double worst_stretch(const std::string& settings) {
  return 100 * *run_for(lane_of(chain, settings), 600).worst.stretch;
}

TEST(Chain, HangsWithTheReferenceStretch) {
  EXPECT_NEAR(hanging_stretch("solver.sweeps=1"), 69.14, 0.005);
  EXPECT_NEAR(hanging_stretch("solver.sweeps=4"), 14.24, 0.005);
  EXPECT_NEAR(hanging_stretch("solver.sweeps=10"), 5.331, 0.0005);
  EXPECT_NEAR(hanging_stretch("solver.sweeps=50"), 0.924, 0.0005);
  EXPECT_NEAR(hanging_stretch("solver.sweeps=10 solver.method=tgs"), 0.53, 0.005);
  EXPECT_NEAR(hanging_stretch("solver.method=direct"), 0, 1e-9);
}

// These runs are chaotic, hence the wide bands.
TEST(Chain, SwingsWithTheReferenceStretch) {
  const std::string heavy =
      "objects.0.links=40 objects.0.end_mass=100 solver.method=direct solver.substeps=";
  const std::string beta =
      "objects.0.links=10 objects.0.link_length=0.5 solver.method=direct solver.beta=";
  for (const auto& [settings, percent] :
       std::vector<std::pair<std::string, double>>{{"solver.sweeps=4", 44},
                                                   {"solver.sweeps=10", 21},
                                                   {"solver.method=direct", 11},
                                                   {heavy + "1", 240},
                                                   {heavy + "4", 1.8},
                                                   {heavy + "16", 0.1},
                                                   {beta + "0", 39},
                                                   {beta + "0.2", 5.5},
                                                   {beta + "1", 1.9},
                                                   {beta + "1.9", 1.5}})
    EXPECT_THAT(worst_stretch(settings),
                testing::AllOf(testing::Gt(percent / 2), testing::Lt(percent * 2)))
        << settings;
  EXPECT_GT(worst_stretch(beta + "2.1"), 1000);
}

TEST(Chain, FourLinksEndAtTheReferencePlace) {
  const auto end = [](const std::string& settings) {
    const Vec2 place =
        state_at(lane_of(chain, "objects.0.links=4 objects.0.link_length=1 " + settings), 30)
            .bodies.back()
            .position;
    return Numbers{place.x, place.y};
  };
  EXPECT_THAT(end("solver.method=direct"), near_each({3.55105498, -1.29159445}, 1e-8));
  EXPECT_THAT(end("solver.sweeps=2"), near_each({3.58563228, -1.29160335}, 1e-8));
}

TEST(Chain, ForcesAreTensions) {
  EXPECT_THAT(reference_of(chain, "objects.0.links=3 objects.0.angle=-90 objects.0.end_mass=5").c,
              near_each({70, 60, 50}, 1e-9));
}

TEST(Chain, BetweenTwoHooksStartsAtItsRestLength) {
  const Lane lane = lane_of(chain, "objects.0.end_hook=[3,1] solver.method=direct");
  EXPECT_NEAR(*run_for(lane, 0).last.stretch, 0, 1e-12);
  EXPECT_LT(*run_for(lane, 200).worst.stretch, 0.01);
  EXPECT_THAT(refusal_of(chain, "objects.0.end_hook=[9,0]"), HasSubstr("only 5 m long"));
  // Pulled straight, its rows are redundant.
  EXPECT_LT(
      *run_for(lane_of(chain, "objects.0.end_hook=[5,0] solver.method=direct"), 200).last.stretch,
      0.05);
}

TEST(Chain, RestsOnGroundsAndCarriesShapes) {
  const Outcomes lying = run_for(
      lane_of(R"({"objects": [{"type": "ground", "position": [0, -1]}, {"type": "chain"}]})",
              "solver.sweeps=30"),
      200);
  EXPECT_NEAR(lying.state.bodies.back().position.y, -1, 1e-3);
  EXPECT_GT(run_for(lane_of("rope-bridge"), 300).state.bodies.back().position.y, -2);
}

}  // namespace
}  // namespace sweeplab
