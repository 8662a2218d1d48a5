#include "app/files/dialogs.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> list_folder(const fs::path& folder) {
  constexpr std::size_t most_entries = 2000;
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error);
       !error && entry != fs::directory_iterator() && names.size() < most_entries;
       entry.increment(error)) {
    std::error_code ignored;
    const std::string name = to_utf8(entry->path().filename());
    if (!name.starts_with('.')) names.push_back(name + (entry->is_directory(ignored) ? "/" : ""));
  }
  std::ranges::sort(names, {}, [](const std::string& name) {
    return std::pair(!name.ends_with('/'), folded(name));
  });
  if (folder.has_relative_path()) names.insert(names.begin(), "../");
  for (const fs::path& drive :
       folder.has_relative_path() ? std::vector<fs::path>{} : platform::drives())
    names.insert(names.begin(), to_utf8(drive));
  return names;
}

}  // namespace

bool browse_files(Widgets& ui, FileDialog& dialog, std::function<void()>& later) {
  std::error_code ignored;
  const bool fresh = !dialog.entries;
  if (fresh) dialog.entries = list_folder(dialog.folder);
  ui.paragraph(dialog.title, Type::bold, ui.theme().ink);
  ui.note(to_utf8(dialog.folder));

  std::optional<std::string> taken;
  if (begin_child("entries", {Widgets::room(),
                              std::min(ui.look.px(300), 0.4 * ImGui::GetIO().DisplaySize.y)})) {
    for (int i = 0; i < count(*dialog.entries); ++i) {
      const std::string& name = (*dialog.entries)[i];
      if (!ui.tab({fmt::format("file/{}", i), name, ""}, name == dialog.name, {}, Widgets::room()))
        continue;
      if (name.ends_with('/') || !dialog.for_writing)
        taken = name;
      else
        dialog.name = name;
    }
  }
  ImGui::EndChild();
  if (ImGui::IsWindowAppearing() || std::exchange(dialog.wants_focus, fresh))
    ImGui::SetKeyboardFocusHere();
  if (ui.text_box({"file/name", "a name or a path", "Press Enter to choose it."}, dialog.name,
                  Widgets::room()))
    taken = dialog.name;
  if (ui.button({"file/choose", dialog.for_writing ? "Save" : "Open", "", !dialog.name.empty()},
                Emphasis::primary))
    taken = dialog.name;
  ImGui::SameLine();
  if (ui.button({"file/cancel", "Cancel", ""})) return false;
  if (!taken || taken->empty()) return true;

  const fs::path path = (dialog.folder / path_from_utf8(*taken)).lexically_normal();
  if (fs::is_directory(path, ignored)) {
    dialog.folder = path;
    dialog.entries.reset();
    if (*taken == dialog.name) dialog.name.clear();
    return true;
  }
  later = [chosen = dialog.chosen, path] { chosen(path); };
  return false;
}

}  // namespace sweeplab::ui
