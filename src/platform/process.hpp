#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Running a program that is not trusted to end, or to behave. posix/, windows/ and web/ provide it.
namespace sweeplab::platform {

/// No network, no writing, no new processes, and no files but the system's programs and libraries.
/// Only Linux has this, through bubblewrap.
struct Confinement {
  std::vector<std::filesystem::path> visible;  ///< Besides those. Any that is missing is ignored.
  std::vector<std::filesystem::path> hidden;   ///< Even if they are inside what is visible.
};

struct Job {
  std::vector<std::string> arguments;  ///< The first is a program, on the PATH. There is no shell.
  std::string input = {};
  double seconds = 0;
  int processor_seconds = 0;  ///< For this and the memory, 0 is no limit.
  std::size_t memory = 0;     ///< In bytes.
  std::optional<Confinement> confinement = {};
};

inline constexpr std::size_t most_job_output = std::size_t{32} << 20U;

struct Ending {
  std::string output;  ///< With its errors. A job that writes too much is stopped.
  bool ran_out_of_time = false;
};

/// Waits for the job, and then ends whatever is left of it. Nothing if it cannot be started, or
/// cannot be confined as it asks. Several threads may call this at once.
std::optional<Ending> run_bounded(const Job& job);

}  // namespace sweeplab::platform
