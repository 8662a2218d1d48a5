#pragma once

#include "app/running/stage.hpp"
#include "app/task_queue.hpp"
#include "lab/report/study.hpp"

namespace sweeplab {

struct StudyForm {
  std::array<std::string, 2> variations;
  std::string frames;
  std::optional<Study> result;
  std::shared_ptr<const Scene> studied;  ///< What the result is of.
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
  /// Which lane the result is of, which need not be the one with the focus.
  std::string describe_result() const;
  const std::string& lane_to_study() const { return stage_.lane().label; }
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
