#pragma once

#include "app/building/workbench.hpp"
#include "app/files/exports.hpp"

namespace sweeplab {

/// Links to a scene at a place in its solve, web pages that open there, and the clipboard.
class Sharing {
 public:
  Sharing(const Host& host, Messages& messages, Desk& desk, Dialogs& dialogs,
          const SceneEditor& editor, const Stage& stage, Workbench& bench, Exports& exports)
      : host_(host),
        messages_(messages),
        desk_(desk),
        dialogs_(dialogs),
        editor_(editor),
        stage_(stage),
        bench_(bench),
        exports_(exports) {}

  void copy_link();
  /// The HTML that puts the same in a frame on a course site.
  void copy_embedding();
  void write_page();
  void ask_for_page_address(const std::function<void()>& then = {});
  /// `news` is shown once the text is known to be on the clipboard.
  void copy(const std::string& text, const std::string& news);

 private:
  /// All three play the scene from its start. If that gives another run, this first says how.
  void once_it_is_understood(std::string_view what, const std::function<void()>& share);
  void copy_with_link(std::function<std::string(const std::string&)> make, const std::string& news);

  const Host& host_;
  Messages& messages_;
  Desk& desk_;
  Dialogs& dialogs_;
  const SceneEditor& editor_;
  const Stage& stage_;
  Workbench& bench_;
  Exports& exports_;
};

}  // namespace sweeplab
