#include "lab/document/built_in.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "scene/fields.hpp"
#include "scene/markup/passages.hpp"
#include "scene/section.hpp"

namespace sweeplab {

namespace {

const Value& course_plan() {
  static const Value plan = parse_json(embedded("assets/course.json"));
  return plan;
}

std::string terms_of(const Value& scene) {
  std::string terms;
  const Value* lesson = scene.child("lesson");
  for (const Value& step :
       lesson != nullptr ? std::span(lesson->items) : std::span<const Value>()) {
    if (const Value* title = step.child("title")) terms += title->text + " ";
    for (const Passage& passage : read_passages(step.child("text")->text))
      if (passage.kind == Passage::Kind::term) terms += passage.text + " ";
  }
  return terms;
}

void number_the_lessons(std::vector<BuiltIn>& scenes) {
  int number = 0;
  int lecture = 0;
  for (const Value& plan : course_plan().items) {
    ++lecture;
    for (const Value& name : plan.child("lessons")->items) {
      const auto lesson = std::ranges::find(scenes, name.text, &BuiltIn::name);
      if (lesson == scenes.end()) throw std::logic_error("the course has no scene " + name.text);
      const Value* optional = plan.child("optional");
      lesson->lesson = ++number;
      lesson->lecture = lecture;
      lesson->is_optional =
          optional != nullptr && std::ranges::count(optional->items, name.text, &Value::text) > 0;
      lesson->title = fmt::format("{}. {}", number, lesson->title);
    }
  }
}

}  // namespace

bool BuiltIn::matches(std::string_view sought) const {
  return has_each_word(joined(std::array{name, title, topic, description, terms}, " "), sought);
}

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
      found.push_back({name, scene.text("title"), scene.text("topic"), scene.text("description"),
                       terms_of(root)});
    }
    number_the_lessons(found);
    const std::array<std::string, 12> topics{"Stacks",
                                             "Matrices",
                                             "Chains",
                                             "Rigid bodies",
                                             "Joints",
                                             "Collision detection",
                                             "Engines today",
                                             "IPC",
                                             "Fast Frictional Dynamics",
                                             "Three dimensions",
                                             "Write a solver",
                                             "Course"};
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

std::vector<Lecture> lectures() {
  std::vector<Lecture> all;
  std::span<const BuiltIn> rest = course();
  for (const Value& plan : course_plan().items) {
    const std::size_t lessons = plan.child("lessons")->items.size();
    all.push_back({plan.child("title")->text, rest.first(lessons)});
    rest = rest.subspan(lessons);
  }
  return all;
}

}  // namespace sweeplab
