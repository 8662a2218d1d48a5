#include "base/platform.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
extern char** environ;  // NOLINT(readability-redundant-declaration): only glibc declares it.
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace sweeplab {
namespace {

std::filesystem::path folder_from(const char* variable, const char* below) {
  const char* value = std::getenv(variable);
  return value != nullptr && *value != 0 ? std::filesystem::path(value) / below : "";
}

}  // namespace

std::FILE* create_file(const std::filesystem::path& path) {
#ifdef _WIN32
  return _wfopen(path.c_str(), L"wbx");
#else
  return std::fopen(path.c_str(), "wbx");
#endif
}

bool sync_file(std::FILE* file) {
#ifdef _WIN32
  return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
  return std::fflush(file) == 0 && fsync(fileno(file)) == 0;
#endif
}

std::filesystem::path configuration_folder() {
#if defined(_WIN32)
  return folder_from("APPDATA", "SweepLab");
#elif defined(__APPLE__)
  return folder_from("HOME", "Library/Application Support/SweepLab");
#else
  const std::filesystem::path chosen = folder_from("XDG_CONFIG_HOME", "sweeplab");
  return chosen.empty() ? folder_from("HOME", ".config/sweeplab") : chosen;
#endif
}

std::optional<int> run_program(std::vector<std::string> arguments) {
  const std::string program = arguments.front();
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) {
#ifdef _WIN32
    argument = '"' + argument + '"';  // _spawnvp joins them with spaces.
#endif
    pointers.push_back(argument.data());
  }
  pointers.push_back(nullptr);
#ifdef _WIN32
  const auto status = _spawnvp(_P_WAIT, program.c_str(), pointers.data());
  if (status < 0) return std::nullopt;
  return static_cast<int>(status);
#else
  pid_t child = 0;
  int status = 0;
  if (posix_spawnp(&child, program.c_str(), nullptr, nullptr, pointers.data(), environ) != 0)
    return std::nullopt;
  return waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : 1;
#endif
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

bool standard_error_is_terminal() {
#ifdef _WIN32
  return _isatty(2) != 0;
#else
  return isatty(STDERR_FILENO) != 0;
#endif
}

}  // namespace sweeplab
