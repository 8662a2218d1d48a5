#include "base/files.hpp"
#include "base/text.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

namespace fs = std::filesystem;

/// Shows a modal box while `wanted`. False once `contents` returns false or Esc is pressed.
bool modal(Widgets& ui, const char* id, bool wanted, double width,
           const std::function<bool()>& contents) {
  if (wanted && !ImGui::IsPopupOpen(id)) ImGui::OpenPopup(id);
  const Vec2 display = from_im(ImGui::GetIO().DisplaySize);
  if (!ImGui::IsPopupOpen(id)) return false;
  width = std::min(ui.look.px(width), display.x);
  ImGui::SetNextWindowPos(im(display / 2), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSizeConstraints(im({width, 0}), im({width, display.y}));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(ui.look.px(1) * Vec2{22, 18}));
  const bool shown =
      ImGui::BeginPopupModal(id, nullptr,
                             ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoScrollbar |
                                 ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!shown) return wanted;
  wanted = wanted && contents() && std::ranges::count(ui.keys, escape_key) == 0;
  if (!wanted) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return wanted;
}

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
  names.insert(names.begin(), "../");
  return names;
}

bool browse_files(App& app) {
  Widgets& ui = app.ui;
  FileDialog& dialog = *app.file_dialog;
  std::error_code ignored;
  const bool fresh = !dialog.entries;
  if (dialog.folder.empty())
    dialog.folder = app.open.path().empty() ? fs::current_path(ignored)
                                            : fs::absolute(app.open.path(), ignored).parent_path();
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
  app.later = [chosen = dialog.chosen, path] { chosen(path); };
  return false;
}

bool ask(App& app) {
  Widgets& ui = app.ui;
  ui.paragraph(app.prompt->text, Type::body, ui.theme().ink);
  ui.gap(4);
  bool waiting = true;
  for (int i = 0; i < count(app.prompt->answers); ++i) {
    const Prompt::Answer& answer = app.prompt->answers[i];
    if (ui.button({fmt::format("prompt/{}", i), answer.label, ""},
                  i == 0 ? Emphasis::primary : Emphasis::plain))
      std::tie(app.later, waiting) = std::pair(answer.act, false);
    Widgets::flow(ui.look.px(130));
  }
  return !ui.button({"prompt/cancel", "Cancel", ""}) && waiting;
}

bool show_help(App& app) {
  Widgets& ui = app.ui;
  ui.paragraph("Keys and mouse", Type::title, ui.theme().ink);
  const double column = std::min(ui.look.px(200), 0.4 * Widgets::room());
  for (const auto& [keys, meaning] : describe_keys()) {
    ui.write(Widgets::pen() + Vec2{0, ui.look.px(10)}, ui.look.fitted(keys, Type::small, column),
             Type::small, ui.theme().lanes[0]);
    ui.write(Widgets::pen() + Vec2{column, ui.look.px(10)},
             ui.look.fitted(meaning, Type::small, Widgets::room() - column), Type::small,
             ui.theme().ink);
    ui.gap(17);
  }
  ui.note(
      "In the picture, drag a body to pull it, drag the background to pan, scroll to zoom, and "
      "click a body to edit it. Click a slider's number to type one.");
  ui.note(
      "c is a constraint's force and c* its exact value. A sweep updates each row of w = A c − b "
      "once.");
  return !ui.button({"help/close", "Close", ""}, Emphasis::primary);
}

}  // namespace

bool panel_heading(Widgets& ui, const std::string& title) {
  const double width = ui.button_width("Close");
  ui.write(Widgets::pen() + Vec2{0, ui.row_height() / 2},
           ui.look.fitted(title, Type::caption, Widgets::room() - width), Type::caption,
           ui.theme().faint);
  ImGui::SetCursorScreenPos(im(Widgets::pen() + Vec2{std::max(0.0, Widgets::room() - width), 0}));
  return ui.button({"close", "Close", "Go back to the lesson and the arithmetic."}, Emphasis::bare);
}

void draw_dialogs(App& app) {
  // One at a time: opening a second would close the first.
  if (!modal(app.ui, "prompt", app.prompt.has_value(), 520, [&] { return ask(app); }))
    app.prompt.reset();
  if (app.prompt) return;
  if (!modal(app.ui, "file", app.file_dialog.has_value(), 640, [&] { return browse_files(app); }))
    app.file_dialog.reset();
  if (!app.file_dialog)
    app.showing_help = modal(app.ui, "help", app.showing_help, 720, [&] { return show_help(app); });
}

}  // namespace sweeplab::ui
