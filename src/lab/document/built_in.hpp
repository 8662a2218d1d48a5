#pragma once

#include <span>
#include <string>
#include <vector>

namespace sweeplab {

struct EmbeddedScene {
  std::string name;
  std::string_view text;
};

/// None is parsed, so this is the quick way to find one by name.
std::vector<EmbeddedScene> embedded_scenes();

struct BuiltIn {
  std::string name;
  std::string title;
  std::string topic;
  std::string description;
  int lesson = 0;  ///< Its number in the course, from 1; or 0.
};

/// In the order of the picker: the opening scene, the other scenes by topic, then the course.
const std::vector<BuiltIn>& built_in_scenes();

/// The lessons, in the order of assets/course.json.
std::span<const BuiltIn> course();

inline constexpr std::string_view opening_scene = "stack";

}  // namespace sweeplab
