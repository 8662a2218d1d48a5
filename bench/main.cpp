#include <cstdlib>

#include "suite.hpp"

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  sweeplab::add_scenes();
  sweeplab::add_factorisations();
  if (const char* program = std::getenv("SWEEPLAB_RELEASED"))
    sweeplab::add_comparisons_with_release(program);
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
