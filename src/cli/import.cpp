#include "scene/import.hpp"

#include <iostream>

#include "cli/commands.hpp"
#include "lab/session/scene.hpp"
#include "platform/files.hpp"

namespace sweeplab::cli {

ExitStatus import_file(const std::string& file) {
  const std::filesystem::path path = path_from_utf8(file);
  const Document document(file + " (as imported)", import_scene(path, read_text_file(path)));
  load_scene(document);  // Never print a scene that would then be refused.
  std::cout << document.text();
  return done;
}

}  // namespace sweeplab::cli
