#include <fmt/format.h>

#include <cstdlib>
#include <fstream>

#include "base/stopwatch.hpp"
#include "suite.hpp"

namespace sweeplab {
namespace {

constexpr int lattice_frames = 100;
constexpr const char* scene_file = SWEEPLAB_BUILD "/lattice.json";

/// Of the frames alone, without the program's start.
double seconds_a_frame(const std::string& program) {
  const auto seconds_for = [&](int frames) {
    const std::string command =
        fmt::format(R"("{}" simulate "{}" --frames {} --every {} >"{}.csv")", program, scene_file,
                    frames, lattice_frames, scene_file);
    const Stopwatch watch;
    if (std::system(command.c_str()) != 0) throw std::runtime_error(command + " failed");
    return watch.seconds();
  };
  return (seconds_for(lattice_frames) - seconds_for(0)) / lattice_frames;
}

}  // namespace

void add_comparisons_with_release(const std::string& program) {
  for (const int side : {40, 63})
    add(fmt::format("ipc/against-release/{}", side * side), 2, [=](Timer& timer) {
      std::ofstream(scene_file) << fmt::format(
          R"({{"dt": 0.01, "objects": [{}], "solver": {{"method": "ipc"}}}})",
          sliding_lattice(side));
      double ours = 0;
      double released = 0;
      while (timer.KeepRunning()) {
        const double taken = seconds_a_frame(SWEEPLAB_PROGRAM);
        timer.SetIterationTime(taken);
        ours += taken;
        released += seconds_a_frame(program);
      }
      timer.counters["of_release"] = ours / released;
    });
}

}  // namespace sweeplab
