#pragma once

#include "app/desk.hpp"
#include "app/files/exports.hpp"
#include "lab/homework/starter.hpp"
#include "lab/homework/verdict.hpp"

namespace sweeplab {

/// Gives a student their starter, and checks their files.
class HomeworkChecker {
 public:
  HomeworkChecker(Messages& messages, Desk& desk, Dialogs& dialogs, const SceneEditor& editor,
                  Stage& stage, TaskQueue& tasks, Exports& exports)
      : messages_(messages),
        desk_(desk),
        dialogs_(dialogs),
        editor_(editor),
        stage_(stage),
        tasks_(tasks),
        exports_(exports) {}

  struct Checked {
    std::string file;
    Verdict verdict;
    std::string basis;         ///< What it was compared with, if it was.
    std::vector<Vec2> errors;  ///< For the plot. Empty unless the work has forces.
  };
  /// Of the last file, until it is closed.
  std::optional<Checked> checked;

  /// Whether the scene is an assignment, as against one to explore.
  bool is_set() const { return sets_homework(editor_.open().authored()); }
  void choose_file();
  void check(const std::filesystem::path& path);
  void write_starter(Language language);

 private:
  Messages& messages_;
  Desk& desk_;
  Dialogs& dialogs_;
  const SceneEditor& editor_;
  Stage& stage_;
  TaskQueue& tasks_;
  Exports& exports_;
};

/// Whether a dropped file is a student's work, and not a scene to open.
bool is_work_to_check(const std::filesystem::path& path);

}  // namespace sweeplab
