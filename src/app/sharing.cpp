#include "app/sharing.hpp"

#include "base/text.hpp"

namespace sweeplab {

Bookmark::Opening Sharing::opening_here() const {
  return {stage_.session().focus, stage_.session().goal(), stage_.plot.key()};
}

void Sharing::open_at(const Bookmark::Opening& opening) {
  stage_.focus_on(opening.lane);
  if (opening.cursor) stage_.session().go_to(*opening.cursor);
  if (const PlotChoice plot = PlotChoice::from_key(opening.plot);
      opening.plot != stage_.plot.key() && plot.suits(stage_.scene()))
    stage_.plot = plot;
  if (opening.unsaved) messages_.notice = "Your unsaved work is back. Save writes it to a file.";
  if (!opening.typed) return;
  desk_.side = Side::editor;
  editor_.typed.base = editor_.open().authored().text();
  editor_.typed.text = *opening.typed;
  editor_.apply_typed_text();
}

void Sharing::copy_link() {
  const std::string address =
      host_.browser != nullptr ? host_.browser->address() : desk_.preferences.page_address;
  if (address.empty()) return ask_for_page_address([this] { copy_link(); });
  const char* caveat = stage_.session().repeats_from_start()
                           ? ""
                           : " It plays from the start with the present settings, without what "
                             "you changed or pulled on the way.";
  exports_.push("", [=, this, scene = editor_.open(), opening = opening_here()](const Progress&) {
    const std::string link = address + fragment_of(scene.bookmark(opening));
    if (link.size() > longest_address)
      throw InputError("this scene is too large for a link; export it as a web page instead");
    return [this, link, caveat] {
      host_.set_clipboard(link);
      messages_.notice = fmt::format("Copied a link to this scene, at this place.{}", caveat);
    };
  });
}

void Sharing::ask_for_page_address(const std::function<void()>& then) {
  const auto accept = [this, then](const std::string& typed) {
    desk_.preferences.page_address = tidy_page_address(typed);
    messages_.error.reset();
    desk_.save_preferences();
    if (then) then();
  };
  dialogs_.question_box = {
      "Where is SweepLab's web page? Links open it, so give the address at which you have posted "
      "it.",
      "https://example.edu/physics/sweeplab.html", desk_.preferences.page_address, accept};
}

}  // namespace sweeplab
