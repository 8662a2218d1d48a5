#include "physics/methods/ipc/energies/barrier.hpp"
#include "physics/methods/ipc/objective.hpp"
#include "support/support.hpp"

namespace sweeplab::ipc {
namespace {

/// uᵀ H v
double curvature(const Derivatives& derivatives, const Unknowns& u, const Unknowns& v) {
  double sum = 0;
  for (const auto& [i, j, block] : derivatives.hessian)
    sum += dot(u[i], block * v[j]) + (i == j ? 0 : dot(v[i], block * u[j]));
  return sum;
}

double inner(const Unknowns& u, const Unknowns& v) {
  double sum = 0;
  for (int i = 0; i < count(u); ++i) sum += dot(u[i], v[i]);
  return sum;
}

TEST(Barrier, MatchesTheReferenceValues) {
  const Curve b = barrier(0.005, 0.01);
  EXPECT_NEAR(b.value, 1.7328680e-5, 1e-12);
  EXPECT_NEAR(b.slope, -1.1931472e-2, 1e-9);
  EXPECT_NEAR(b.curvature, 6.3862944, 1e-7);
  EXPECT_EQ(barrier(0.01, 0.01).value, 0);
  EXPECT_EQ(barrier(0, 0.01).value, infinity);
}

TEST(Barrier, HasNoBumpOverAJointInAFlatFloor) {
  for (const auto& [x, uncorrected] : {std::pair{0.004, 1.333}, {0.0, 2.0}}) {
    const Lane lane = lane_of(fmt::format(
        R"({{"objects": [{{"type": "springs", "nodes": [[-1, 0], [0, 0], [1, 0]], "springs": [[0, 1], [1, 2]], "pinned": [0, 1, 2]}},
        {{"type": "springs", "nodes": [[{}, 0.005]]}}], "solver": {{"d_hat": 0.01}}}})",
        x));
    const Mesh mesh(lane.start);
    std::vector<Vec2> places;
    mesh.place(mesh.positions(lane.start), places);
    PairFinder finder;
    double plain = 0;
    for (const Candidate& candidate : finder.find_candidates(mesh, places, {}, 0.01))
      plain += candidate.p == 3 ? barrier(distance_of(mesh, candidate, places), 0.01).value : 0;
    std::vector<Pair> pairs;
    finder.find_active(mesh, parameters_of(lane.settings), places, pairs);
    std::erase_if(pairs, [](const Pair& pair) { return pair.p != 3; });
    EXPECT_NEAR(plain / barrier(0.005, 0.01).value, uncorrected, 1e-3);
    EXPECT_NEAR(barrier_energy(pairs, 1) / barrier(0.005, 0.01).value, 1, 1e-12);
  }
}

TEST(Orthogonality, MatchesTheReferenceValues) {
  const Lane lane = lane_of(
      R"({"objects": [{"type": "box"}], "solver": {"method": "ipc", "affine_stiffness": 1}})");
  const Mesh mesh(lane.start);
  const auto energy = make_orthogonality();
  const auto at = [&](const Unknowns& q) {
    return Iterate{&mesh, &parameters_of(lane.settings), q};
  };
  EXPECT_NEAR(energy->value(at({{}, {1.1, 0}, {0, 1}})), 0.0441, 1e-12);
  EXPECT_EQ(energy->value(at({{}, {-1, 0}, {0, 1}})), infinity);
  Derivatives derivatives;
  derivatives.reset(3);
  energy->add_derivatives(at(mesh.positions(lane.start)), 1, derivatives);
  const std::vector<Unknowns> modes{
      {{}, {0, 1}, {-1, 0}}, {{}, {0, 1}, {1, 0}}, {{}, {1, 0}, {0, 1}}, {{}, {1, 0}, {0, -1}}};
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j)
      EXPECT_NEAR(curvature(derivatives, modes[i], modes[j]) / 2, i == j && i > 0 ? 8 : 0, 1e-12);
}

// Each scene makes one term the largest, so that no error can hide behind another.
TEST(Objective, GradientsAndHessiansPassFiniteDifferences) {
  const std::string scene =
      R"({"dt": 1, "objects": [{"type": "ground", "position": [0, -0.62], "angle": 3},
      {"type": "lattice", "cells": [2, 2], "pinned": [8]}, {"type": "box", "position": [1.13, 0.2], "angle": 7},
      {"type": "polygon", "points": [[0,0], [1,0], [1,0.4], [0.4,0.4], [0.4,1], [0,1]], "position": [0.55, 0.85], "angle": -4},
      {"type": "springs", "nodes": [[-0.6, 0.57], [-0.62, 0.1]]}],
      "solver": {"d_hat": 0.2, "kappa": 1e-3, "affine_stiffness": 1e-3}, "gravity": 0})";
  const char* frictionless =
      "solver.kappa=1e6 objects.0.friction=0 objects.1.friction=0 objects.2.friction=0 "
      "objects.3.friction=0";
  const std::string with_discs = replaced(scene, "[-0.62, 0.1]]}", R"([-0.62, 0.1]]},
      {"type": "disc", "radius": 0.3, "position": [2.1, -0.05], "spin": 20},
      {"type": "disc", "radius": 0.3, "position": [2.2, 0.69]},
      {"type": "box", "static": true, "position": [3.05, 0.3]})");
  const std::string discs = "objects.5.mass=2 ";
  const std::string with_solid =
      replaced(scene, R"("type": "lattice")", R"("type": "solid", "density": 1)");
  const std::string solid = "objects.1.young=";
  Random random(5);
  for (const std::string& term : std::vector<std::string>{
           "", "objects.1.stiffness=1e5", "solver.affine_stiffness=1e5", frictionless,
           "solver.kappa=1e6 solver.eps_v=0.1", "solver.kappa=1e6 solver.eps_v=1e-6", discs,
           discs + "solver.affine_stiffness=1e5", discs + "solver.kappa=1e6 solver.eps_v=0.1",
           "objects.1.damping=1e5", solid + "1e5", solid + "1e5 objects.1.poisson=0",
           discs + "objects.5.torque=3 objects.2.torque=2 objects.2.force=[1,2]"}) {
    const Lane lane = term.starts_with(solid)
                          ? lane_of(with_solid, term)
                          : lane_of(term.starts_with(discs) ? with_discs : scene,
                                    std::string("objects.1.stiffness=1e-3 ") + term);
    const Mesh mesh(lane.start);
    const auto random_change = [&](double size) {
      Unknowns change(mesh.blocks);
      for (Vec2& part : change) part = {random.uniform(-size, size), random.uniform(-size, size)};
      return change;
    };
    for (int trial = 0; trial < 20; ++trial) {
      Objective objective;
      objective.begin(
          mesh, lane.start, euler_stage(mesh, lane.start, lane.settings.h), lane.settings,
          trial == 0 ? std::optional(Grab{10, {0.2, 0.1, 0}, {1, 1, 0}}) : std::nullopt);
      objective.aim(random_change(0.01));
      objective.move_to(1);
      ASSERT_GT(objective.pairs().size(), 8);
      const Unknowns u = random_change(1);
      const Unknowns v = random_change(1e-7);
      std::array<Derivatives, 3> at;
      std::array<double, 3> energy{};
      objective.aim(v);
      for (int k = 0; k < 3; ++k) {
        energy[k] = objective.move_to(k - 1);
        at[k].project = false;
        objective.differentiate(at[k], false);
      }
      const double slope = inner(at[1].gradient, v);
      EXPECT_NEAR((energy[2] - energy[0]) / 2, slope, 1e-6 * std::abs(slope) + 1e-13 * energy[1])
          << term;
      const double bend = curvature(at[1], u, v);
      EXPECT_NEAR((inner(at[2].gradient, u) - inner(at[0].gradient, u)) / 2, bend,
                  1e-5 * std::abs(bend))
          << term;

      // Projection only adds curvature, and leaves none negative.
      Derivatives projected;
      objective.differentiate(projected, false);
      EXPECT_GE(curvature(projected, u, u), std::max(0.0, curvature(at[2], u, u)) * (1 - 1e-12))
          << term;
    }
  }
}

}  // namespace
}  // namespace sweeplab::ipc
