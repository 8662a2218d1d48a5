#pragma once

#include <set>

#include "app/files/draft_shelf.hpp"
#include "app/running/stage.hpp"

namespace sweeplab {

/// The one rule for work: what the user has typed or built is in a file, or in a draft, or they
/// chose to discard it.
///
/// While the user edits, each draft of the work on show takes the place of the last. When anything
/// else is about to take that work off the screen, the editor calls `set_aside`, and its draft then
/// stays on the shelf. So a new way to open or replace a scene needs no code here.
class DraftKeeper {
 public:
  DraftKeeper(const Host& host, DraftShelf& shelf, const SceneEditor& editor, const Stage& stage)
      : host_(host), shelf_(shelf), editor_(editor), stage_(stage) {}

  /// Call it in every turn. It writes a few times a second at most.
  void follow(double seconds);
  /// Brings the draft up to date at once.
  void keep_now();
  void set_aside();
  void set_aside_as_reverted();
  /// The user has said that the work on show may go.
  void discard();
  /// The scene has been opened from this draft, which its edits may therefore replace.
  void adopt(const DraftShelf::Entry& entry);
  /// The scene has been saved, but is still to have a draft: as an exercise is, or a download.
  void keep_saved_copy();
  /// For when another scene has been opened.
  void start_afresh();

  /// Whether the work on show has a draft that will outlast this window.
  bool has_stored_draft() const { return shelf_.is_stored(current_); }
  bool has_stored_all() const { return shelf_.count_unstored() == 0; }
  bool is_on_show(const std::string& name) const { return name == current_; }
  /// What to tell a user who is building where no draft can be stored; or nothing.
  std::string warning() const;
  void dismiss_warning() { has_warned_ = true; }

 private:
  /// Enough to tell cheaply whether the draft would differ.
  struct Summary {
    std::shared_ptr<const Scene> scene;
    int step = 0;
    bool has_work = false;
    std::optional<std::string> typed;
    std::optional<std::string> script;
    bool operator==(const Summary&) const = default;
  };
  Summary summary() const;
  Draft draft() const;
  /// Puts a draft on the shelf, in place of the one that `name` has been.
  void supersede(std::string& name, const Draft& next);
  void withdraw(const std::string& name);
  void remember_tab(const Summary& now);

  const Host& host_;
  DraftShelf& shelf_;
  const SceneEditor& editor_;
  const Stage& stage_;
  std::string current_;        // The draft of the work on show.
  std::string saved_copy_;     // The draft of this document as it was last saved.
  std::set<std::string> own_;  // Those that were written or opened here, for this document.
  std::optional<Summary> kept_;
  std::optional<std::pair<Summary, Bookmark::Opening>> remembered_;
  double seconds_to_wait_ = 0;
  bool has_warned_ = false;
};

}  // namespace sweeplab
