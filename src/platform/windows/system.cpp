#include "platform/system.hpp"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>
// This needs windows.h before it.
#include <shellapi.h>

#include <cstdlib>
#include <iostream>

#include "base/text.hpp"
#include "platform/files.hpp"

namespace sweeplab::platform {
namespace {

namespace fs = std::filesystem;

bool left_console = false;
UINT consoles_code_page = 0;

std::wstring wide(std::string_view text) { return path_from_utf8(text).wstring(); }

}  // namespace

std::vector<std::string> start_process(std::span<char* const> /*arguments*/) {
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  consoles_code_page = GetConsoleOutputCP();
  if (SetConsoleOutputCP(CP_UTF8) != 0) std::atexit([] { SetConsoleOutputCP(consoles_code_page); });

  // main's own arguments have been through a code page, which may have lost letters.
  int size = 0;
  wchar_t** all = CommandLineToArgvW(GetCommandLineW(), &size);
  std::vector<std::string> arguments;
  for (int i = 1; i < size; ++i) arguments.push_back(to_utf8(all[i]));
  LocalFree(static_cast<void*>(all));
  return arguments;
}

// This is a console program, so that a terminal waits for its commands. A double click therefore
// gives it a console of its own, except on a Windows new enough to heed the manifest.
void leave_own_console() {
  DWORD process = 0;
  if (GetConsoleProcessList(&process, 1) > 1) return;
  const DWORD errors = GetFileType(GetStdHandle(STD_ERROR_HANDLE));
  left_console = errors != FILE_TYPE_DISK && errors != FILE_TYPE_PIPE;
  FreeConsole();
}

// Wine's starts a thread that it never stops, which would crash the program as it quits.
void keep_gamepad_library() {
  LoadLibraryExW(L"xinput1_4.dll", nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32);
}

void say_last_words(const std::string& message) {
  if (left_console)
    MessageBoxW(nullptr, wide(message).c_str(), L"SweepLab", MB_OK | MB_ICONERROR);
  else
    std::cerr << message << '\n';
}

bool standard_error_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

// The C library that MinGW uses has no "x" mode for fopen.
std::FILE* open_for_writing(const fs::path& path, Opening opening) {
  const int creation = opening == Opening::new_file ? _O_CREAT | _O_EXCL : 0;
  const int file = _wopen(path.c_str(), _O_WRONLY | _O_BINARY | creation, _S_IREAD | _S_IWRITE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
}

bool sync_file(std::FILE* file) { return std::fflush(file) == 0 && _commit(_fileno(file)) == 0; }

// MinGW's std::filesystem gives whole seconds, which would miss a quick second save.
FileStamp stamp_of(const fs::path& path) {
  WIN32_FILE_ATTRIBUTE_DATA data{};
  if (GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &data) == 0) return {};
  const auto whole = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; };
  return {static_cast<std::int64_t>(
              whole(data.ftLastWriteTime.dwHighDateTime, data.ftLastWriteTime.dwLowDateTime)),
          whole(data.nFileSizeHigh, data.nFileSizeLow)};
}

fs::path configuration_folder() {
  const wchar_t* folder = _wgetenv(L"APPDATA");
  return folder != nullptr && *folder != 0 ? fs::path(folder) / "SweepLab" : fs::path();
}

fs::path program_folder() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
  return fs::path(path).parent_path();
}

std::vector<fs::path> drives() {
  std::vector<fs::path> found;
  const DWORD present = GetLogicalDrives();
  for (char letter = 'A'; letter <= 'Z'; ++letter)
    if ((present >> (letter - 'A') & 1U) != 0) found.emplace_back(std::string{letter, ':', '/'});
  return found;
}

void lower_thread_priority() {
  SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
}

void keep_freed_memory() {}

}  // namespace sweeplab::platform
