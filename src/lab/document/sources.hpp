#pragma once

#include <filesystem>
#include <optional>

#include "scene/document.hpp"

namespace sweeplab {

// Where a scene's text comes from.

std::vector<std::string> built_in_names();
std::optional<Document> built_in_document(std::string_view name);

/// A file, in JSON or one of the imported formats, or else a link or a built-in scene.
/// Throws InputError.
Document open_document(const std::string& name);

/// The files that `open_document` reads for this name, and the scripts that they name.
std::vector<std::filesystem::path> files_behind(const std::string& name);

/// As `open_document`, for a file whose text has been read.
Document document_from(const std::filesystem::path& path, std::string text);

}  // namespace sweeplab
