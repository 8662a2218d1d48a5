#include "app/app.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

std::string label_of_draft(const Draft& draft) {
  return draft.title + (draft.step > 0 ? fmt::format(", step {}", draft.step + 1) : "");
}

std::string describe_draft(const Draft& draft) {
  return fmt::format("{}{}, from {}.",
                     draft.reverted                ? "Text that you reverted"
                     : draft.typed || draft.script ? "Work with a fault in its text"
                     : draft.saved                 ? "A copy of what you saved"
                                                   : "Unsaved work",
                     draft.file.empty() ? "" : " on " + draft.file, age_of(draft));
}

void refresh_drafts(App& app) {
  if (app.dialogs.gallery) app.dialogs.gallery->drafts = app.shelf.list();
}

void ask_to_delete(App& app, const DraftShelf::Entry& entry) {
  const auto remove = [&app, name = entry.name] {
    app.shelf.remove(name);
    refresh_drafts(app);
  };
  app.dialogs.prompt = {fmt::format("Delete the draft of {}, from {}? That cannot be undone.",
                                    in_quotes(label_of_draft(entry.draft)), age_of(entry.draft)),
                        {{"Delete it", remove}}};
}

void ask_to_delete_all(App& app, std::vector<DraftShelf::Entry> entries) {
  std::erase_if(entries, [&](const auto& entry) { return app.keeper.is_on_show(entry.name); });
  const auto remove = [&app, entries] {
    for (const DraftShelf::Entry& entry : entries) app.shelf.remove(entry.name);
    refresh_drafts(app);
  };
  app.dialogs.prompt = {
      fmt::format("Delete {}? Any scripts for exercises are among them, and that cannot be undone.",
                  counted(count(entries), "draft")),
      {{"Delete them", remove}}};
}

}  // namespace

bool list_drafts(Widgets& ui, App& app, const Gallery& gallery) {
  const std::vector<DraftShelf::Entry>& drafts = gallery.drafts;
  const bool searches = !trimmed(gallery.sought).empty();
  if (!searches)
    ui.note(
        drafts.empty()
            ? "You have no drafts. Whatever you build or type, and do not save, will be kept here."
        : app.host.browser != nullptr
            ? "This browser keeps your drafts, until its data for this site is cleared. Save "
              "whatever you want to keep for good."
            : "Your drafts stay on this computer until you save or delete them.");
  bool stays = true;
  const double pitch = ui.look.px(56);
  const double buttons = ui.button_width("Open") + ui.button_width("Delete") + ui.look.px(16);
  for (int i = 0; i < count(drafts); ++i) {
    if (!drafts[i].draft.matches(gallery.sought)) continue;
    const Vec2 corner = Widgets::pen();
    const double room = std::max(1.0, std::min(Widgets::room(), ui.look.px(760)) - buttons);
    const bool is_open = app.keeper.is_on_show(drafts[i].name);
    ui.write(corner + Vec2{0, ui.look.px(10)},
             ui.look.fitted(label_of_draft(drafts[i].draft), Type::body, room), Type::body,
             ui.theme().ink);
    ui.write(corner + Vec2{0, ui.look.px(32)},
             ui.look.fitted(is_open ? "This is the work on show." : describe_draft(drafts[i].draft),
                            Type::small, room),
             Type::small, ui.theme().faint);
    ImGui::Dummy(im({room, pitch - ImGui::GetStyle().ItemSpacing.y}));
    ImGui::SameLine();
    if (ui.button({fmt::format("drafts/{}/open", i), "Open", describe_draft(drafts[i].draft),
                   !is_open})) {
      app.opener.open(drafts[i]);
      stays = false;
    }
    ImGui::SameLine();
    if (ui.button({fmt::format("drafts/{}/delete", i), "Delete", "", !is_open}))
      ask_to_delete(app, drafts[i]);
  }
  if (count(drafts) > 1 && !searches &&
      ui.button({"drafts/delete-all", "Delete all…", "All but the work on show."}))
    ask_to_delete_all(app, drafts);
  return stays;
}

}  // namespace sweeplab::ui
