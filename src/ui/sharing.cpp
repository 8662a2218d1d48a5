#include "base/text.hpp"
#include "ui/app.hpp"

namespace sweeplab::ui {

Bookmark::Opening App::opening_here() const { return {session->focus, session->goal(), plot.name}; }

void App::open_at(const Bookmark::Opening& opening) {
  session->focus = std::min(opening.lane, count(scene().lanes) - 1);
  if (opening.cursor) session->go_to(*opening.cursor);
  if (opening.plot != plot.name && std::ranges::count(plots_for(scene()), opening.plot) > 0)
    plot = {opening.plot, {}};
  if (opening.unsaved) open.notice = "Your unsaved work is back. Save writes it to a file.";
  if (!opening.typed) return;
  side = Side::editor;
  editor_base = open.authored().text();
  type_in_editor(editor_text = *opening.typed);
}

void App::copy_link() {
  const std::string address = browser != nullptr ? browser->address() : preferences.page_address;
  if (address.empty()) return ask_for_page_address([this] { copy_link(); });
  const char* caveat = session->repeats_from_start()
                           ? ""
                           : " It plays from the start with the present settings, without what "
                             "you changed or pulled on the way.";
  exports.push("", [=, this, scene = open, opening = opening_here()](const Progress&) {
    const std::string link = address + fragment_of(scene.bookmark(opening));
    if (link.size() > longest_address)
      throw InputError("this scene is too large for a link; export it as a web page instead");
    return [this, link, caveat] {
      ImGui::SetClipboardText(link.c_str());
      open.notice = fmt::format("Copied a link to this scene, at this place.{}", caveat);
    };
  });
}

void App::ask_for_page_address(const std::function<void()>& then) {
  const auto accept = [this, then](const std::string& typed) {
    preferences.page_address = tidy_page_address(typed);
    open.error.reset();
    save_preferences();
    if (then) then();
  };
  question_box = {
      "Where is SweepLab's web page? Links open it, so give the address at which you have posted "
      "it.",
      "https://example.edu/physics/sweeplab.html", preferences.page_address, accept};
}

}  // namespace sweeplab::ui
