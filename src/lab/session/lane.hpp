#pragma once

#include "base/errors.hpp"
#include "physics/methods/method.hpp"
#include "scene/document.hpp"
#include "scene/fields.hpp"
#include "scene/section.hpp"

namespace sweeplab {

/// One column of a comparison: a scene with the lane's changes made, checked, and ready to run.
struct Lane : Setup {
  Value root;                  ///< Tidied, and with the method's defaults filled in.
  bool states_sweeps = false;  ///< Whether the author chose K.
  std::string notice;   ///< Something that was done to the scene, which the user should know.
  std::string ignored;  ///< The part of that which tells of keys that its method ignores.

  Section scene() const { return {root, scene_format()}; }
  /// Takes up this method, and its settings from the scene. A lane holds no other method's.
  void run_by(const Method& chosen);
  /// The number at a path, even if the scene leaves it to be worked out; nothing if there is none.
  std::optional<double> number_at(const Path& path) const;
};

/// The document's tree, checked and tidied. Throws PlacedError.
Value checked_root(const Document& document);
/// That tree with the changes of lane `index`, checked again. Lane 0 is the scene itself.
Value lane_root(const Value& root, int index);

enum class Purpose { run, show_system };

/// Throws PlacedError. To show the system, a row method need not be able to solve it.
Lane build_lane(const Value& root, const Document::Folder& folder, int index,
                Purpose purpose = Purpose::run);

/// Whether a run of one could go on as the other, or must start again.
bool can_continue(const Lane& before, const Lane& after);
/// Whether they differ only in what changes no run, such as a label.
bool moves_alike(const Lane& before, const Lane& after);

}  // namespace sweeplab
