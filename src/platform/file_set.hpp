#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace sweeplab {

/// Writes every file, with any folders that it needs, or else leaves them all as they were. A file
/// that already has its bytes is not touched. Throws InputError.
void write_files_together(std::span<const std::pair<std::filesystem::path, std::string>> files);

}  // namespace sweeplab
