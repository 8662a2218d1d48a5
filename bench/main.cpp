#include <cstdlib>

#include "platform/system.hpp"
#include "suite.hpp"

int main(int argc, char** argv) {
  sweeplab::platform::keep_freed_memory();  // As the program does.
  benchmark::Initialize(&argc, argv);
  sweeplab::add_scenes();
  sweeplab::add_factorisations();
  sweeplab::add_iterations();
  if (const char* program = std::getenv("SWEEPLAB_RELEASED"))
    sweeplab::add_comparisons_with_release(program);
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
