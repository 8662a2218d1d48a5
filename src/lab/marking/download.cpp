#include "lab/marking/download.hpp"

#include <fstream>
#include <sstream>

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "lab/marking/zip.hpp"
#include "platform/files.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

/// How much may be listed and unpacked.
struct Allowance {
  int files = 0;
  std::uint64_t megabytes = 0;
};
constexpr Allowance for_everything{100'000, 1000};
/// So that one student's .zip cannot use up the class's.
constexpr Allowance for_a_zip_inside{5000, 100};
constexpr int deepest_zip = 2;
constexpr int deepest_folder = 8;
constexpr std::string_view not_a_plain_file =
    "This is a link or a special file. Hand in the file itself.";

bool is_litter(std::string_view part) {
  const std::string name = folded(part);
  return (name.starts_with('.') && name != "." && name != "..") || name == "__macosx" ||
         name == "__pycache__" || name == "thumbs.db" || name == "desktop.ini";
}

class Unpacker {
 public:
  struct OverAllowance {};
  Unpacker(Allowance allowance, int depth) : allowance_(allowance), depth_(depth) {}

  void add_folder(const fs::path& folder) {
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                           error);
    for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
      std::error_code ignored;
      const fs::file_status status = entry->symlink_status(ignored);
      const bool is_skipped = is_litter(to_utf8(entry->path().filename()));
      if (!is_skipped && entry.depth() <= deepest_folder && fs::is_directory(status)) continue;
      entry.disable_recursion_pending();
      if (is_skipped) continue;
      HandedIn file{
          valid_utf8(replaced(to_utf8(entry->path().lexically_relative(folder)), "\\", "/"))};
      // A link could lead to the answers, and a pipe might never end.
      if (!fs::is_regular_file(status)) {
        refuse(file, HandedIn::Trouble::unreadable, not_a_plain_file);
        continue;
      }
      file.size = entry->file_size(ignored);
      file.time = std::chrono::duration_cast<std::chrono::minutes>(
                      entry->last_write_time(ignored).time_since_epoch())
                      .count();
      file.bytes = [path = entry->path()] { return read_file_bytes(path); };
      if (std::ifstream zip(entry->path(), std::ios::binary); is_zip(file))
        add_zip_inside(file, zip);
      else
        add(file);
    }
    if (error)
      throw InputError(fmt::format(
          "{}: cannot list it ({}); name the folder or the .zip that holds the submissions",
          to_utf8(folder), error.message()));
  }

  /// False if it is damaged.
  bool add_zip(std::istream& zip, const std::string& prefix) {
    return for_each_zip_entry(zip, [&](const ZipEntry& entry) { add_entry(entry, prefix); });
  }

  std::vector<HandedIn> files;

 private:
  bool is_zip(const HandedIn& file) const {
    return depth_ < deepest_zip && folded(file.path).ends_with(".zip");
  }

  void spend(int more_files, std::uint64_t more_bytes) {
    listed_ += more_files;
    unpacked_ += more_bytes;
    if (listed_ > allowance_.files || unpacked_ > allowance_.megabytes << 20U)
      throw OverAllowance{};
  }

  void add(const HandedIn& file) {
    spend(1, 0);
    files.push_back(file);
  }

  void refuse(HandedIn file, HandedIn::Trouble trouble, std::string_view why) {
    file.trouble = trouble;
    file.why = why;
    add(file);
  }

  void add_entry(const ZipEntry& entry, const std::string& prefix) {
    const std::vector<std::string_view> parts = split(entry.path, '/');
    if (std::ranges::any_of(parts, is_litter)) return spend(1, 0);
    HandedIn file{prefix + entry.path, entry.size, entry.time};
    if (entry.is_link) return refuse(file, HandedIn::Trouble::unreadable, not_a_plain_file);
    if (entry.path.starts_with('/') || std::ranges::count(parts, "..") > 0)
      return refuse(file, HandedIn::Trouble::unreadable,
                    "Its path leads out of its .zip. Zip the file itself.");
    if (entry.size > max_file_bytes)
      return add(file);  // It is too large to mark, so it stays packed.
    spend(0, entry.size);
    std::optional<std::string> bytes = entry.unpack();
    if (!bytes)
      return refuse(file, HandedIn::Trouble::unreadable,
                    "It is damaged in its .zip, or needs a password. Hand in the file itself.");
    if (is_zip(file)) {
      std::istringstream zip(*bytes);
      return add_zip_inside(file, zip);
    }
    file.bytes = [kept = std::make_shared<const std::string>(std::move(*bytes))] { return *kept; };
    add(file);
  }

  void add_zip_inside(const HandedIn& file, std::istream& zip) {
    Unpacker inner(for_a_zip_inside, depth_ + 1);
    bool is_whole = false;
    try {
      is_whole = inner.add_zip(zip, file.path + "/");
    } catch (const OverAllowance&) {
      return refuse(file, HandedIn::Trouble::too_large,
                    fmt::format("This .zip holds over {} files, or over {} MB. Hand in only your "
                                "code and what it prints.",
                                for_a_zip_inside.files, for_a_zip_inside.megabytes));
    }
    if (!is_whole || inner.files.empty())
      return refuse(file, HandedIn::Trouble::unreadable,
                    "This .zip is damaged or empty. Hand in the files themselves.");
    spend(count(inner.files), inner.unpacked_);
    std::ranges::move(inner.files, std::back_inserter(files));
  }

  Allowance allowance_;
  int depth_;
  int listed_ = 0;
  std::uint64_t unpacked_ = 0;
};

}  // namespace

std::vector<HandedIn> read_download(const fs::path& place) {
  Unpacker unpacker(for_everything, 0);
  try {
    if (std::error_code ignored; !fs::is_regular_file(place, ignored))
      unpacker.add_folder(place);
    else if (std::ifstream zip(place, std::ios::binary); !unpacker.add_zip(zip, ""))
      throw InputError(fmt::format(
          "{}: this is no .zip, or it is damaged; download it again, or name the folder "
          "that holds the submissions",
          to_utf8(place)));
  } catch (const Unpacker::OverAllowance&) {
    throw InputError(fmt::format(
        "{}: there are over {} files, or they unpack to over {} MB; name the submissions "
        "to one assignment",
        to_utf8(place), for_everything.files, for_everything.megabytes));
  }
  std::ranges::stable_sort(unpacker.files, {}, &HandedIn::path);
  return std::move(unpacker.files);
}

}  // namespace sweeplab
