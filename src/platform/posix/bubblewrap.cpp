#include "platform/posix/bubblewrap.hpp"

#include <algorithm>
#include <cerrno>

#include "platform/files.hpp"

#if defined(__linux__) && (defined(__x86_64__) || defined(__aarch64__))
#define SWEEPLAB_HAS_SECCOMP
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/syscall.h>
#endif

namespace sweeplab::platform {

namespace fs = std::filesystem;

std::vector<std::string> under_bubblewrap(const std::vector<std::string>& arguments,
                                          const Confinement& confinement) {
  std::vector<std::string> command{"bwrap",
                                   "--unshare-all",
                                   "--die-with-parent",
                                   "--new-session",
                                   "--clearenv",
                                   "--cap-drop",
                                   "ALL",
                                   "--seccomp",
                                   std::to_string(filter_descriptor),
                                   "--chdir",
                                   "/"};
  const auto add = [&](std::initializer_list<std::string> words) {
    command.insert(command.end(), words);
  };
  std::error_code ignored;

  std::vector<fs::path> shown;
  const auto show = [&](const fs::path& path) {
    if (!fs::exists(path, ignored) ||
        std::ranges::any_of(shown, [&](const fs::path& other) { return is_within(path, other); }))
      return;
    add({"--ro-bind", path, path});
    shown.push_back(path);
  };
  for (const char* path :
       {"/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"})
    show(path);
  std::vector<fs::path> wanted = confinement.visible;
  std::ranges::sort(wanted);  // A folder comes before what is in it.
  std::ranges::for_each(wanted, show);

  std::vector<fs::path> masks;
  for (const fs::path& secret : confinement.hidden)
    for (const fs::path& folder : shown) {
      // A link may show one folder under several names.
      const fs::path real = fs::canonical(secret, ignored);
      const fs::path top = fs::canonical(folder, ignored);
      if (real.empty() || real == top || !is_within(real, top)) continue;
      masks.push_back(folder / real.lexically_relative(top));
    }
  std::ranges::sort(masks);
  masks.erase(
      std::ranges::unique(masks, [](const fs::path& outer,
                                    const fs::path& inner) { return is_within(inner, outer); })
          .begin(),
      masks.end());
  for (const fs::path& mask : masks) {
    if (fs::is_directory(mask, ignored))
      add({"--tmpfs", mask, "--remount-ro", mask});
    else
      add({"--ro-bind", "/dev/null", mask});
  }

  for (const char* device : {"/dev/null", "/dev/urandom"}) add({"--dev-bind", device, device});
  // There is no /proc, but the loader looks there to find libraries beside the program.
  add({"--symlink", fs::canonical(arguments[0], ignored), "/proc/self/exe", "--remount-ro", "/",
       "--"});
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

#ifdef SWEEPLAB_HAS_SECCOMP

std::string system_call_filter() {
  std::vector<sock_filter> program;
  const auto load = [&](std::size_t offset) {
    program.push_back({BPF_LD | BPF_W | BPF_ABS, 0, 0, static_cast<__u32>(offset)});
  };
  const auto give = [&](__u32 result) { program.push_back({BPF_RET | BPF_K, 0, 0, result}); };
  const auto give_if = [&](unsigned test, __u32 value, __u32 result) {
    program.push_back({static_cast<__u16>(BPF_JMP | test | BPF_K), 0, 1, value});
    give(result);
  };
  constexpr __u32 refuse = SECCOMP_RET_ERRNO | EPERM;
#ifdef __x86_64__
  constexpr __u32 architecture = AUDIT_ARCH_X86_64;
  const std::vector<__u32> forks{SYS_fork, SYS_vfork};
#else
  constexpr __u32 architecture = AUDIT_ARCH_AARCH64;
  const std::vector<__u32> forks;
#endif

  // Under another architecture's numbers, the same calls could be made by other names.
  constexpr __u32 first_of_x32 = 0x40000000;
  load(offsetof(seccomp_data, arch));
  program.push_back({BPF_JMP | BPF_JEQ | BPF_K, 1, 0, architecture});
  give(refuse);
  load(offsetof(seccomp_data, nr));
  give_if(BPF_JGE, first_of_x32, refuse);

  for (const __u32 call : forks) give_if(BPF_JEQ, call, refuse);
  // In namespaces of its own, a program could mount somewhere to write.
  for (const __u32 call : {SYS_unshare, SYS_memfd_create, SYS_shmget, SYS_msgget, SYS_semget})
    give_if(BPF_JEQ, call, refuse);
  // A filter cannot see clone3's flags. Told that there is no such call, libc uses clone.
  give_if(BPF_JEQ, SYS_clone3, SECCOMP_RET_ERRNO | ENOSYS);
  program.push_back({BPF_JMP | BPF_JEQ | BPF_K, 1, 0, SYS_clone});
  give(SECCOMP_RET_ALLOW);
  load(offsetof(seccomp_data, args));
  give_if(BPF_JSET, CLONE_THREAD, SECCOMP_RET_ALLOW);
  give(refuse);
  return {reinterpret_cast<const char*>(program.data()), program.size() * sizeof(sock_filter)};
}

#else

std::string system_call_filter() { return {}; }

#endif

}  // namespace sweeplab::platform
