#include "physics/methods/ipc/energies/solid.hpp"

#include "physics/methods/ipc/energies/energies.hpp"
#include "support/support.hpp"

namespace sweeplab::ipc {
namespace {

TEST(Solid, ATriangleMatchesTheReferenceValues) {
  const Triangle triangle = lane_of(R"({"objects": [{"type": "solid"}]})").world().triangles[0];
  EXPECT_NEAR(triangle.mu, 35714.286, 1e-3);
  EXPECT_NEAR(triangle.lambda, 142857.14, 1e-2);
  const NeoHookean material{triangle.mu, triangle.lambda};
  const Mat2 f{{1.2, 0}, {0.3, 0.7}};
  EXPECT_NEAR(material.density(f), 8755.414, 1e-3);
  const Mat2 p = material.stress(f);
  EXPECT_THAT((Numbers{p.x.x, p.y.x, p.x.y, p.y.y}),
              near_each({-7661.118, 10714.286, 21650.683, -61602.732}, 1e-3));
  Numbers curvatures;
  for (const NeoHookean::Mode& mode : material.modes(f)) curvatures.push_back(mode.curvature);
  std::ranges::sort(curvatures);
  EXPECT_THAT(curvatures, near_each({-36454.66, 92289.61, 107883.23, 561661.20}, 1e-2));
  EXPECT_EQ(material.density({{1, 0}, {0, -1}}), infinity);
  EXPECT_NEAR(time_to_flatten(identity, {{}, {0, -2}}), 0.45, 1e-12);
  EXPECT_NEAR(time_to_flatten(identity, -2 * identity), 0.3418861, 1e-7);
  EXPECT_EQ(time_to_flatten(identity, rotation(1)), infinity);
}

TEST(Solid, AStripInTensionIsInBalanceAtTheReferenceWidthOnAnyMesh) {
  for (const char* cells : {"[1,1]", "[5,2]", "[3,7]"}) {
    const Lane lane = lane_of(R"({"objects": [{"type": "solid", "size": [2, 0.5]}]})",
                              std::string("objects.0.cells=") + cells);
    const Mesh mesh(lane.start);
    Iterate at{&mesh, &parameters_of(lane.settings), mesh.positions(lane.start)};
    for (Vec2& node : at.q) node = {1.5 * node.x, 0.7450873 * node.y};
    mesh.place(at.q, at.x);
    Derivatives derivatives;
    derivatives.reset(mesh.blocks);
    make_solid()->add_derivatives(at, 1, derivatives);
    double pull = 0;  // The rollers at the ends can push only along x.
    for (int i = 0; i < mesh.blocks; ++i) {
      const bool at_an_end = std::abs(at.q[i].x) > 1.499;
      EXPECT_LT(length({at_an_end ? 0 : derivatives.gradient[i].x, derivatives.gradient[i].y}),
                0.02)
          << cells;
      if (at.q[i].x > 1.499) pull += derivatives.gradient[i].x;
    }
    EXPECT_NEAR(pull / 0.5, 40353.45, 0.02) << cells;
  }
}

TEST(Solid, AHangingStripGrowsAsTheReferenceSays) {
  const auto growth = [](const char* cells) {
    const Lane lane =
        lane_of(R"({"dt": 1, "solver": {"tolerance": 1e-9}, "objects": [{"type": "solid",
        "size": [0.2, 1], "position": [0, -0.5], "poisson": 0, "pinned": "top"}]})",
                std::string("objects.0.cells=") + cells);
    const int across =
        static_cast<int>(lane.scene()["objects"].items[0].child("cells")->items[0].number);
    return -1 - state_at(lane, 30).bodies[across / 2].position.y;
  };
  // The first value only pins what this coarse mesh gives. The second is the continuum's, for which
  // the stretch λ at a height y solves μ (λ − 1 / λ) = ρ g y.
  EXPECT_NEAR(growth("[2,10]"), 0.0516083855, 1e-9);
  EXPECT_NEAR(growth("[4,80]"), 0.0516642, 5e-6);
}

TEST(Solid, WeighsItsAreaAndIsNeverInvertedUnderABlow) {
  const Lane lane = lane_of(R"({"objects": [{"type": "ground"},
      {"type": "solid", "position": [0, 0.5], "young": 2000, "density": 10},
      {"type": "lattice", "cells": [2, 1], "size": [0.8, 0.2], "position": [0.1, 1.2]},
      {"type": "box", "size": [2, 0.5], "position": [0, 2], "velocity": [0, -8], "mass": 100}]})");
  double mass = 0;
  for (const Body& body : lane.world().bodies) mass += body.object == 1 ? body.mass : 0;
  EXPECT_NEAR(mass, 10, 1e-12);
  double most_elastic = 0;
  run_frames(lane, 25, 1, [&](const State& state, const Metrics& metrics, const FrameReport&) {
    ASSERT_TRUE(is_untangled(state)) << metrics.frame;
    most_elastic = std::max(most_elastic, metrics.elastic);
    EXPECT_NEAR(metrics.kinetic + metrics.gravitational + metrics.elastic, *metrics.energy, 1e-8);
  });
  EXPECT_GT(most_elastic, 500);
}

TEST(Solid, IsRefusedByTheMethodsThatHaveRows) {
  const char* scene = R"({"objects": [{"type": "solid"}]})";
  for (const char* method : {"pgs", "tgs", "xpbd", "avbd", "ffd"})
    EXPECT_THAT(refusal_of(scene, fmt::format("solver.method={}", method)),
                HasSubstr("set solver.method to ipc"));
  EXPECT_THAT(refusal_of(R"({"objects": [{"type": "solid"}, {"type": "chain", "hook": [2, 0]}]})"),
              HasSubstr("remove one or the other"));
}

}  // namespace
}  // namespace sweeplab::ipc
