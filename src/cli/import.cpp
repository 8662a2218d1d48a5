#include "scene/import.hpp"

#include <iostream>

#include "cli/commands.hpp"
#include "lab/session/scene.hpp"
#include "platform/files.hpp"
#include "scene/import_matrix.hpp"

namespace sweeplab::cli {

ExitStatus import_file(const std::string& file, const ImportOptions& options) {
  const std::filesystem::path path = path_from_utf8(file);
  const NamedText given{file, read_text_file(path)};
  std::optional<NamedText> b;
  if (!options.b_file.empty()) b = {options.b_file, read_text_file(path_from_utf8(options.b_file))};
  const bool is_matrix = b || (!has_directives(path, given.text) && looks_like_matrix(given));
  const Document document(file + " (as imported)", is_matrix
                                                       ? import_matrix(given, b, options.equality)
                                                       : import_scene(path, given.text));
  load_scene(document);  // Never print a scene that would then be refused.
  std::cout << document.text();
  return done;
}

}  // namespace sweeplab::cli
