#include "app/files/sharing.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

std::string embedding_of(std::string_view link, std::string_view title) {
  return fmt::format(
      R"(<iframe src="{}" title="{}" width="100%" height="720" style="border: 0" allow="fullscreen; clipboard-write"></iframe>)",
      xml_text(link), xml_text(title));
}

}  // namespace

void Sharing::once_it_is_understood(std::string_view what, const std::function<void()>& share) {
  const Session& session = stage_.session();
  std::vector<std::string> differences;
  if (session.is_poked())
    differences.emplace_back("It will not have what you pulled, added or removed in this run.");
  if (const std::optional<int> frame = session.first_change(); frame && session.goal().frame > 0)
    differences.push_back(fmt::format(
        "It will have the present settings all along, though you changed them at frame {}.",
        *frame));
  if (!stage_.pinned.empty()) differences.emplace_back("It will not have the pinned curve.");
  if (differences.empty()) return share();
  dialogs_.prompt = {
      fmt::format(
          "{} plays the scene from its start, so it will differ from what is on the screen. {}",
          what, joined(differences, " ")),
      {{"Go on", share}}};
  if (!session.repeats_from_start() && bench_.can_keep_state())
    dialogs_.prompt->answers.push_back(
        {"Start the scene from here", [this, share] { bench_.keep_state(share); }});
}

void Sharing::copy(const std::string& text, const std::string& news) {
  if (host_.browser != nullptr) return host_.browser->copy(text, news);
  host_.set_clipboard(text);
  messages_.error.reset();
  messages_.notice = news;
}

void Sharing::copy_with_link(std::function<std::string(const std::string&)> make,
                             const std::string& news) {
  const std::string address =
      host_.browser != nullptr ? host_.browser->address() : desk_.preferences.page_address;
  if (address.empty()) return ask_for_page_address([=, this] { copy_with_link(make, news); });
  exports_.queue.push("", [=, this, make = std::move(make), scene = editor_.open(),
                           opening = stage_.opening()](const Progress&) {
    const std::string link = address + fragment_of(scene.bookmark(opening));
    if (link.size() > longest_address)
      throw InputError("this scene is too large for a link; export it as a web page instead");
    return [this, text = make(link), news] { copy(text, news); };
  });
}

void Sharing::copy_link() {
  once_it_is_understood("A link", [this] {
    copy_with_link(std::identity(), "Copied a link to this scene, at this place.");
  });
}

void Sharing::copy_embedding() {
  once_it_is_understood("An embedded page", [this] {
    copy_with_link([title = stage_.scene().title](
                       const std::string& link) { return embedding_of(link, title); },
                   "Copied the HTML. Paste it into the HTML view of your course site's editor.");
  });
}

void Sharing::write_page() {
  once_it_is_understood("The web page", [this] { exports_.write_page(stage_.opening()); });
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
