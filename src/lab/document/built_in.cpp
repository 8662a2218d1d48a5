#include "lab/document/built_in.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "scene/fields.hpp"
#include "scene/section.hpp"

namespace sweeplab {

std::vector<EmbeddedScene> embedded_scenes() {
  std::vector<EmbeddedScene> scenes;
  for (const EmbeddedFile& file : embedded_data())
    if (file.name.starts_with("scenes/") && !file.name.ends_with("schema.json"))
      scenes.push_back({to_utf8(path_from_utf8(file.name).stem()), file.bytes});
  return scenes;
}

const std::vector<BuiltIn>& built_in_scenes() {
  static const std::vector<BuiltIn> scenes = [] {
    std::vector<BuiltIn> found;
    for (const auto& [name, text] : embedded_scenes()) {
      const Value root = parse_json(text);
      const Section scene(root, scene_format());
      found.push_back({name, scene.text("title"), scene.text("topic"), scene.text("description")});
    }
    int number = 0;
    for (const Value& name : parse_json(embedded("assets/course.json")).items) {
      const auto lesson = std::ranges::find(found, name.text, &BuiltIn::name);
      if (lesson == found.end()) throw std::logic_error("the course has no scene " + name.text);
      lesson->lesson = ++number;
      lesson->title = fmt::format("{}. {}", number, lesson->title);
    }
    const std::array<std::string, 10> topics{
        "Stacks",         "Matrices",      "Chains", "Rigid bodies",
        "Joints",         "Engines today", "IPC",    "Fast Frictional Dynamics",
        "Write a solver", "Course"};
    std::ranges::stable_sort(found, {}, [&](const BuiltIn& scene) {
      return scene.name == opening_scene ? -1
                                         : std::ranges::find(topics, scene.topic) - topics.begin();
    });
    std::ranges::stable_sort(found, {}, &BuiltIn::lesson);
    return found;
  }();
  return scenes;
}

std::span<const BuiltIn> course() {
  return {std::ranges::find(built_in_scenes(), 1, &BuiltIn::lesson), built_in_scenes().end()};
}

}  // namespace sweeplab
