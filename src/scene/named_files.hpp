#pragma once

#include "scene/document.hpp"

namespace sweeplab {

// The files that a scene may name: scripts, a lesson's images, and the OBJ files of hulls.

/// Nothing unless the name has this extension, and is in the folder or below it, even after
/// following links.
std::optional<std::filesystem::path> path_beside(const Document::Folder& folder,
                                                 const std::string& name,
                                                 std::string_view extension);

/// Whether or not they are there.
std::vector<std::filesystem::path> files_named_in(const Document& document);

/// With each file's contents in place of its name, for a scene that is leaving its folder.
/// Throws InputError.
Document with_files_inside(const Document& document);

}  // namespace sweeplab
