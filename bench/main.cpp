#include "box2d_peer.hpp"
#include "platform/system.hpp"
#include "suite.hpp"

int main(int argc, char** argv) {
  sweeplab::platform::keep_freed_memory();  // As the program does.
  benchmark::Initialize(&argc, argv);
  sweeplab::add_scenes();
  sweeplab::add_factorisations();
  sweeplab::add_iterations();
  benchmark::AddCustomContext("Box2D", sweeplab::Box2dPeer::version());
  benchmark::RunSpecifiedBenchmarks();
  return 0;
}
