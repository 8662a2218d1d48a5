#pragma once

#include "app/desk.hpp"
#include "app/dialogs.hpp"
#include "app/stage.hpp"
#include "app/task_queue.hpp"

namespace sweeplab {

/// Links to a scene, at a place in its solve.
class Sharing {
 public:
  Sharing(const Host& host, Messages& messages, Desk& desk, Dialogs& dialogs, SceneEditor& editor,
          Stage& stage, TaskQueue& exports)
      : host_(host),
        messages_(messages),
        desk_(desk),
        dialogs_(dialogs),
        editor_(editor),
        stage_(stage),
        exports_(exports) {}

  Bookmark::Opening opening_here() const;
  void open_at(const Bookmark::Opening& opening);
  void copy_link();
  void ask_for_page_address(const std::function<void()>& then = {});

 private:
  const Host& host_;
  Messages& messages_;
  Desk& desk_;
  Dialogs& dialogs_;
  SceneEditor& editor_;
  Stage& stage_;
  TaskQueue& exports_;
};

}  // namespace sweeplab
