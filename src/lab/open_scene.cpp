#include "lab/open_scene.hpp"

#include "base/files.hpp"
#include "base/text.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

OpenScene::OpenScene(const std::string& source, std::span<const std::string> assignments, int lane)
    : anchor_("", "{}") {
  std::error_code ignored;
  if (fs::is_regular_file(path_from_utf8(source), ignored)) {
    path_ = path_from_utf8(source);
    stamp_ = stamp_on_disk();
    loaded_text_ = read_text_file(path_);
  }
  const Document opened =
      path_.empty() ? open_document(source) : document_from(path_, loaded_text_);
  imported_ = opened.text() != loaded_text_;
  anchor_ = with_assignments(opened, lane, assignments);
  scene_ = std::make_shared<const Scene>(load_scene(anchor_));
  clean_text_ = saved_text_ = anchor_.text();
}

OpenScene OpenScene::awaiting(const std::string& source, const InputError& error) {
  OpenScene open{std::string(opening_scene)};
  open.path_ = path_from_utf8(source);
  open.stamp_ = open.stamp_on_disk();
  open.error = error;
  return open;
}

bool OpenScene::edit(const std::function<Document(const Document&)>& change,
                     const std::string& gesture) {
  const Document before = document();
  try {
    const Document after = change(before);
    if (after.text() == before.text() && after.name() == before.name()) {
      error.reset();
      return true;
    }
    scene_ = std::make_shared<const Scene>(load_scene(after));
  } catch (const PlacedError& failure) {
    error = InputError(failure.what());
    return false;
  } catch (const InputError& failure) {
    error = failure;
    return false;
  }
  error.reset();
  redo_.clear();
  if (gesture.empty() || gesture != gesture_) undo_.push_back(before);
  gesture_ = gesture;
  // A parsed document takes some thirty times the memory of its text.
  const std::size_t depth = std::clamp<std::size_t>(3'000'000 / before.text().size(), 3, 500);
  while (undo_.size() > depth) undo_.pop_front();
  return true;
}

bool OpenScene::retype(const std::string& text) {
  if (!edit([&](const Document& old) { return Document(old.name(), text); }, "typing"))
    return false;
  anchor_ = document();
  return true;
}

bool OpenScene::stage(const std::function<Document(const Document&)>& change) {
  if (!edit([&](const Document& /*old*/) { return change(anchor_); })) return false;
  if (anchor_.text() == saved_text_) clean_text_ = document().text();
  return true;
}

void OpenScene::travel(std::deque<Document>& from, std::deque<Document>& to) {
  if (from.empty()) return;
  to.push_back(document());
  scene_ = std::make_shared<const Scene>(load_scene(from.back()));
  from.pop_back();
  error.reset();
  gesture_.clear();
}

OpenScene::Stamp OpenScene::stamp_on_disk() const {
  std::error_code ignored;
  return {fs::last_write_time(path_, ignored), fs::file_size(path_, ignored)};
}

bool OpenScene::check_disk() {
  if (path_.empty() || stamp_on_disk() == stamp_) return false;
  stamp_ = stamp_on_disk();
  const bool had_edits = unsaved();
  std::string text;
  const bool good = edit([&](const Document& old) {
    text = read_text_file(path_);
    return text == loaded_text_ && !text.empty() ? old : document_from(path_, text);
  });
  if (!good || text == loaded_text_) return true;
  imported_ = document().text() != text;
  loaded_text_ = text;
  anchor_ = document();
  clean_text_ = saved_text_ = document().text();
  notice =
      had_edits ? "The file changed and was reloaded. Undo brings back your unsaved changes." : "";
  return true;
}

bool OpenScene::newer_on_disk() const {
  std::error_code ignored;
  try {
    return fs::exists(path_, ignored) && read_text_file(path_) != loaded_text_;
  } catch (const InputError&) {
    return true;
  }
}

void OpenScene::save_as(const fs::path& path) {
  write_file_atomically(path, document().text());
  anchor_ = Document(to_utf8(path), document().text());
  scene_ = std::make_shared<const Scene>(load_scene(anchor_));
  path_ = path;
  imported_ = false;
  stamp_ = stamp_on_disk();
  loaded_text_ = clean_text_ = saved_text_ = anchor_.text();
  error.reset();
  notice = fmt::format("Saved {}", to_utf8(path));
}

}  // namespace sweeplab
