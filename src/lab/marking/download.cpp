#include "lab/marking/download.hpp"

#include <fstream>
#include <sstream>

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "lab/document/zip.hpp"
#include "platform/files.hpp"

// Files are only listed here. Each is unpacked when it is marked, into memory, so that no student's
// .zip can use up what the class is allowed.
namespace sweeplab {
namespace {

namespace fs = std::filesystem;

constexpr int most_handed_in = 100'000;
// These two are for a .zip among the submissions, with any that are inside it.
constexpr int most_in_inner_zip = 5000;
constexpr std::uint64_t most_inner_megabytes = 100;
constexpr int deepest_zip = 2;
constexpr int deepest_folder = 8;
constexpr std::string_view not_a_plain_file =
    "This is a link or a special file. Hand in the file itself.";

/// Throws InputError.
using Opener = std::function<std::unique_ptr<std::istream>()>;

bool is_litter(std::string_view part) {
  const std::string name = folded(part);
  return (name.starts_with('.') && name != "." && name != "..") ||
         is_one_of(name,
                   "__macosx __pycache__ thumbs.db desktop.ini venv site-packages node_modules");
}

bool is_zip_file(const HandedIn& file) { return file.bytes && folded(file.path).ends_with(".zip"); }

HandedIn refused_file(HandedIn file, HandedIn::Trouble trouble, std::string_view why) {
  file.bytes = {};
  file.trouble = trouble;
  file.why = why;
  return file;
}

/// Nothing if it is damaged.
std::optional<std::vector<HandedIn>> files_in_zip(const Opener& open, const std::string& prefix,
                                                  int most) {
  const std::optional<std::vector<ZipEntry>> entries = list_zip(*open(), most_handed_in);
  if (!entries) return std::nullopt;
  std::vector<HandedIn> files;
  for (const ZipEntry& entry : *entries) {
    const std::vector<std::string_view> parts = split(entry.path, '/');
    if (count(*entries) <= most_handed_in && std::ranges::any_of(parts, is_litter)) continue;
    HandedIn& file = files.emplace_back(HandedIn{prefix + entry.path, entry.size, entry.time});
    if (count(files) > most) break;
    if (entry.is_link)
      file = refused_file(file, HandedIn::Trouble::unreadable, not_a_plain_file);
    else if (entry.path.starts_with('/') || std::ranges::count(parts, "..") > 0)
      file = refused_file(file, HandedIn::Trouble::unreadable,
                          "Its path leads out of its .zip. Zip the file itself.");
    else if (entry.size <= max_file_bytes)
      file.bytes = [open, entry] {
        std::optional<std::string> bytes = unzip(*open(), entry);
        if (!bytes)
          throw InputError(
              "It is damaged in its .zip, or needs a password. Hand in the file itself.");
        return std::move(*bytes);
      };
  }
  return files;
}

/// The file itself, unless it is a .zip.
std::vector<HandedIn> with_zip_opened(const HandedIn& file, int depth);

/// What a .zip among the submissions holds, or else one file that says why that is not known.
std::vector<HandedIn> files_in_inner_zip(const HandedIn& zip, const Opener& open, int depth) {
  const auto too_large = [&] {
    return std::vector{refused_file(zip, HandedIn::Trouble::too_large,
                                    fmt::format("This .zip holds over {} files, or over {} MB. "
                                                "Hand in only your code and what it prints.",
                                                most_in_inner_zip, most_inner_megabytes))};
  };
  std::optional<std::vector<HandedIn>> listed;
  try {
    listed = files_in_zip(open, zip.path + "/", most_in_inner_zip);
  } catch (const InputError& error) {
    return {refused_file(zip, HandedIn::Trouble::unreadable, error.what())};
  }
  if (!listed || listed->empty())
    return {refused_file(zip, HandedIn::Trouble::unreadable,
                         "This .zip is damaged or empty. Hand in the files themselves.")};
  std::vector<HandedIn> files;
  std::uint64_t bytes = 0;
  for (const HandedIn& file : *listed) {
    bytes += file.bytes ? file.size : 0;
    std::ranges::move(depth < deepest_zip ? with_zip_opened(file, depth + 1) : std::vector{file},
                      std::back_inserter(files));
    if (count(files) > most_in_inner_zip || bytes > most_inner_megabytes << 20U) return too_large();
  }
  return files;
}

std::vector<HandedIn> with_zip_opened(const HandedIn& file, int depth) {
  if (!is_zip_file(file)) return {file};
  return files_in_inner_zip(
      file, [bytes = file.bytes] { return std::make_unique<std::istringstream>(bytes()); }, depth);
}

std::vector<HandedIn> files_in_folder(const fs::path& folder) {
  std::vector<HandedIn> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::recursive_directory_iterator() && count(files) <= most_handed_in;
       entry.increment(error)) {
    std::error_code ignored;
    const fs::file_status status = entry->symlink_status(ignored);
    const bool is_skipped = is_litter(to_utf8(entry->path().filename()));
    if (!is_skipped && entry.depth() <= deepest_folder && fs::is_directory(status)) continue;
    entry.disable_recursion_pending();
    if (is_skipped) continue;
    HandedIn& file = files.emplace_back(HandedIn{
        valid_utf8(replaced(to_utf8(entry->path().lexically_relative(folder)), "\\", "/"))});
    // A link could lead to the answers, and a pipe might never end.
    if (!fs::is_regular_file(status)) {
      file = refused_file(file, HandedIn::Trouble::unreadable, not_a_plain_file);
      continue;
    }
    file.size = entry->file_size(ignored);
    file.time = std::chrono::duration_cast<std::chrono::minutes>(
                    entry->last_write_time(ignored).time_since_epoch())
                    .count();
    if (file.size <= max_file_bytes)
      file.bytes = [path = entry->path()] { return read_file_bytes(path); };
  }
  if (error)
    throw InputError(fmt::format(
        "{}: cannot list it ({}); name the folder or the .zip that holds the submissions",
        to_utf8(folder), error.message()));
  return files;
}

std::vector<HandedIn> files_in_outer_zip(const fs::path& zip) {
  std::optional<std::vector<HandedIn>> files = files_in_zip(
      [zip] { return std::make_unique<std::ifstream>(zip, std::ios::binary); }, "", most_handed_in);
  if (!files)
    throw InputError(
        fmt::format("{}: this is no .zip, or it is damaged; download it again, or name the folder "
                    "that holds the submissions",
                    to_utf8(zip)));
  // Zipping a folder puts that folder inside.
  const std::string top = to_utf8(zip.stem()) + "/";
  if (std::ranges::all_of(*files, [&](const HandedIn& file) { return file.path.starts_with(top); }))
    for (HandedIn& file : *files) file.path.erase(0, top.size());
  return std::move(*files);
}

}  // namespace

std::vector<HandedIn> read_download(const fs::path& place) {
  std::error_code ignored;
  const std::vector<HandedIn> listed =
      fs::is_regular_file(place, ignored) ? files_in_outer_zip(place) : files_in_folder(place);
  if (count(listed) > most_handed_in)
    throw InputError(
        fmt::format("{}: there are over {} files; name the submissions to one assignment",
                    to_utf8(place), most_handed_in));
  std::vector<HandedIn> files;
  for (const HandedIn& file : listed)
    std::ranges::move(with_zip_opened(file, 1), std::back_inserter(files));
  std::ranges::stable_sort(files, {}, &HandedIn::path);
  return files;
}

}  // namespace sweeplab
