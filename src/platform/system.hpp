#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

// What every command needs from the operating system. posix/, windows/ and web/ provide it.
namespace sweeplab::platform {

/// Makes the standard streams carry UTF-8 with LF line ends. Returns the arguments after the
/// program's name, in UTF-8.
std::vector<std::string> start_process(std::span<char* const> arguments);

/// Called before the window opens. Closes a console that was made for this program alone.
void leave_own_console();
/// Called before GLFW starts, so that it cannot unload a library whose thread is still running.
void keep_gamepad_library();
/// Says why the program is stopping: on standard error, or in a box if nobody could read that.
void say_last_words(const std::string& message);
bool standard_error_is_terminal();

enum class Opening { new_file, device };
/// Opens a file that does not exist yet, or a pipe or device that does, for writing bytes. Null,
/// with errno set, if it cannot.
std::FILE* open_for_writing(const std::filesystem::path& path, Opening opening);
/// Returns once what was written is on the disk. False, with errno set, if it is not.
bool sync_file(std::FILE* file);

/// Changes whenever the file does, as finely as the system can tell. All zero if there is no file.
struct FileStamp {
  std::int64_t ticks = 0;
  std::uint64_t size = 0;
  bool operator==(const FileStamp&) const = default;
};
FileStamp stamp_of(const std::filesystem::path& path);

/// Where this user's preferences and drafts belong, on the desktop; empty if the system does not
/// say.
std::filesystem::path configuration_folder();
/// The folder that holds this program; empty if the system does not say.
std::filesystem::path program_folder();
/// The tops of the file system, if it has more than one.
std::vector<std::filesystem::path> drives();

/// Runs a program from the PATH, with no shell. Its exit status, or nothing if it is not there.
std::optional<int> run_program(const std::vector<std::string>& arguments);

/// Lets other threads go before this one when the processors are all busy.
void lower_thread_priority();

/// Asks the allocator to keep some freed memory, which saves fetching it again for every step.
void keep_freed_memory();

}  // namespace sweeplab::platform
