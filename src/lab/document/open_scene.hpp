#pragma once

#include <deque>
#include <functional>
#include <map>

#include "lab/document/bookmark.hpp"
#include "lab/session/scene.hpp"
#include "platform/system.hpp"

namespace sweeplab {

inline constexpr std::size_t longest_editable_text = 300'000;

/// What an action did to an open scene.
struct Effect {
  enum class Kind {
    declined,  ///< There was nothing that it could do.
    none,      ///< It only looked.
    accepted,  ///< It was good, and left the scene as it was.
    changed,
  };

  Kind kind = Kind::none;
  std::string notice = {};  ///< What the user should be told.
};

/// The scene that the window has open: its edits, their history, and the file behind it. A change
/// that does not give a good scene is refused with an InputError, and the last good scene stays.
class OpenScene {
 public:
  /// `source` is a file, a link or a built-in scene, and `assignments` are as for --set.
  /// Throws InputError.
  explicit OpenScene(const std::string& source, std::span<const std::string> assignments = {},
                     int lane = 0);
  /// One that has no file yet.
  explicit OpenScene(const Document& fresh);
  /// Shows the opening scene in place of a broken one. A file is watched until it is put right.
  static OpenScene awaiting(const std::string& source);

  const std::shared_ptr<const Scene>& scene() const { return scene_; }
  /// What is on show, with any lesson's changes made.
  const Document& document() const { return now_.shown; }
  /// Without the lesson's changes: what the editor shows and Save writes.
  const Document& authored() const { return now_.authored; }
  int lesson_step() const { return now_.step; }
  /// Where the link that this came from asked the window to open.
  const std::optional<Bookmark::Opening>& opening() const { return opening_; }
  /// What a link needs, to give all of this back.
  Bookmark bookmark(Bookmark::Opening opening) const;
  /// Empty for a link or a built-in scene.
  const std::filesystem::path& path() const { return path_; }
  bool unsaved() const { return authored().text() != saved_text_; }
  /// Whether all that is unsaved would be left behind by the lesson's next step anyway.
  bool only_experiments() const { return now_.anchor.text() == saved_text_; }
  /// Whether this is the opening scene, in place of a file that has never loaded.
  bool is_stand_in() const { return !path_.empty() && loaded_text_.empty(); }
  /// That file's text, if it can be put right by typing.
  const std::optional<std::string>& broken_text() const { return broken_text_; }
  /// False for built-in and imported scenes, which must be saved under a new name.
  bool saves_in_place() const { return !path_.empty() && !imported_; }

  /// Edits with the same non-empty `gesture`, one after another, are undone together.
  Effect edit(const std::function<Document(const Document&)>& change,
              const std::string& gesture = {});
  /// An edit to the objects. In a lesson's step that has its own, it lasts only for that step.
  Effect rearrange(const std::function<Document(const Document&)>& change);
  void end_gesture() { gesture_.clear(); }
  /// As typed in the editor.
  Effect retype(const std::string& text);
  /// Moves to a lesson's step. Edits that were neither typed nor saved are experiments, and are
  /// left behind, so that every step shows the numbers that its text states.
  Effect go_to_step(int step);
  /// Changes what is on show until the next step, and nothing that could be saved.
  Effect try_out(const std::function<Document(const Document&)>& change);
  bool can_undo() const { return !undo_.empty(); }
  bool can_redo() const { return !redo_.empty(); }
  Effect undo() { return travel(undo_, redo_); }
  Effect redo() { return travel(redo_, undo_); }

  bool changed_on_disk() const {
    return (!path_.empty() && platform::stamp_of(path_) != stamp_) || scripts_changed_on_disk();
  }
  /// Reloads the file, or a script's, if it has changed.
  Effect check_disk();
  /// Whether saving would overwrite what someone else has written since it was loaded.
  bool newer_on_disk() const;
  Effect save_as(const std::filesystem::path& path);

 private:
  /// The three documents differ only in a lesson.
  struct Version {
    Document anchor;    // As last loaded, typed or saved; each step starts from this.
    Document authored;  // The anchor with the edits made since.
    Document shown;     // The same with the step's changes.
    int step = 0;
  };
  static Version version_of(const Document& anchor, int step);
  void follow(Bookmark bookmark, std::span<const std::string> assignments);
  Effect adopt(const std::function<Version()>& make, const std::string& gesture = {});
  Effect travel(std::deque<Version>& from, std::deque<Version>& to);
  void watch_scripts(const Document& document);
  bool scripts_changed_on_disk() const;

  Version now_;
  std::shared_ptr<const Scene> scene_;
  std::filesystem::path path_;
  std::optional<Bookmark::Opening> opening_;
  bool imported_ = false;
  platform::FileStamp stamp_;
  std::map<std::filesystem::path, platform::FileStamp> script_stamps_;
  std::string loaded_text_;  // The file's, when it was last loaded or saved.
  std::string saved_text_;   // The document's, when there is nothing to save.
  std::optional<std::string> broken_text_;
  std::deque<Version> undo_;
  std::deque<Version> redo_;
  std::string gesture_;
};

}  // namespace sweeplab
