#include "platform/process.hpp"

#include "platform/system.hpp"

// A page has no other programs, no priorities and no folder of its own.
namespace sweeplab::platform {

std::filesystem::path program_folder() { return {}; }
std::optional<int> run_program(const std::vector<std::string>& /*arguments*/) { return {}; }
std::optional<Ending> run_bounded(const Job& /*job*/) { return {}; }
void lower_thread_priority() {}
void keep_freed_memory() {}

}  // namespace sweeplab::platform
