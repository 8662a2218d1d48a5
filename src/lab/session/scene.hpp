#pragma once

#include <filesystem>

#include "lab/session/lane.hpp"
#include "physics/methods/metrics.hpp"

namespace sweeplab {

/// A document with every lane built.
struct Scene {
  Document document;
  Value root;  ///< Checked and tidied.
  std::string title;
  std::vector<std::shared_ptr<const Lane>> lanes;
  std::vector<Metrics> start_metrics;  ///< Of each lane, so that Reset has nothing to work out.

  Section section() const { return {root, scene_format()}; }
};

/// Checks all that can be checked without building a world. Throws PlacedError.
Value check_structure(const Document& document);
int lanes_in(const Value& root);

/// Throws InputError.
Scene load_scene(const Document& document);
/// Checks the whole document, but builds only one lane. Throws InputError.
Lane load_lane(const Document& document, int index, Purpose purpose = Purpose::run);

}  // namespace sweeplab
