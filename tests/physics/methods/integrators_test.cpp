#include <complex>

#include "physics/world/measures.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// 1 kg on a spring of 100 N/m, let go 0.1 m from rest. So z = 10 h.
Lane stretched_spring(const std::string& integrator, const std::string& more = "") {
  return lane_of(
      R"({"gravity": 0, "objects": [{"type": "springs", "nodes": [[0, 0], [1000, 0]], "springs": [[0, 1]],
      "pinned": [0], "stiffness": 100, "state": [[0, 0, 0, 0, 0, 0], [0.1, 0, 0, 0, 0, 0]]}], "solver": {"tolerance": 1e-9}})",
      fmt::format("solver.integrator={} {}", integrator, more));
}

double energy_left(const Lane& lane, int steps) {
  return mechanical_energy(state_at(lane, steps), {}) / mechanical_energy(lane.start, {});
}

TEST(Integrators, LeaveTheReferenceEnergiesAfterSixtySteps) {
  const double z = 1.0 / 6;
  for (const auto& [integrator, left] :
       {std::pair{"explicit-euler", 5.1755129},
        {"symplectic-euler", 0.9271722},
        {"implicit-euler", 0.1932176},
        {"midpoint", 1.0},
        {"bdf2", 0.9405479},
        {"rk4", std::pow(1 - std::pow(z, 6) / 72 + std::pow(z, 8) / 576, 60)}})
    EXPECT_NEAR(energy_left(stretched_spring(integrator), 60), left, 1e-7) << integrator;
  EXPECT_EQ(state_at(stretched_spring("explicit-euler"), 9).bodies,
            state_at(stretched_spring("bdf2", "solver.explicit_euler=true"), 9).bodies);
}

TEST(Integrators, Bdf2TendsToItsClosedFormAndSymplecticEulerKeepsItsOwnEnergy) {
  const std::complex<double> iz(0, 1.0 / 6);
  const Lane bdf2 = stretched_spring("bdf2");
  EXPECT_NEAR(energy_left(bdf2, 41) / energy_left(bdf2, 40),
              std::norm((2.0 + std::sqrt(1.0 + 2.0 * iz)) / (3.0 - 2.0 * iz)), 1e-9);
  run_frames(stretched_spring("symplectic-euler"), 100, 1,
             [](const State& state, const Metrics& metrics, const FrameReport&) {
               const BodyState& node = state.bodies[1];
               EXPECT_NEAR(*metrics.energy -
                               100.0 / 120 * (node.position.x - 1000) * node.velocity.linear.x,
                           0.5, 1e-9);
             });
}

TEST(Integrators, AreStableUpToTheirKnownSteps) {
  for (const auto& [integrator, limit] :
       {std::pair{"symplectic-euler", 0.2}, {"rk4", 0.2 * std::numbers::sqrt2}}) {
    EXPECT_LT(energy_left(stretched_spring(integrator, fmt::format("dt={}", 0.99 * limit)), 200),
              101)
        << integrator;
    EXPECT_GT(energy_left(stretched_spring(integrator, fmt::format("dt={}", 1.01 * limit)), 100),
              1e4)
        << integrator;
  }
  for (const char* implicit : {"implicit-euler", "bdf2", "midpoint"})
    EXPECT_LT(energy_left(stretched_spring(implicit, "dt=10"), 50), 1 + 1e-6) << implicit;
}

TEST(Integrators, ApproachADampedSwingAtTheirOrders) {
  const double frequency = std::sqrt(99);
  const double exact =
      1000 + 0.1 * std::exp(-1) * (std::cos(frequency) + std::sin(frequency) / frequency);
  for (const auto& [integrator, order] : {std::pair{"explicit-euler", 1},
                                          {"symplectic-euler", 1},
                                          {"implicit-euler", 1},
                                          {"midpoint", 2},
                                          {"bdf2", 2},
                                          {"rk4", 4}}) {
    const auto error_with = [&, name = integrator](int substeps) {
      const Lane lane =
          stretched_spring(name, fmt::format("objects.0.damping=2 solver.substeps={}", substeps));
      return std::abs(state_at(lane, 60).bodies[1].position.x - exact);
    };
    const int coarse = order == 4 ? 2 : 16;
    EXPECT_NEAR(std::log2(error_with(coarse) / error_with(2 * coarse)), order, 0.2) << integrator;
  }
}

TEST(Integrators, AreLabelledAsFaultsWhereTheyCouldCross) {
  for (const char* integrator : {"midpoint", "symplectic-euler", "explicit-euler", "rk4"}) {
    const Lane lane = lane_of("soft-block", fmt::format("solver.integrator={}", integrator));
    EXPECT_THAT(std::string(lane.method->variant(lane)), HasSubstr("fault"));
    EXPECT_THAT(lane.notice, HasSubstr("fault"));
    EXPECT_EQ(stretched_spring(integrator).notice, "");
  }
  EXPECT_THAT(lane_of("soft-block", "solver.integrator=bdf2").notice, Not(HasSubstr("fault")));
}

TEST(Integrators, TakeTheSameStepWhetherOrNotItIsRecorded) {
  for (const char* integrator : {"bdf2", "midpoint", "symplectic-euler", "explicit-euler", "rk4"}) {
    const auto lane = std::make_shared<const Lane>(
        stretched_spring(integrator, "gravity=10 objects.0.damping=1"));
    EXPECT_EQ(record_step({lane, state_at(*lane, 3), 3})->after.bodies, state_at(*lane, 4).bodies)
        << integrator;
  }
}

TEST(Damping, GivesTheReferenceSwingAndSparesTurning) {
  const char* hung =
      R"({"objects": [{"type": "springs", "nodes": [[0, 0], [0, -1]], "springs": [[0, 1]],
      "pinned": [0], "stiffness": 100, "damping": 2}]})";
  for (const char* method : {"solver.method=ipc", "solver.method=xpbd solver.substeps=1"}) {
    EXPECT_NEAR(state_at(lane_of(hung, method), 30).bodies[1].position.y, -1.0984272, 1e-7)
        << method;
    EXPECT_NEAR(state_at(lane_of(hung, method), 1200).bodies[1].position.y, -1.1, 1e-7) << method;
  }
  const Lane whirled = lane_of(
      hung, "gravity=0 objects.0.velocity=[2,0] objects.0.damping=50 solver.integrator=rk4");
  const BodyState end = state_at(whirled, 300).bodies[1];
  EXPECT_NEAR(cross(end.position, end.velocity.linear), 2, 1e-5);
}

}  // namespace
}  // namespace sweeplab
