#include "app/scene_opener.hpp"

#include "base/text.hpp"
#include "platform/files.hpp"

namespace sweeplab {
namespace {

constexpr std::string_view work_is_back = "Your unsaved work is back. Save writes it to a file.";

std::string_view without_query(std::string_view address) {
  return address.substr(0, address.find('?'));
}

}  // namespace

// It is loaded before anything is asked. A bad file then costs no question, and saving the old
// scene cannot change the new one.
void SceneOpener::open(const std::string& source) {
  const auto loaded = std::make_shared<std::optional<OpenScene>>();
  const auto make = [loaded, source, in_page = host_.browser != nullptr](OpenScene&) {
    const auto take = [&](OpenScene scene) {
      if (in_page) scene.forget_file();
      *loaded = std::move(scene);
    };
    try {
      take(OpenScene(source));
    } catch (const InputError&) {
      if (!is_link(source)) take(OpenScene::awaiting(source));
      throw;
    }
    return Effect{};
  };
  const auto take_its_place = [this, loaded] {
    unless_unsaved([this, loaded] { show(loaded->value(), [this] { recall_draft(); }); });
  };
  const auto offer_to_mend = [this, loaded, take_its_place](const InputError& fault) {
    if (*loaded && (*loaded)->broken_text())
      messages_.offer = {fault.what(), "Mend it", take_its_place};
  };
  editor_.push(
      {.make = make, .then = take_its_place, .suits_any_scene = true, .if_refused = offer_to_mend});
}

void SceneOpener::open(const DraftShelf::Entry& entry) {
  if (!keeper_.is_on_show(entry.name)) unless_unsaved([this, entry] { resume(entry); });
}

void SceneOpener::move_on_to(const std::string& lesson) {
  editor_.push({.then = [this, lesson] {
    if (!editor_.open().only_experiments() || editor_.unapplied(editor_.typed)) return open(lesson);
    if (!editor_.open().has_built() && !editor_.unapplied(editor_.typed_script)) keeper_.discard();
    load([lesson] { return OpenScene(lesson); }, [this] { recall_draft(); });
  }});
}

void SceneOpener::start_new(const Document& fresh, const std::function<void()>& then) {
  unless_unsaved([this, fresh, then] { load([fresh] { return OpenScene(fresh); }, then); });
}

void SceneOpener::browse() {
  dialogs_.choose_file("Open a scene",
                       [this](const std::filesystem::path& path) { open(to_utf8(path)); });
}

void SceneOpener::load(Loader loader, std::function<void()> then) {
  const auto replace = [loader = std::move(loader)](OpenScene& scene) {
    scene = loader();
    return Effect{Effect::Kind::changed};
  };
  editor_.push({replace, [this, then = std::move(then)] {
                  keeper_.start_afresh();
                  opened_();
                  then();
                }});
}

void SceneOpener::show(const OpenScene& scene, std::function<void()> then) {
  load([scene] { return scene; }, std::move(then));
}

void SceneOpener::unless_unsaved(const std::function<void()>& action) {
  const auto ask_first = [this, action] {
    keeper_.keep_now();
    // An exercise opens again with its own script, so there is nothing to decide.
    if (!editor_.has_work() || (editor_.open().is_exercise() && keeper_.has_stored_draft()))
      return action();
    const auto discard = [this, action] {
      keeper_.discard();
      action();
    };
    dialogs_.prompt = {
        fmt::format("{} has changes that are not saved.", in_quotes(editor_.draft().title)),
        {{"Save", [this, action] { saver_.save(action); }}, {"Discard them", discard}}};
    if (keeper_.has_stored_draft()) dialogs_.prompt->answers.push_back({"Keep a draft", action});
  };
  editor_.push({.then = ask_first, .suits_any_scene = true});
}

void SceneOpener::resume(const DraftShelf::Entry& entry) {
  const std::optional<OpenScene> original = editor_.open().identity() == entry.draft.document &&
                                                    !editor_.open().arrival().from_draft &&
                                                    !editor_.has_work()
                                                ? std::optional(editor_.open())
                                                : std::nullopt;
  load([draft = entry.draft] { return OpenScene::resumed(draft); },
       [this, entry, original] {
         const OpenScene& open = editor_.open();
         // A stand-in has room for one text only, so a draft that has two must stay as it is.
         if (!open.is_stand_in() || entry.draft.text.empty()) keeper_.adopt(entry);
         if (original && original->authored().text() == open.authored().text() &&
             !entry.draft.holds_work())
           return;
         const std::string text(open.is_exercise()         ? "Your own script is back."
                                : entry.draft.holds_work() ? work_is_back
                                                           : "");
         messages_.notice = text;
         if (original)
           messages_.tell(
               text.empty() ? "This is the scene as you last saved it." : text, "Start again",
               [this, original] { unless_unsaved([this, original] { show(*original, [] {}); }); });
       });
}

void SceneOpener::offer(const DraftShelf::Entry& entry, const std::string& text) {
  messages_.tell(text, "Open the draft", [this, entry] { open(entry); });
}

void SceneOpener::recall_draft() {
  const OpenScene& open = editor_.open();
  for (const DraftShelf::Entry& entry : shelf_.list()) {
    const Draft& draft = entry.draft;
    if (draft.document != open.identity() && draft.file != open.identity()) continue;
    if (open.is_exercise() && !open.unsaved()) return resume(entry);
    if (draft.holds_work())
      return offer(entry, fmt::format("You have a draft of this scene, from {}.", age_of(draft)));
  }
}

void SceneOpener::pick_up(bool was_asked_for) {
  constexpr double week = 7 * 86'400.0;
  if (const std::string tab = host_.browser != nullptr ? host_.browser->recall_tab() : "";
      !tab.empty()) {
    try {
      const Draft draft = Draft::from_json(tab);
      return resume({DraftShelf::name_of(draft), draft});
    } catch (const InputError&) {
      messages_.notice =
          "What this tab was showing could not be read. Any draft of it is in the list of scenes.";
    }
  }
  for (const DraftShelf::Entry& entry :
       was_asked_for ? std::vector<DraftShelf::Entry>() : shelf_.list()) {
    const Draft& draft = entry.draft;
    if (!draft.holds_work()) continue;
    // A page is left without a question, so it carries on from there. The desktop has asked.
    if (host_.browser != nullptr &&
        without_query(draft.page) == without_query(host_.browser->address()))
      return resume(entry);
    if (host_.browser == nullptr && draft.time > seconds_since_1970() - week)
      return offer(entry, fmt::format("You have a draft of {}, from {}.", in_quotes(draft.title),
                                      age_of(draft)));
  }
  recall_draft();
}

}  // namespace sweeplab
