#include "cli/commands.hpp"
#include "platform/system.hpp"

int main(int argc, char** argv) {
  return sweeplab::cli::run(sweeplab::platform::start_process({argv, argv + argc}));
}
