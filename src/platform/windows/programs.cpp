#include <windows.h>

#include <array>
#include <memory>
#include <mutex>
#include <thread>

#include "platform/files.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"

namespace sweeplab::platform {
namespace {

using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// A program is given one line, and splits it again. Backslashes are special only before a quote.
std::wstring command_line_of(const std::vector<std::string>& arguments) {
  std::string text;
  for (const std::string& argument : arguments) {
    text += '"';
    std::size_t backslashes = 0;
    for (const char c : argument) {
      if (c == '"') text.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      text += c;
    }
    text.append(backslashes, '\\').append("\" ");
  }
  return path_from_utf8(text).wstring();
}

struct PipeEnds {
  PipeEnds() {
    HANDLE from = nullptr;
    HANDLE to = nullptr;
    if (CreatePipe(&from, &to, nullptr, 0) == 0) return;
    reading.reset(from);
    writing.reset(to);
  }
  Handle reading{nullptr, CloseHandle};
  Handle writing{nullptr, CloseHandle};
};

/// Windows ends every process in it when it is closed.
Handle job_object_for(const Job& job) {
  Handle object(CreateJobObjectW(nullptr, nullptr), CloseHandle);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
                                            JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION |
                                            (job.memory > 0 ? JOB_OBJECT_LIMIT_JOB_MEMORY : 0);
  limits.JobMemoryLimit = job.memory;
  SetInformationJobObject(object.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return object;
}

/// The process, inside `object`; or null.
Handle start_in(const Handle& object, const Job& job, PipeEnds& input, PipeEnds& output) {
  // While the child's ends can be inherited, no other thread may start a job.
  static std::mutex starting;
  const std::scoped_lock lock(starting);
  // Otherwise Windows would first look for the program among the students' files.
  SetEnvironmentVariableW(L"NoDefaultCurrentDirectoryInExePath", L"1");
  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = input.reading.get();
  start.hStdOutput = start.hStdError = output.writing.get();
  for (HANDLE end : {start.hStdInput, start.hStdOutput})
    SetHandleInformation(end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  std::wstring line = command_line_of(job.arguments);
  PROCESS_INFORMATION child{};
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE,
                     CREATE_SUSPENDED | CREATE_NO_WINDOW, nullptr, nullptr, &start, &child) != 0) {
    if (AssignProcessToJobObject(object.get(), child.hProcess) != 0)
      ResumeThread(child.hThread);
    else
      TerminateProcess(child.hProcess, 1);
    CloseHandle(child.hThread);
  }
  input.reading.reset();
  output.writing.reset();
  return {child.hProcess, CloseHandle};
}

}  // namespace

std::optional<int> run_program(const std::vector<std::string>& arguments) {
  std::wstring line = command_line_of(arguments);
  STARTUPINFOW start{};
  start.cb = sizeof start;
  PROCESS_INFORMATION child{};
  DWORD process = 0;
  const bool has_console = GetConsoleProcessList(&process, 1) > 0;
  if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, FALSE,
                     has_console ? 0 : CREATE_NO_WINDOW, nullptr, nullptr, &start, &child) == 0)
    return std::nullopt;
  DWORD status = 1;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return static_cast<int>(status);
}

std::optional<Ending> run_bounded(const Job& job) {
  PipeEnds input;
  PipeEnds output;
  const Handle object = job_object_for(job);
  if (job.confinement || !input.reading || !output.reading || !object) return std::nullopt;
  const Handle child = start_in(object, job, input, output);
  if (!child) return std::nullopt;

  // These pipes cannot be waited on, so each has a thread. Ending the job lets both go.
  Ending ending;
  std::thread writer([&] {
    DWORD written = 0;
    WriteFile(input.writing.get(), job.input.data(), static_cast<DWORD>(job.input.size()), &written,
              nullptr);
    input.writing.reset();
  });
  std::thread reader([&] {
    std::array<char, 4096> piece{};
    DWORD got = 0;
    while (ending.output.size() <= most_job_output &&
           ReadFile(output.reading.get(), piece.data(), piece.size(), &got, nullptr) != 0)
      ending.output.append(piece.data(), got);
    if (ending.output.size() > most_job_output) TerminateJobObject(object.get(), 1);
  });
  ending.ran_out_of_time =
      WaitForSingleObject(child.get(), static_cast<DWORD>(1000 * job.seconds)) == WAIT_TIMEOUT;
  TerminateJobObject(object.get(), 1);
  writer.join();
  reader.join();
  return ending;
}

}  // namespace sweeplab::platform
