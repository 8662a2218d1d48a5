#include "lab/document/open_scene.hpp"

#include "base/text.hpp"
#include "lab/course/lesson.hpp"
#include "lab/document/assignments.hpp"
#include "lab/document/built_in.hpp"
#include "lab/document/sources.hpp"
#include "platform/files.hpp"
#include "scene/scripts.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

OpenScene::Version OpenScene::version_of(const Document& anchor, int step) {
  return {anchor, anchor, anchor.explaining([&] { return at_lesson_step(anchor, step); }), step};
}

OpenScene::OpenScene(const std::string& source, std::span<const std::string> assignments, int lane)
    : now_(version_of({"", "{}"}, 0)) {
  if (is_link(source)) {
    follow(read_link(source), assignments);
    return;
  }
  std::error_code ignored;
  if (fs::is_regular_file(path_from_utf8(source), ignored)) {
    path_ = path_from_utf8(source);
    stamp_ = platform::stamp_of(path_);
    loaded_text_ = read_text_file(path_);
  }
  const Document opened =
      path_.empty() ? open_document(source) : document_from(path_, loaded_text_);
  imported_ = opened.text() != loaded_text_;
  now_ = version_of(with_assignments(opened, lane, assignments), 0);
  watch_scripts(now_.shown);
  scene_ = std::make_shared<const Scene>(load_scene(now_.shown));
  saved_text_ = authored().text();
}

OpenScene::OpenScene(const Document& fresh)
    : now_(version_of(fresh, 0)),
      scene_(std::make_shared<const Scene>(load_scene(now_.shown))),
      saved_text_(fresh.text()) {}

void OpenScene::follow(Bookmark bookmark, std::span<const std::string> assignments) {
  const auto document = [&](const std::optional<std::string>& text, const Document& otherwise) {
    const Document found = text ? Document(bookmark.scene.name(), *text) : otherwise;
    Document changed = with_assignments(found, bookmark.opening.lane, assignments);
    changed.explaining([&] { check_structure(changed); });
    return changed;
  };
  const Document authored = document(bookmark.edited, bookmark.scene);
  const int steps = count(Section(checked_root(authored), scene_format())["lesson"].items);
  if (bookmark.step >= std::max(1, steps))
    throw InputError(fmt::format("the link's \"step\": the lesson has {}, counted from 0",
                                 counted(steps, "step")));
  now_ = {document({}, bookmark.scene), authored,
          document(bookmark.shown, version_of(authored, bookmark.step).shown), bookmark.step};
  scene_ = std::make_shared<const Scene>(load_scene(now_.shown));
  if (!bookmark.opening.unsaved) saved_text_ = now_.anchor.text();
  opening_ = std::move(bookmark.opening);
}

Bookmark OpenScene::bookmark(Bookmark::Opening opening) const {
  Bookmark bookmark{with_scripts_inside(now_.anchor), {}, {}, now_.step, std::move(opening)};
  if (authored().text() != now_.anchor.text())
    bookmark.edited = with_scripts_inside(authored()).text();
  if (now_.shown.text() != version_of(authored(), now_.step).shown.text())
    bookmark.shown = with_scripts_inside(now_.shown).text();
  return bookmark;
}

OpenScene OpenScene::awaiting(const std::string& source) {
  OpenScene open{std::string(opening_scene)};
  open.path_ = path_from_utf8(source);
  open.stamp_ = platform::stamp_of(open.path_);
  if (extension_of(open.path_) != ".json") return open;
  try {
    // The editor would lose bytes that are not text.
    if (std::string text = read_text_file(open.path_);
        !text.empty() && text.size() <= longest_editable_text && valid_utf8(text) == text &&
        text.find('\0') == std::string::npos)
      open.broken_text_ = std::move(text);
    if (open.broken_text_) open.watch_scripts(document_from(open.path_, *open.broken_text_));
  } catch (const InputError&) {
    return open;  // That was the fault.
  }
  return open;
}

Effect OpenScene::adopt(const std::function<Version()>& make, const std::string& gesture) {
  const Version before = now_;
  Version after = before;
  try {
    after = make();
  } catch (const PlacedError& failure) {
    throw InputError(failure.what());
  }
  const bool same =
      after.shown.text() == before.shown.text() && after.authored.text() == before.authored.text();
  watch_scripts(after.shown);
  if (!same) scene_ = std::make_shared<const Scene>(load_scene(after.shown));
  now_ = std::move(after);
  if (same) return {Effect::Kind::accepted};

  redo_.clear();
  if (gesture.empty() || gesture != gesture_) undo_.push_back(before);
  gesture_ = gesture;
  // A parsed document takes some thirty times the memory of its text.
  const std::size_t depth = std::clamp<std::size_t>(3'000'000 / before.shown.text().size(), 3, 500);
  while (undo_.size() > depth) undo_.pop_front();
  return {Effect::Kind::changed};
}

Effect OpenScene::edit(const std::function<Document(const Document&)>& change,
                       const std::string& gesture) {
  return adopt(
      [&] {
        Version next = now_;
        next.shown = change(now_.shown);
        if (scene_->section()["lesson"].items.empty())
          return Version{next.shown, next.shown, next.shown, 0};
        try {
          next.authored = load_scene(change(now_.authored)).document;
        } catch (const std::runtime_error&) {
          return next;  // It concerns something that only this step has.
        }
        return next;
      },
      gesture);
}

Effect OpenScene::rearrange(const std::function<Document(const Document&)>& change) {
  const std::vector<Section> steps = scene_->section().sections("lesson");
  for (int s = 0; s <= now_.step && s < count(steps); ++s)
    if (steps[s]["set"].child("objects") != nullptr)
      return {try_out(change).kind,
              "This step of the lesson has objects of its own, so the change "
              "lasts only until the next, and is not saved."};
  return edit(change);
}

Effect OpenScene::retype(const std::string& text) {
  const Document typed = broken_text_ ? Document(to_utf8(path_), text, path_.parent_path())
                                      : authored().with_text(text);
  Effect effect = adopt([&] { return version_of(typed, now_.step); }, "typing");
  if (broken_text_) {  // It is now that file's scene, with a change that is not saved.
    loaded_text_ = saved_text_ = *broken_text_;
    broken_text_.reset();
    imported_ = false;
    undo_.clear();
  }
  return effect;
}

Effect OpenScene::try_out(const std::function<Document(const Document&)>& change) {
  return adopt([&] { return Version{now_.anchor, now_.authored, change(now_.shown), now_.step}; });
}

Effect OpenScene::go_to_step(int step) {
  const bool experimented = authored().text() != now_.anchor.text();
  adopt([&] { return version_of(now_.anchor, step); });
  return {
      Effect::Kind::changed,
      experimented ? "Your changes to the last step were set aside. Undo brings them back." : ""};
}

Effect OpenScene::travel(std::deque<Version>& from, std::deque<Version>& to) {
  if (from.empty()) return {Effect::Kind::declined};
  scene_ = std::make_shared<const Scene>(load_scene(from.back().shown));
  to.push_back(now_);
  now_ = from.back();
  from.pop_back();
  gesture_.clear();
  return {Effect::Kind::changed};
}

void OpenScene::watch_scripts(const Document& document) {
  for (const fs::path& file : script_files_of(document))
    script_stamps_.try_emplace(file, platform::stamp_of(file));
}

bool OpenScene::scripts_changed_on_disk() const {
  return std::ranges::any_of(script_stamps_, [](const auto& watched) {
    return platform::stamp_of(watched.first) != watched.second;
  });
}

Effect OpenScene::check_disk() {
  if (!changed_on_disk()) return {Effect::Kind::declined};
  const bool scripts_changed = scripts_changed_on_disk();
  for (auto& [file, stamp] : script_stamps_) stamp = platform::stamp_of(file);
  if (!path_.empty()) stamp_ = platform::stamp_of(path_);
  const bool had_edits = unsaved() && !is_stand_in();
  const std::string text = path_.empty() ? "" : read_text_file(path_);
  if (path_.empty() || (text == loaded_text_ && !text.empty())) {
    if (!scripts_changed) return {Effect::Kind::accepted};
    scene_ = std::make_shared<const Scene>(load_scene(now_.shown));
    return {Effect::Kind::changed};
  }

  adopt([&] { return version_of(document_from(path_, text), now_.step); });
  if (is_stand_in()) undo_.clear();
  broken_text_.reset();
  imported_ = authored().text() != text;
  loaded_text_ = text;
  saved_text_ = authored().text();
  return {
      Effect::Kind::changed,
      had_edits ? "The file changed and was reloaded. Undo brings back your unsaved changes." : ""};
}

bool OpenScene::newer_on_disk() const {
  std::error_code ignored;
  try {
    return fs::exists(path_, ignored) && read_text_file(path_) != loaded_text_;
  } catch (const InputError&) {
    return true;
  }
}

Effect OpenScene::save_as(const fs::path& path) {
  const bool stays = authored().folder() == path.parent_path();
  const auto text_of = [&](const Document& own) {
    return stays ? own.text() : with_scripts_inside(own).text();
  };
  const Document saved(to_utf8(path), text_of(authored()), path.parent_path());
  const Document shown = saved.with_text(text_of(document()));
  write_file_atomically(path, saved.text());
  if (shown.text() != document().text()) scene_ = std::make_shared<const Scene>(load_scene(shown));
  now_ = {saved, saved, shown, now_.step};
  path_ = path;
  broken_text_.reset();
  imported_ = false;
  stamp_ = platform::stamp_of(path_);
  loaded_text_ = saved_text_ = saved.text();
  const auto objects_in = [](const Document& one) {
    return one.root().child("objects") != nullptr ? to_json(*one.root().child("objects")) : "";
  };
  const bool is_whole = objects_in(shown) == objects_in(version_of(saved, now_.step).shown);
  return {Effect::Kind::accepted,
          fmt::format("Saved {}{}", to_utf8(path),
                      is_whole ? "" : ", but without your changes to this step's own objects")};
}

}  // namespace sweeplab
