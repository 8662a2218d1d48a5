#pragma once

#include <span>
#include <string_view>

namespace sweeplab {

/// A file compiled into the program.
struct EmbeddedFile {
  std::string_view name;
  std::string_view bytes;
};

/// Scenes, shaders and themes, named by their path in the repository.
std::span<const EmbeddedFile> embedded_data();
std::span<const EmbeddedFile> embedded_fonts();

/// The bytes of the named file, or nothing if there is no such file.
inline std::string_view embedded(std::string_view name) {
  for (const auto table : {embedded_data(), embedded_fonts()})
    for (const EmbeddedFile& file : table)
      if (file.name == name) return file.bytes;
  return {};
}

}  // namespace sweeplab
