// Linux and macOS.
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <utility>

#include "base/stopwatch.hpp"
#include "platform/posix/bubblewrap.hpp"

namespace sweeplab::platform {
namespace {

/// No other job inherits its ends, which are kept clear of the numbers that a child is given.
class Pipe {
 public:
  Pipe() {
    std::array<int, 2> made{};
    if (pipe(made.data()) != 0) return;
    reading = fcntl(made[0], F_DUPFD_CLOEXEC, filter_descriptor + 1);
    writing = fcntl(made[1], F_DUPFD_CLOEXEC, filter_descriptor + 1);
    for (const int end : made) close(end);
  }
  ~Pipe() {
    close_writing();
    if (reading >= 0) close(reading);
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  bool is_open() const { return reading >= 0 && writing >= 0; }
  void close_writing() {
    if (writing >= 0) close(std::exchange(writing, -1));
  }

  int reading = -1;
  int writing = -1;
};

/// Between fork and exec, only the simplest system calls are safe.
[[noreturn]] void become(char* const* command, const Job& job, const Pipe& input,
                         const Pipe& output, const Pipe& filter, const Pipe& failure) {
  const rlimit none{0, 0};
  const rlimit memory{job.memory, job.memory};
  const auto seconds = static_cast<rlim_t>(job.processor_seconds);
  const rlimit processor{seconds, seconds};
  setsid();
  dup2(input.reading, STDIN_FILENO);
  dup2(output.writing, STDOUT_FILENO);
  dup2(output.writing, STDERR_FILENO);
  if (job.confinement) dup2(filter.reading, filter_descriptor);
  setrlimit(RLIMIT_CORE, &none);
  if (seconds > 0) setrlimit(RLIMIT_CPU, &processor);
  if (job.memory > 0) setrlimit(RLIMIT_AS, &memory);
  execvp(command[0], command);
  _exit(write(failure.writing, "!", 1) == 1 ? 127 : 126);
}

/// Feeds the job and reads from it, until it closes its output or passes a limit.
Ending attend(const Job& job, Pipe& input, const Pipe& output) {
  Ending ending;
  std::string_view unsent = job.input;
  std::string piece(std::size_t{1} << 16U, '\0');
  fcntl(input.writing, F_SETFL, O_NONBLOCK);
  for (const Stopwatch watch; ending.output.size() <= most_job_output;) {
    if (unsent.empty()) input.close_writing();
    const double left = job.seconds - watch.seconds();
    ending.ran_out_of_time = left <= 0;
    if (ending.ran_out_of_time) break;
    std::array<pollfd, 2> ends{{{output.reading, POLLIN, 0}, {input.writing, POLLOUT, 0}}};
    if (poll(ends.data(), ends.size(), static_cast<int>(1000 * left) + 1) <= 0) continue;
    if (ends[1].revents != 0)
      unsent.remove_prefix(
          std::max<ssize_t>(0, write(input.writing, unsent.data(), unsent.size())));
    if (ends[0].revents == 0) continue;
    const ssize_t got = read(output.reading, piece.data(), piece.size());
    if (got <= 0) break;
    ending.output.append(piece, 0, got);
  }
  return ending;
}

}  // namespace

std::optional<Ending> run_bounded(const Job& job) {
  const std::string filter_bytes = job.confinement ? system_call_filter() : "";
  if (job.confinement && filter_bytes.empty()) return std::nullopt;
  std::vector<std::string> arguments =
      job.confinement ? under_bubblewrap(job.arguments, *job.confinement) : job.arguments;
  std::vector<char*> command(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) command[i] = arguments[i].data();

  // A new pipe can be inherited for a moment, so no other thread may start a job meanwhile.
  static std::mutex starting;
  std::unique_lock lock(starting);
  // The reading end of the input stays open here, so that writing to it can raise no SIGPIPE.
  Pipe input;
  Pipe output;
  Pipe filter;
  Pipe failure;
  if (!input.is_open() || !output.is_open() || !filter.is_open() || !failure.is_open() ||
      write(filter.writing, filter_bytes.data(), filter_bytes.size()) != std::ssize(filter_bytes))
    return std::nullopt;
  filter.close_writing();
  const pid_t child = fork();
  if (child == 0) become(command.data(), job, input, output, filter, failure);
  output.close_writing();
  failure.close_writing();
  lock.unlock();
  if (child < 0) return std::nullopt;

  char failed = 0;
  std::optional<Ending> ending;
  if (read(failure.reading, &failed, 1) != 1) ending = attend(job, input, output);
  kill(-child, SIGKILL);
  waitpid(child, nullptr, 0);
  return ending;
}

}  // namespace sweeplab::platform
