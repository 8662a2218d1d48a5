#include "platform/file_set.hpp"

#include <fmt/format.h>

#include <list>
#include <optional>
#include <ranges>
#include <vector>

#include "base/errors.hpp"
#include "platform/files.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

/// The folders that had to be made. Those that are still empty go with it.
class NewFolders {
 public:
  NewFolders() = default;
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;
  ~NewFolders() {
    std::error_code ignored;
    for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), ignored);
  }

  void make(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    if (folder.has_relative_path()) make(folder.parent_path());
    if (fs::create_directory(folder, error)) made_.push_back(folder);
    if (error)
      throw InputError(fmt::format(
          "{}: cannot make this folder ({}); nothing was changed, so choose another place",
          to_utf8(folder), error.message()));
  }

 private:
  std::vector<fs::path> made_;
};

/// A file's new bytes, and its old ones, each ready on the disk to take its place.
struct Replacement {
  Replacement(const fs::path& target, std::string_view bytes, const std::optional<std::string>& old)
      : path(target), next(target) {
    next.write(bytes);
    next.close(Durability::none);
    if (!old) return;
    previous.emplace(target).write(*old);
    previous->close(Durability::none);
  }

  void undo() {
    std::error_code ignored;
    if (previous)
      previous->commit();
    else
      fs::remove(path, ignored);
  }

  fs::path path;
  AtomicFile next;
  std::optional<AtomicFile> previous;
};

}  // namespace

void write_files_together(std::span<const std::pair<fs::path, std::string>> files) {
  NewFolders folders;
  std::list<Replacement> ready;
  for (const auto& [path, bytes] : files) {
    folders.make(path.parent_path());
    std::error_code ignored;
    const auto old = fs::is_regular_file(path, ignored)
                         ? std::optional(read_file_bytes(path, std::string::npos))
                         : std::nullopt;
    if (old != bytes) ready.emplace_back(path, bytes, old);
  }
  // Only renaming is left, which needs no room. It can still fail, as when Windows has a file open.
  auto next = ready.begin();
  try {
    for (; next != ready.end(); ++next) next->next.commit();
  } catch (const InputError&) {
    for (Replacement& done : std::ranges::subrange(ready.begin(), next)) done.undo();
    throw;
  }
}

}  // namespace sweeplab
