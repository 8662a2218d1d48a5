// Linux and macOS.
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "platform/system.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.

namespace sweeplab::platform {
namespace {

namespace fs = std::filesystem;

fs::path folder_from(const char* variable, const char* below) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != 0 ? fs::path(value) / below : fs::path();
}

}  // namespace

fs::path configuration_folder() {
#ifdef __APPLE__
  return folder_from("HOME", "Library/Application Support/SweepLab");
#else
  const fs::path chosen = folder_from("XDG_CONFIG_HOME", "sweeplab");
  return chosen.empty() ? folder_from("HOME", ".config/sweeplab") : chosen;
#endif
}

fs::path program_folder() {
  std::error_code ignored;
#ifdef __APPLE__
  std::array<char, 4096> path{};
  auto size = static_cast<std::uint32_t>(path.size());
  if (_NSGetExecutablePath(path.data(), &size) != 0) return {};
  return fs::canonical(path.data(), ignored).parent_path();
#else
  return fs::read_symlink("/proc/self/exe", ignored).parent_path();
#endif
}

std::optional<int> run_program(const std::vector<std::string>& arguments) {
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (const std::string& argument : arguments)
    pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);
  pid_t child = 0;
  int status = 0;
  if (posix_spawnp(&child, arguments.front().c_str(), nullptr, nullptr, pointers.data(), environ) !=
      0)
    return std::nullopt;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

void lower_thread_priority() {
#ifdef __linux__
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + 10);  // Here it is a thread's own.
#endif
}

void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 16 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
}

}  // namespace sweeplab::platform
