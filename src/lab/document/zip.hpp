#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sweeplab {

struct ZipEntry {
  std::string path;  ///< Only a label: nothing is ever written to the disk.
  std::uint64_t size = 0;
  std::int64_t time = 0;  ///< It grows with each minute at which a file could have been changed.
  bool is_link = false;
  std::uint64_t place = 0;  ///< In the .zip's list.
};

/// The files, up to one more than `most`. Nothing if the stream is no .zip, or its list is damaged.
std::optional<std::vector<ZipEntry>> list_zip(std::istream& zip, int most);

/// Never more than the entry's `size`. Nothing if it is damaged, or needs a password.
std::optional<std::string> unzip(std::istream& zip, const ZipEntry& entry);

/// Moves the files into a new .zip, as they are. Throws InputError.
void move_into_zip(std::span<const std::filesystem::path> files, const std::filesystem::path& zip);

}  // namespace sweeplab
