#include "cli/commands.hpp"

int main(int argc, char** argv) { return sweeplab::cli::run(argc, argv); }
