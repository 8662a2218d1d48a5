#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace sweeplab {

/// One file among the submissions.
struct HandedIn {
  enum class Trouble { none, unreadable, too_large };

  std::string path;  ///< Parted by /. A .zip that it is in counts as a folder.
  std::uint64_t size = 0;
  std::int64_t time = 0;
  std::function<std::string()> bytes = {};  ///< Null if it is too large. Throws InputError.
  Trouble trouble = Trouble::none;
  std::string why = {};  ///< What to tell the student, if there is trouble.

  std::string_view name() const { return std::string_view(path).substr(path.rfind('/') + 1); }
};

/// Every file in a folder or a .zip, and in the folders and .zip files inside it, in order of their
/// paths. What an operating system leaves lying about is left out. Throws InputError.
std::vector<HandedIn> read_download(const std::filesystem::path& place);

}  // namespace sweeplab
