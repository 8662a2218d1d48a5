#pragma once

#include "app/running/stage.hpp"
#include "lab/document/assignments.hpp"

namespace sweeplab {

/// What the settings panel does: it changes values, methods and lanes in the scene's text.
class Tuning {
 public:
  Tuning(SceneEditor& editor, Stage& stage) : editor_(editor), stage_(stage) {}

  /// The lane whose value a control shows: the one with the focus, unless the setting means nothing
  /// there and does in another.
  int lane_for(const Path& path) const;
  /// Whether it has an effect in the lane with the focus, or in one with the same kind of time
  /// step.
  bool offers(const AnySetting& setting) const;
  /// Lanes are added and removed by number, so not while a change is on its way.
  bool can_change_lanes() const { return !editor_.busy(); }

  /// `rule` is the path's, from the scene format. Nothing, or "auto", gives the default.
  void set_from_typing(int lane, const std::string& path, const Rule& rule,
                       const std::string& typed);
  /// Gives the number at a path a slider of the scene's own, or takes that away.
  void toggle_slider(const std::string& path);
  void choose_method(const Method& method);
  void add_lane();
  void remove_lane(int lane);

  /// Called once a value or a method that was set here is in the scene.
  std::function<void()> after_change = [] {};
  Reach reach = Reach::shared;
  const Family* open_family = nullptr;  ///< In the menu of methods.
  bool shows_all_settings = false;

 private:
  SceneEditor& editor_;
  Stage& stage_;
};

/// The path of "N": how many boxes, links or bodies the scene's first such object has.
std::string count_path(const Lane& lane);

}  // namespace sweeplab
