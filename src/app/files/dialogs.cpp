#include "app/files/dialogs.hpp"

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

fs::path with_ending(fs::path name, const std::string& extension) {
  const std::string typed = extension_of(name);
  const auto has_both = [&](std::string_view kind) {
    return is_one_of(typed, kind) && is_one_of(extension, kind);
  };
  if (typed != extension && !has_both(".svg .png .gif .mp4") && !has_both(".html .htm") &&
      !has_both(".csv .txt"))
    name += extension;
  return name;
}

void Dialogs::ask_where_to_write(const std::string& title, const std::string& ending,
                                 const TakePath& write, const FirstFile& first_file) {
  std::string name = editor_.suggested_name() + ending;
  // MATLAB runs a file by its name, in which a hyphen would be a minus.
  if (name.ends_with(".m")) name = replaced(replaced(name, "-", "_"), " ", "_");
  if (host_.browser != nullptr) return write(path_from_utf8(name));
  const auto chosen = [this, extension = ending.substr(ending.rfind('.')), write,
                       first_file](const fs::path& typed) {
    const fs::path path = with_ending(typed, extension);
    const auto go = [this, write, path] { messages_.guarded([&] { write(path); }); };
    std::error_code ignored;
    if (!fs::exists(first_file(path), ignored)) return go();
    prompt = {
        fmt::format("{} already exists.{}", in_quotes(to_utf8(first_file(path).filename())),
                    first_file(path) != path ? " All of its sequence would be replaced." : ""),
        {{"Replace it", go}}};
  };
  file_dialog = {title, name, true, chosen, usual_folder()};
}

}  // namespace sweeplab
