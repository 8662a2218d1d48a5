#pragma once

#include "platform/process.hpp"

namespace sweeplab::platform {

/// The file descriptor from which bubblewrap reads the filter.
inline constexpr int filter_descriptor = 3;

/// The command that runs a job's own under bubblewrap.
std::vector<std::string> under_bubblewrap(const std::vector<std::string>& arguments,
                                          const Confinement& confinement);

/// A seccomp filter that refuses new processes and shared memory, either of which would get round
/// the limit on one process's memory. Empty if this system has no such filters.
std::string system_call_filter();

}  // namespace sweeplab::platform
