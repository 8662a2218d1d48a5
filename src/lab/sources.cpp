#include "lab/sources.hpp"

#include "base/embedded.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "lab/built_in.hpp"
#include "scene/import.hpp"

namespace sweeplab {

Document document_from(const std::filesystem::path& path, std::string text) {
  if (is_import_format(path, text))
    return {to_utf8(path) + " (as imported)", import_scene(path, text)};
  return {to_utf8(path), std::move(text)};
}

Document open_document(const std::string& name) {
  const std::filesystem::path path = path_from_utf8(name);
  std::error_code ignored;
  const bool is_file =
      std::filesystem::exists(path, ignored) && !std::filesystem::is_directory(path, ignored);
  if (is_file || path.has_parent_path()) return document_from(path, read_text_file(path));
  std::vector<std::string> names;
  for (const BuiltIn& scene : built_in_scenes()) {
    if (scene.name == folded(name))
      return {scene.name, std::string(embedded("scenes/" + scene.name + ".json"))};
    names.push_back(scene.name);
  }
  const std::string hint = suggestion(name, names);
  throw InputError(
      fmt::format("{}: there is no such file or built-in scene; {}", name,
                  hint.starts_with("did") ? hint : "check the path, or see \"sweeplab list\""));
}

}  // namespace sweeplab
