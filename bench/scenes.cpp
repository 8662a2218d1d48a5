#include "base/text.hpp"
#include "box2d_peer.hpp"
#include "bullet_peer.hpp"
#include "lab/document/assignments.hpp"
#include "lab/session/scene.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/world/measures.hpp"
#include "platform/files.hpp"
#include "suite.hpp"
#include "support/simd.hpp"

namespace sweeplab {
namespace {

Lane lane_of(const std::string& objects, const std::string& solver, const std::string& rest = "") {
  return load_lane(Document("bench", fmt::format(R"({{{} "objects": [{}], "solver": {{{}}}}})",
                                                 rest, objects, solver)),
                   0);
}

/// A lane as it plays, and what it has cost so far.
struct Run {
  explicit Run(Lane played, int settling_frames = 0)
      : lane(std::move(played)), state(state_at(lane, settling_frames)) {}

  /// Returns the frame's seconds.
  double advance() {
    const CpuWatch watch;
    const FrameReport report = simulation.advance(lane, state, frames++);
    const double taken = watch.seconds();
    seconds += taken;
    slowest = std::max(slowest, taken);
    iterations += report.iterations;
    contacts += report.contacts;
    unconverged += report.warning.empty() ? 0 : 1;
    return taken;
  }

  /// `between` is called after every twentieth frame.
  void play(Timer& timer, const std::function<void()>& between = {}) {
    while (timer.KeepRunning()) {
      timer.SetIterationTime(advance());
      if (between && frames % frames_a_turn == 0) between();
    }
    timer.counters["x_real_time"] = frames * lane.dt / seconds;
  }

  /// Beside Box2D, from the same bodies. Returns the height of its `last_mover`.
  double race(Timer& timer, int peer_settling_frames = 0) {
    return race_with(Box2dPeer(state, lane.settings.gravity), "box2d", timer, peer_settling_frames);
  }

  double race_with(auto&& peer, const std::string& name, Timer& timer,
                   int peer_settling_frames = 0) {
    for (int frame = 0; frame < peer_settling_frames; ++frame) peer.step(lane.dt);
    double peer_seconds = 0;
    play(timer, [&] {
      const CpuWatch watch;
      for (int frame = 0; frame < frames_a_turn; ++frame) peer.step(lane.dt);
      peer_seconds += watch.seconds();
    });
    timer.counters[name + "_ms"] = 1e3 * peer_seconds / frames;
    timer.counters["of_" + name] = seconds / peer_seconds;
    return peer.height_of(last_mover());
  }

  int last_mover() const {
    int body = count(state.bodies) - 1;
    while (state.world->bodies[body].fixed()) --body;
    return body;
  }

  static constexpr int frames_a_turn = 20;
  Lane lane;
  State state;
  Simulation simulation;
  int frames = 0;
  double seconds = 0;
  double slowest = 0;
  double iterations = 0;
  double contacts = 0;
  int unconverged = 0;  ///< Frames.
};

void add_chains() {
  for (const int links : {1000, 10'000})
    add(fmt::format("chain/direct/{}", links), 60, [=](Timer& timer) {
      // Short steps keep so long a chain below the tension at which it is unstable.
      Run run(lane_of(fmt::format(R"({{"type": "chain", "links": {}, "angle": -60}})", links),
                      R"("method": "direct")", R"("dt": 0.0005,)"));
      run.play(timer);
      timer.counters = {{"ns_per_link", 1e9 * run.seconds / run.frames / links}};
    });
}

constexpr const char* colored = R"("method": "soft-step", "order": "colored")";
constexpr const char* warm_convex = R"("method": "convex-newton", "warm_start": true)";

/// The sag is that of the last body that can move.
void add_race(const std::string& name, const std::function<std::string()>& objects,
              const char* solver, std::int64_t simd = 0) {
  add(name, 300, [=](Timer& timer) {
    const SimdChoice choice(simd);
    Run run(lane_of(objects(), solver));
    const double start = run.state.bodies[run.last_mover()].position.y;
    timer.counters["box2d_sag_mm"] = 1e3 * (start - run.race(timer));
    timer.counters["sag_mm"] = 1e3 * (start - run.state.bodies[run.last_mover()].position.y);
    timer.counters["iterations"] = run.iterations / run.frames;
    timer.counters["unconverged"] = run.unconverged;
  });
}

void add_pyramid(int base, const std::string& name, const char* solver, std::int64_t simd = 0) {
  add_race(
      fmt::format("pyramid/{}/{}", base, name),
      [=] {
        return fmt::format(R"({{"type": "ground"}}, {{"type": "pyramid", "base": {}}})", base);
      },
      solver, simd);
}

void add_pyramids() {
  for (const int base : {16, 50, 100}) add_pyramid(base, "soft-step-colored", colored);
  for (const std::int64_t simd : SimdChoice::all())
    add_pyramid(50, fmt::format("simd/{}", hwy::TargetName(simd)), colored, simd);
  add_pyramid(50, "soft-step", R"("method": "soft-step")");
  add_pyramid(20, "pgs-warm", R"("warm_start": true)");
  for (const int base : {16, 50}) add_pyramid(base, "convex-newton-warm", warm_convex);
  add_pyramid(20, "newton", R"("method": "newton")");
}

void add_falling_piles() {
  const auto bin = [](int bodies, double restitution = 0) {
    return [=] {
      return fmt::format(
          R"({{"type": "pile", "count": {}, "shapes": ["box", "disc"], "restitution": {}}})",
          bodies, restitution);
    };
  };
  add_race("bin/2000/soft-step-colored", bin(2000), colored);
  add_race("bin/2000/no-retries", bin(2000),
           R"("method": "soft-step", "order": "colored", "retries": 0)");
  add_race("bin/2000/bouncing", bin(2000, 0.3), colored);
  add_race("bin/400/convex-newton-warm", bin(400), warm_convex);
}

/// A square of discs, each hinged to its neighbours. It hangs from the middle of its top row.
std::string net_of_discs(int side) {
  std::vector<std::string> discs;
  std::vector<std::string> hinges;
  const auto is_held = [&](int x, int y) { return y == 0 && std::abs(x - side / 2) <= 3; };
  for (int x = 0; x < side; ++x)
    for (int y = 0; y < side; ++y) {
      discs.push_back(fmt::format(
          R"({{"type": "disc", "name": "{0},{1}", "radius": 0.4, "position": [{0}, {2}], "static": {3}}})",
          x, y, -y, is_held(x, y)));
      for (const auto& [u, v] : {std::pair(x, y - 1), {x - 1, y}})
        if (u >= 0 && v >= 0 && !(is_held(x, y) && is_held(u, v)))
          hinges.push_back(
              fmt::format(R"({{"type": "hinge", "a": "{},{}", "b": "{},{}", "at": [{}, {}]}})", u,
                          v, x, y, (u + x) / 2.0, -(v + y) / 2.0));
    }
  return fmt::format("{}, {}", fmt::join(discs, ", "), fmt::join(hinges, ", "));
}

void add_nets() {
  add_race("net/50/soft-step-colored", [] { return net_of_discs(50); }, colored);
}

void add_exact_solves() {
  const auto add_run = [](const std::string& name, const std::function<Lane()>& make) {
    add(name, 300, [=](Timer& timer) {
      Run run(make());
      run.play(timer);
      timer.counters["slowest_ms"] = 1e3 * run.slowest;
    });
  };
  for (const std::string method : {"direct", "newton"}) {
    add_run("pile/50/" + method, [=] {
      return lane_of(R"({"type": "pile", "count": 50})", fmt::format(R"("method": "{}")", method));
    });
    add_run("cards/5/" + method, [=] {
      const Document cards("cards", read_text_file(SWEEPLAB_SOURCE "/bench/five-storeys.json"));
      return load_lane(with_setting(cards, 0, "solver.method", fmt::format(R"("{}")", method)), 0);
    });
  }
}

/// A square of nodes and springs that slides along the ground.
std::string sliding_lattice(int side) {
  return fmt::format(
      R"({{"type": "ground"}}, {{"type": "lattice", "cells": [{0}, {0}], "size": [2, 2], "mass": {1}, "stiffness": 5000, "position": [0, 1], "velocity": [6, 0], "friction": 0.3}})",
      side - 1, 20.0 / (side * side));
}

void add_ipc(const std::string& name, int frames, const std::string& objects) {
  add("ipc/" + name, frames, [=](Timer& timer) {
    Run run(lane_of(objects, R"("method": "ipc")", R"("dt": 0.01,)"));
    run.play(timer);
    timer.counters["ms_per_newton"] = 1e3 * run.seconds / run.iterations;
    timer.counters["iterations"] = run.iterations / frames;
  });
}

void add_ipc_scenes() {
  for (const int side : {20, 63})
    add_ipc(fmt::format("lattice-sliding/{}", side * side), 100, sliding_lattice(side));
  for (const int bodies : {50, 500})
    add_ipc(fmt::format("affine-bin/{}", bodies), bodies == 50 ? 300 : 120,
            fmt::format(R"({{"type": "pile", "count": {}}})", bodies));
}

/// Settled. It has one substep a frame, so that the time shown is that of one step.
Run ffd_pile(int bodies) {
  return Run(
      lane_of(fmt::format(
                  R"({{"type": "pile", "count": {}, "size": 0.55, "friction": 0.5, "width": {}}})",
                  bodies, bodies * 0.04),
              R"("method": "ffd", "substeps": 1)", R"("gravity": 9.81, "dt": "1/240",)"),
      1440);
}

/// Its time for each contact, beside that of a pile of 500 bodies.
void add_growth(const std::string& name, int bodies, Run (*pile)(int)) {
  add(name, 240, [=](Timer& timer) {
    Run large = pile(bodies);
    Run small = pile(500);
    large.play(timer, [&] {
      for (int frame = 0; frame < Run::frames_a_turn; ++frame) small.advance();
    });
    timer.counters["ns_per_contact"] = 1e9 * large.seconds / large.contacts;
    timer.counters["over_500_bodies"] =
        large.seconds / large.contacts / (small.seconds / small.contacts);
  });
}

void add_ffd_piles() {
  add("pile/1000/ffd", 240, [](Timer& timer) { ffd_pile(1000).race(timer, 480); });
  add_growth("pile/10000/ffd", 10'000, ffd_pile);
}

constexpr const char* in_space = R"("dimensions": 3,)";

/// Its floor grows with it, so that a small pile is as deep as a large one.
Lane poured(int bodies, const std::string& shapes) {
  return lane_of(
      fmt::format(
          R"({{"type": "pile", "count": {}, "shapes": {}, "size": 0.6, "friction": 0.5, "width": {}}})",
          bodies, shapes, std::sqrt(bodies) / 4),
      R"("method": "ffd")", in_space);
}

void add_scenes_in_space() {
  const auto add_square_pyramid = [](const std::string& name, const char* solver,
                                     std::int64_t simd = 0) {
    add("3d/pyramid/385/" + name, 300, [=](Timer& timer) {
      const SimdChoice choice(simd);
      Run run(lane_of(R"({"type": "ground"}, {"type": "pyramid", "base": 10, "square": true})",
                      solver, in_space));
      const double peer_top =
          run.race_with(BulletPeer(run.state, run.lane.settings.gravity3()), "bullet", timer);
      timer.counters["sag_mm"] = 1e3 * sag_since(run.lane.start, run.state);
      timer.counters["bullet_sag_mm"] = 1e3 * (run.lane.start.bodies.back().position.y - peer_top);
    });
  };
  add_square_pyramid("soft-step", R"("method": "soft-step")");
  add_square_pyramid("soft-step-colored", R"("method": "soft-step", "order": "colored")");
  for (const std::int64_t simd : SimdChoice::all())
    add_square_pyramid(fmt::format("simd/{}", hwy::TargetName(simd)), R"("method": "soft-step")",
                       simd);

  for (const auto& [name, shapes] : {std::pair("stars", R"("star")"), {"L-and-U", R"(["L", "U"])"}})
    add(fmt::format("3d/pour/1000/{}", name), 600, [list = shapes](Timer& timer) {
      Run run(poured(1000, list));
      run.play(timer);
      timer.counters["slowest_ms"] = 1e3 * run.slowest;
    });
  add_growth("3d/pile/5000/ffd", 5000,
             [](int bodies) { return Run(poured(bodies, R"("star")"), 300); });
}

}  // namespace

void add_scenes() {
  add_chains();
  add_pyramids();
  add_falling_piles();
  add_nets();
  add_exact_solves();
  add_ipc_scenes();
  add_ffd_piles();
  add_scenes_in_space();
}

}  // namespace sweeplab
