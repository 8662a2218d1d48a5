// Linux, macOS and the web page all have POSIX's files.
#include <unistd.h>

#include <iostream>

#include "platform/system.hpp"

namespace sweeplab::platform {

namespace fs = std::filesystem;

std::vector<std::string> start_process(std::span<char* const> arguments) {
  return {arguments.begin() + (arguments.empty() ? 0 : 1), arguments.end()};
}

void leave_own_console() {}
void keep_gamepad_library() {}

void say_last_words(const std::string& message) { std::cerr << message << '\n'; }

bool standard_error_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::FILE* open_for_writing(const fs::path& path, Opening opening) {
  return std::fopen(path.c_str(), opening == Opening::new_file ? "wbx" : "wb");
}

bool sync_file(std::FILE* file) { return std::fflush(file) == 0 && fsync(fileno(file)) == 0; }

FileStamp stamp_of(const fs::path& path) {
  std::error_code error;
  const FileStamp stamp{
      static_cast<std::int64_t>(fs::last_write_time(path, error).time_since_epoch().count()),
      fs::file_size(path, error)};
  return error ? FileStamp{} : stamp;
}

std::vector<fs::path> drives() { return {}; }

}  // namespace sweeplab::platform
