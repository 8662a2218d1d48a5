#include "scene/named_files.hpp"

#include "base/text.hpp"
#include "platform/files.hpp"
#include "scene/images.hpp"
#include "scene/obj_files.hpp"
#include "scene/scripts.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

namespace {

bool stays_below(const fs::path& relative) {
  return !relative.empty() && !relative.has_root_path() &&
         std::ranges::none_of(relative, [](const fs::path& part) { return part == ".."; });
}

}  // namespace

std::optional<fs::path> path_beside(const Document::Folder& folder, const std::string& name,
                                    std::string_view extension) {
  if (!folder || name.find_first_of(std::string_view(":\0", 2)) != std::string::npos)
    return std::nullopt;
  const fs::path relative = path_from_utf8(replaced(valid_utf8(name), "\\", "/"));
  if (!stays_below(relative) || extension_of(relative) != extension) return std::nullopt;
  std::error_code error;
  fs::path path = *folder / relative;
  // A file that is not there yet could still be made through a linked folder.
  fs::path existing = path;
  while (existing != *folder && existing.has_parent_path() && existing.has_relative_path() &&
         !fs::exists(existing, error))
    existing = existing.parent_path();
  if (existing == *folder || !fs::exists(existing, error)) return path;
  const fs::path top = fs::canonical(folder->empty() ? "." : *folder, error);
  return stays_below(fs::canonical(existing, error).lexically_relative(top)) ? std::optional(path)
                                                                             : std::nullopt;
}

std::vector<fs::path> files_named_in(const Document& document) {
  std::vector<fs::path> files = script_files_of(document);
  std::ranges::copy(image_files_of(document), std::back_inserter(files));
  std::ranges::copy(obj_files_of(document), std::back_inserter(files));
  return files;
}

Document with_files_inside(const Document& document) {
  return with_hulls_inside(with_images_inside(with_scripts_inside(document)));
}

}  // namespace sweeplab
