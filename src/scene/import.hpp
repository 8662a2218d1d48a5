#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sweeplab {

/// Whether a file is in one of ip-sim's text formats (.spr, .poly or a list of those).
bool is_import_format(const std::filesystem::path& path, std::string_view text);

/// Whether it is one of them by its name, or has a line that starts with "!".
bool has_directives(const std::filesystem::path& path, std::string_view text);

/// The JSON scene for such a file, with y turned upwards and the four walls added.
/// The files that a list names are added to `listed`. Throws InputError, naming the line.
std::string import_scene(const std::filesystem::path& path, std::string_view text,
                         std::vector<std::filesystem::path>* listed = nullptr);

}  // namespace sweeplab
