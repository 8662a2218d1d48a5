#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/space.hpp"
#include "scene/document.hpp"

namespace sweeplab {

// How a hull names an OBJ file.

inline constexpr int max_obj_vertices = 200'000;

/// The vertices in an OBJ file's text. Throws InputError, which calls the file `name`.
std::vector<Vec3> vertices_in_obj(const std::string& text, const std::string& name);

/// Those of the named file that are corners of their hull. Throws InputError.
std::vector<Vec3> corners_in_file(const std::string& name, const Document::Folder& folder);

/// Whether or not they are there.
std::vector<std::filesystem::path> obj_files_of(const Document& document);

/// With each hull's corners in place of its file's name. A file that cannot be read keeps its name,
/// so that the scene can still be saved.
Document with_hulls_inside(const Document& document);

}  // namespace sweeplab
