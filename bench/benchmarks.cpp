#include <benchmark/benchmark.h>

#include <functional>

#include "base/stopwatch.hpp"
#include "base/text.hpp"
#include "box2d_peer.hpp"
#include "lab/session/scene.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/world/measures.hpp"

// Each benchmark's time is that of one frame, averaged over a fixed run from the same start.
namespace sweeplab {
namespace {

using Timer = benchmark::State;

Lane lane_of(const std::string& objects, const std::string& solver, const std::string& rest = "") {
  return load_lane(Document("bench", fmt::format(R"({{{} "objects": [{}], "solver": {{{}}}}})",
                                                 rest, objects, solver)),
                   0);
}

struct Totals {
  State state;
  double seconds = 0;
  double iterations = 0;
  double contacts = 0;
};

Totals play(Timer& timer, const Lane& lane, const State& start) {
  Simulation simulation;
  Totals totals{start};
  const Stopwatch watch;
  for (int frame = 0; timer.KeepRunning(); ++frame) {
    const FrameReport report = simulation.advance(lane, totals.state, frame);
    totals.iterations += report.iterations;
    totals.contacts += report.contacts;
  }
  totals.seconds = watch.seconds();
  timer.counters["x_real_time"] =
      static_cast<double>(timer.iterations()) * lane.dt / totals.seconds;
  return totals;
}

void add(const std::string& name, int frames, const std::function<void(Timer&)>& run) {
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(frames)
      ->Unit(benchmark::kMillisecond);
}

void add_chains() {
  for (const int links : {1000, 3000, 10'000})
    add(fmt::format("chain/direct/{}", links), 60, [=](Timer& timer) {
      // Short steps keep so long a chain below the tension at which it is unstable.
      const Lane lane =
          lane_of(fmt::format(R"({{"type": "chain", "links": {}, "angle": -60}})", links),
                  R"("method": "direct")", R"("dt": 0.0005,)");
      timer.counters["ns_per_link"] = 1e9 * play(timer, lane, lane.start).seconds / 60 / links;
      timer.counters.erase("x_real_time");
    });
}

void add_pyramids() {
  for (const int base : {20, 50, 100}) {
    const std::string objects =
        fmt::format(R"({{"type": "ground"}}, {{"type": "pyramid", "base": {}}})", base);
    const auto ours = [&](const char* name, const char* solver) {
      add(fmt::format("pyramid/{}/{}", base, name), 300, [=](Timer& timer) {
        const Lane lane = lane_of(objects, solver);
        const Totals totals = play(timer, lane, lane.start);
        timer.counters["sag_mm"] = 1e3 * sag_since(lane.start, totals.state);
        timer.counters["iterations"] = totals.iterations / 300;
      });
    };
    add(fmt::format("pyramid/{}/box2d", base), 300, [=](Timer& timer) {
      const Lane lane = lane_of(objects, "");
      Box2dPeer peer(lane.start, lane.settings.gravity);
      while (timer.KeepRunning()) peer.step(lane.dt);
      timer.counters["sag_mm"] = 1e3 * (lane.start.bodies.back().position.y -
                                        peer.height_of(count(lane.start.bodies) - 1));
    });
    ours("pgs-warm", R"("warm_start": true)");
    if (base == 20) ours("newton", R"("method": "newton")");
    if (base == 20) ours("convex-newton", R"("method": "convex-newton")");
    if (base <= 50) ours("convex-newton-warm", R"("method": "convex-newton", "warm_start": true)");
  }
}

void add_ipc(const std::string& name, int frames, const std::string& objects) {
  add("ipc/" + name, frames, [=](Timer& timer) {
    const Lane lane = lane_of(objects, R"("method": "ipc")", R"("dt": 0.01,)");
    const Totals totals = play(timer, lane, lane.start);
    timer.counters["ms_per_newton"] = 1e3 * totals.seconds / totals.iterations;
    timer.counters["iterations"] = totals.iterations / frames;
  });
}

void add_ipc_scenes() {
  const auto lattice = [](int side, const char* motion) {
    return fmt::format(
        R"({{"type": "ground"}}, {{"type": "lattice", "cells": [{0}, {0}], "size": [2, 2], "mass": {1}, "stiffness": 5000, {2}}})",
        side - 1, 20.0 / (side * side), motion);
  };
  add_ipc("lattice-landing/400", 200, lattice(20, R"("position": [0, 1.7], "angle": 10)"));
  for (const int side : {20, 63})
    add_ipc(fmt::format("lattice-sliding/{}", side * side), 100,
            lattice(side, R"("position": [0, 1], "velocity": [6, 0], "friction": 0.3)"));
  for (const int bodies : {50, 500})
    add_ipc(fmt::format("affine-bin/{}", bodies), bodies == 50 ? 300 : 120,
            fmt::format(R"({{"type": "pile", "count": {}}})", bodies));
}

/// One substep a frame, so that the time shown is that of one step.
Lane ffd_pile(int bodies) {
  return lane_of(
      fmt::format(R"({{"type": "pile", "count": {}, "size": 0.55, "friction": 0.5, "width": {}}})",
                  bodies, bodies * 0.04),
      R"("method": "ffd", "substeps": 1)", R"("gravity": 9.81, "dt": "1/240",)");
}

void add_ffd_piles() {
  constexpr int settling_steps = 1440;
  for (const int bodies : {500, 1000, 5000})
    add(fmt::format("pile/{}/ffd", bodies), 240, [=](Timer& timer) {
      const Lane lane = ffd_pile(bodies);
      const Totals totals = play(timer, lane, state_at(lane, settling_steps));
      timer.counters["contacts"] = totals.contacts / 240;
      timer.counters["ns_per_contact"] = 1e9 * totals.seconds / totals.contacts;
    });
  add("pile/1000/box2d", 240, [](Timer& timer) {
    const Lane lane = ffd_pile(1000);
    Box2dPeer peer(state_at(lane, settling_steps), lane.settings.gravity);
    for (int step = 0; step < 480; ++step) peer.step(lane.dt);
    while (timer.KeepRunning()) peer.step(lane.dt);
  });
}

}  // namespace
}  // namespace sweeplab

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  sweeplab::add_chains();
  sweeplab::add_pyramids();
  sweeplab::add_ipc_scenes();
  sweeplab::add_ffd_piles();
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
