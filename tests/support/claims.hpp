#pragma once

#include "support/support.hpp"

namespace sweeplab {

/// A quantity of the scene, written as a lesson would.
using Ask = std::function<double(const std::string&)>;
/// For each built-in scene, a test of what its description says.
using Claims = std::map<std::string, std::function<void(const Ask&)>>;

inline void expect_in(double value, double least, double most) {
  EXPECT_THAT(value, testing::AllOf(testing::Ge(least), testing::Le(most)));
}

inline Claims claims_of_engines() {
  return {{"ragdoll", [](const Ask& q) { EXPECT_GT(q("y9") - q("y9 frame=1500"), 2); }},
          {"car",
           [](const Ask& q) {
             EXPECT_GT(q("x5 frame=1200"), 9.5);
             EXPECT_NEAR(q("y5 frame=1200"), 1, 0.2);
           }},
          {"slider-crank", [](const Ask& q) { EXPECT_NEAR(q("x2") - q("x2 frame=90"), 1, 0.01); }},
          {"robot-arm",
           [](const Ask& q) {
             const double droop = to_degrees(q("joint_torque0 frame=600") / 500);
             EXPECT_GT(droop, 1);
             EXPECT_NEAR(q("joint_angle0 frame=600"), 65 - droop, 1e-3);
           }},
          {"balanced-lamp",
           [](const Ask& q) {
             for (const std::string spin : {"-2000", "900"}) {
               const std::string pushed = " objects.1.spin=" + spin;
               EXPECT_GT(std::abs(q("joint_angle0 frame=400" + pushed)), 20);
               EXPECT_NEAR(q("joint_angle0 frame=800" + pushed),
                           q("joint_angle0 frame=400" + pushed), 1e-3);
             }
             EXPECT_LT(q("joint_angle0 frame=400 objects.5.length=0.3"), -30);
           }},
          {"hinged-bridge", [](const Ask& q) { expect_in(q("y12 frame=1200"), -1, 0); }},
          {"double-pendulum",
           [](const Ask& q) {
             EXPECT_NEAR(q("x1 frame=20"), q("x1 frame=20 lane=1"), 0.02);
             EXPECT_GT(std::abs(q("y1 frame=600") - q("y1 frame=600 lane=1")), 0.2);
             EXPECT_LT(std::max(q("energy frame=600"), q("energy frame=600 lane=1")),
                       q("energy") - 0.1);
           }},
          {"cloth",
           [](const Ask& q) {
             EXPECT_NEAR(q("sag frame=300 lane=1"), q("sag frame=300 lane=2"), 2e-3);
             EXPECT_GT(q("energy frame=300"), q("energy frame=300 lane=1") + 1);
           }},
          {"three-corrections",
           [](const Ask& q) {
             EXPECT_GT(q("y0 frame=18"), 0.6);
             EXPECT_LE(std::max(q("y0 frame=18 lane=1"), q("y0 frame=18 lane=2")), 0.5001);
           }},
          {"pbd-xpbd",
           [](const Ask& q) {
             EXPECT_LT(q("stretch frame=1500 solver.substeps=4"), q("stretch frame=1500") / 15);
             EXPECT_NEAR(q("stretch frame=6000 lane=1 solver.substeps=4"), 0.25, 1e-3);
           }},
          {"heavy-chain-four-ways",
           [](const Ask& q) {
             EXPECT_GT(std::min(q("worst_stretch frame=150"), q("worst_stretch frame=150 lane=1")),
                       0.05);
             for (const std::string lane : {" lane=2", " lane=3"}) {
               EXPECT_LT(q("worst_stretch frame=150" + lane), 0.002);
               EXPECT_LT(q("energy frame=150" + lane), -1000);
             }
           }},
          {"tall-pyramid", [](const Ask& q) {
             EXPECT_GT(std::abs(q("sag frame=300 lane=1") - q("sag frame=150 lane=1")), 0.03);
             EXPECT_NEAR(q("sag frame=300"), q("sag frame=150"), 1e-3);
           }}};
}

// That each can be solved as it says is in script_test.cpp.
inline Claims claims_of_exercises() {
  const auto starts_blank = [](const Ask& q) {
    EXPECT_EQ(q("c0"), 0);
    EXPECT_LT(q("error lane=1"), q("error") / 2);
  };
  return {{"exercise-1-jacobi", starts_blank},
          {"exercise-2-pgs", starts_blank},
          {"exercise-3-sor",
           [](const Ask& q) {
             EXPECT_NEAR(q("error"), q("error solver.method=pgs"), 1e-9);
             EXPECT_LT(q("error lane=1"), q("error") / 10);
           }},
          {"exercise-4-friction",
           [](const Ask& q) {
             // It slides v² / (2 μ g) = 2 m.
             EXPECT_NEAR(q("x0 frame=90 lane=1"), 0.5, 0.05);
             EXPECT_GT(std::abs(q("x0 frame=90") - 0.5), 1);
           }},
          {"exercise-5-conjugate-gradients",
           [](const Ask& q) { EXPECT_GT(q("error"), q("exact0") / 4); }},
          {"homework-column",
           [](const Ask& q) {
             // The ground holds four boxes. The shelf holds 3 kg, and lifts it by β · 5 mm / h².
             EXPECT_NEAR(q("exact0"), 40, 1e-9);
             EXPECT_NEAR(q("exact5"), 3 * (10 + 0.2 * 0.005 * 3600), 1e-9);
             EXPECT_GT(q("c4 sweep=1"), 0);
             EXPECT_EQ(q("c4 sweep=2"), 0);
           }},
          {"homework-chain", [](const Ask& q) { EXPECT_LT(q("exact0"), 0) << "a link pushes"; }},
          {"homework-implicit-euler", [](const Ask& q) {
             for (const char* step : {"step sweep=1", "step sweep=2", "step sweep=3"})
               EXPECT_EQ(q(step), 1);
           }}};
}

inline Claims claims_before_the_solve() {
  return {{"chain-three-ways",
           [](const Ask& q) {
             EXPECT_GT(q("worst_stretch frame=300"), 0.1);
             EXPECT_LT(q("worst_stretch frame=300 lane=1"), 0.001);
             EXPECT_LT(q("energy frame=600 lane=1"), -1000);
             EXPECT_LT(q("worst_stretch frame=600 lane=2"), 1e-12);
             EXPECT_NEAR(q("energy frame=600 lane=2"), 0, 50);
             EXPECT_GT(q("worst_passes frame=600 lane=2"), 10 * q("passes frame=1 lane=2"));
           }},
          {"cut-loop",
           [](const Ask& q) {
             EXPECT_EQ(q("rows"), 2);
             EXPECT_GT(q("worst_pin_gap frame=120"), 1e-4);
           }},
          {"two-polygons", [](const Ask& q) { EXPECT_NEAR(q("pair_gap"), q("face_gap3"), 1e-12); }},
          {"eight-boxes", [](const Ask& q) {
             std::set<double> counts;
             for (const std::string way :
                  {"grid", "uniform-grid", "all-pairs", "sweep-and-prune", "tree"}) {
               EXPECT_EQ(q("box_pairs view.broad_phase=" + way), 3);
               counts.insert(q("box_tests view.broad_phase=" + way));
             }
             EXPECT_EQ(counts.size(), 5);
           }}};
}

inline Claims claims_in_space() {
  return {
      {"tumbling-box",
       [](const Ask& q) {
         // The closed form has the first flip at 1.33 s, and the next 3.39 s later.
         for (const auto& [frame, sign] : {std::pair{79, 1}, {81, -1}, {282, -1}, {284, 1}})
           EXPECT_GT(sign * q(fmt::format("own_spin_y0 frame={}", frame)), 0) << frame;
         EXPECT_NEAR(q("own_spin_y0 frame=180 lane=1"), 360, 1e-6);
       }},
      {"spinning-top",
       [](const Ask& q) {
         EXPECT_NEAR(q("x0 frame=186"), -0.25, 0.02);
         EXPECT_NEAR(q("x0 frame=372"), 0.25, 0.03);
         EXPECT_GT(q("y0 frame=372"), 0.41);
         EXPECT_LT(q("y0 frame=372 lane=1"), 0.25);
       }},
      {"curving-pucks",
       [](const Ask& q) {
         const auto slope = [&](int lane) {
           return q(fmt::format("z0 frame=120 lane={0} / x0 frame=120 lane={0}", lane));
         };
         EXPECT_NEAR(slope(0), 0.75, 1e-6);
         EXPECT_LT(slope(1), 0.6);
         EXPECT_GT(slope(2), 0.9);
       }},
      {"four-legs",
       [](const Ask& q) {
         for (const std::string lane : {" lane=0", " lane=1"}) EXPECT_LT(q("error" + lane), 0.01);
         EXPECT_GT(std::abs(q("c0") - q("c0 lane=1")), 1);
       }},
      {"rolling-sphere", [](const Ask& q) { EXPECT_NEAR(q("speed0 frame=60"), 25.0 / 7, 1e-6); }},
      {"crossed-tower",
       [](const Ask& q) {
         EXPECT_EQ(q("rows"), 3 * 4 * (2 + 9 * 4));
         EXPECT_GT(q("sag frame=300"), 0.06);
         EXPECT_LT(q("worst_sag frame=300 lane=1"), 0.02);
       }},
      {"swinging-chain",
       [](const Ask& q) {
         EXPECT_GT(q("worst_pin_gap frame=300"), 2 * q("worst_pin_gap frame=300 lane=1"));
         EXPECT_LT(q("x8 frame=80"), -1);
       }},
      {"poured-shapes",
       [](const Ask& q) {
         EXPECT_GT(q("y215") - q("y215 frame=90"), 2);
         expect_in(q("worst_overlap frame=90"), 0.01, 0.5);
       }},
      {"square-pyramid", [](const Ask& q) { expect_in(q("sag frame=60"), 0, 0.03); }}};
}

}  // namespace sweeplab
