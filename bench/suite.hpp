#pragma once

#include <benchmark/benchmark.h>

#include <ctime>
#include <functional>
#include <string>

// The groups of benchmarks. Each peer takes turns with our own code, so that a ratio holds even on
// a machine whose speed wanders.
namespace sweeplab {

using Timer = benchmark::State;

/// The processor's time, which leaves out other programs' turns.
class CpuWatch {
 public:
  double seconds() const { return static_cast<double>(std::clock() - start_) / CLOCKS_PER_SEC; }

 private:
  std::clock_t start_ = std::clock();
};

/// `run` is one round of `rounds`, and gives the time to show by `SetIterationTime`.
inline void add(const std::string& name, int rounds, const std::function<void(Timer&)>& run) {
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->Iterations(rounds)
      ->UseManualTime()
      ->Unit(benchmark::kMillisecond);
}

/// The time shown is that of one frame.
void add_scenes();
/// The time shown is that of one factorisation.
void add_factorisations();
/// The time shown is that of one iteration of a row solver.
void add_iterations();

}  // namespace sweeplab
