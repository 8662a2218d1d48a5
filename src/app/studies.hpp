#pragma once

#include "app/stage.hpp"
#include "app/task_queue.hpp"
#include "lab/report/study.hpp"

namespace sweeplab {

struct StudyForm {
  std::array<std::string, 2> variations;
  std::string frames;
  std::optional<Study> result;
  std::string column;
};

struct StudyPreset {
  std::string name;
  std::array<std::string, 2> variations;
  std::string frames;
};

/// The study that is being set up, and its result.
class Studies {
 public:
  Studies(Messages& messages, const SceneEditor& editor, const Stage& stage, TaskQueue& tasks)
      : messages_(messages), editor_(editor), stage_(stage), tasks_(tasks) {}

  /// Those that suit the lane with the focus.
  std::vector<StudyPreset> presets() const;
  /// A fault in the form becomes the error on show.
  void run() {
    messages_.guarded([this] { start(); });
  }

  StudyForm form;

 private:
  void start();

  Messages& messages_;
  const SceneEditor& editor_;
  const Stage& stage_;
  TaskQueue& tasks_;
};

}  // namespace sweeplab
