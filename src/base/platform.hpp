#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Everything that differs between operating systems.
namespace sweeplab {

/// Creates a file that does not exist yet. Null, with errno set, if it cannot.
std::FILE* create_file(const std::filesystem::path& path);
/// Returns once what was written is on the disk. False, with errno set, if it is not.
bool sync_file(std::FILE* file);

/// Where this user's preferences belong; empty if the system does not say.
std::filesystem::path configuration_folder();

/// Runs a program from the PATH, with no shell. Its exit status, or nothing if it is not there.
std::optional<int> run_program(std::vector<std::string> arguments);

bool standard_error_is_terminal();

/// Lets other threads go before this one when the processors are all busy.
void lower_thread_priority();

/// Asks the allocator to keep some freed memory, which saves fetching it again for every picture.
void keep_freed_memory();

}  // namespace sweeplab
