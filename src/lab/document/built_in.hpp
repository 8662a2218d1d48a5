#pragma once

#include <string>
#include <vector>

namespace sweeplab {

struct BuiltIn {
  std::string name;
  std::string title;
  std::string topic;
  std::string description;
};

/// In the order of the picker: the opening scene, the other scenes by topic, then the course.
const std::vector<BuiltIn>& built_in_scenes();

inline constexpr std::string_view opening_scene = "stack";

}  // namespace sweeplab
