#include "app/dialogs.hpp"

#include "base/text.hpp"
#include "platform/files.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

fs::path Dialogs::usual_folder() const {
  std::error_code ignored;
  const fs::path& scene = editor_.open().path();
  return scene.empty() ? fs::current_path(ignored) : fs::absolute(scene, ignored).parent_path();
}

void Dialogs::choose_file(const std::string& title, const TakePath& chosen) {
  if (host_.browser == nullptr) {
    file_dialog = {title, "", false, chosen, usual_folder()};
    return;
  }
  awaits_picker_ = chosen;
  host_.browser->open_file_picker();
}

void Dialogs::take_picked_file(const fs::path& path) {
  if (awaits_picker_) awaits_picker_(path);
}

void Dialogs::ask_where_to_write(const std::string& title, const std::string& extension,
                                 const TakePath& write) {
  const std::string name = editor_.suggested_name() + extension;
  if (host_.browser != nullptr) return write(path_from_utf8(name));
  const auto chosen = [this, extension, write](fs::path path) {
    if (!path.has_extension()) path += extension;
    const auto go = [this, write, path] { messages_.guarded([&] { write(path); }); };
    std::error_code ignored;
    if (!fs::exists(path, ignored)) return go();
    prompt = {fmt::format("{} already exists.", in_quotes(to_utf8(path.filename()))),
              {{"Replace it", go}}};
  };
  file_dialog = {title, name, true, chosen, usual_folder()};
}

}  // namespace sweeplab
