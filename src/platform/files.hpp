#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace sweeplab {

inline constexpr std::size_t max_file_bytes = std::size_t{32} << 20U;

std::filesystem::path path_from_utf8(std::string_view text);
std::string to_utf8(const std::filesystem::path& path);
/// ".png" from "Figure.PNG".
std::string extension_of(const std::filesystem::path& path);
/// Whether a path is this folder, or is below it. Neither is looked up on the disk.
bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder);

/// UTF-8 from UTF-8 or UTF-16 bytes, without the byte-order mark. `name` is for errors.
std::string decode_text(std::string_view bytes, std::string_view name);

/// Throws InputError if it is missing, unreadable or too large.
std::string read_file_bytes(const std::filesystem::path& path, std::size_t most = max_file_bytes);
/// The same for a text file, as UTF-8.
std::string read_text_file(const std::filesystem::path& path);

/// Whether to wait until the disk has the file.
enum class Durability { power_cut, none };

/// Replaces a file whole or not at all, even if the disk fills or the program is killed. What is
/// written goes to a temporary file beside it until `commit`. Every member throws InputError.
/// A job that has been cancelled commits nothing.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);
  /// Finishes writing, so that all that can still fail is the last step of `commit`.
  void close(Durability durability);
  void commit(Durability durability = Durability::power_cut);

 private:
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::FILE* file_ = nullptr;
};

void write_file_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace sweeplab
