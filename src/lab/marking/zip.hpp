#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <optional>
#include <string>

namespace sweeplab {

struct ZipEntry {
  std::string path;  ///< Only a label: nothing is ever written to the disk.
  std::uint64_t size = 0;
  std::int64_t time = 0;  ///< It grows with the time at which the file was changed.
  bool is_link = false;
  /// Gives no more than `size` bytes. Nothing if they are damaged, or need a password.
  std::function<std::optional<std::string>()> unpack;
};

/// Visits each entry but the folders. False if the stream is no .zip, or its list is damaged.
bool for_each_zip_entry(std::istream& zip, const std::function<void(const ZipEntry&)>& visit);

}  // namespace sweeplab
