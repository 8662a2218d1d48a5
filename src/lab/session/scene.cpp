#include "lab/session/scene.hpp"

#include "base/text.hpp"
#include "lab/session/probes.hpp"
#include "physics/methods/meter.hpp"
#include "platform/files.hpp"
#include "scene/vary.hpp"

namespace sweeplab {
namespace {

void check_slider(const Section& slider, const Value& root) {
  const Target target =
      follow(root, scene_format(), parse_path(slider.text("path")), slider["path"].begin);
  const Rule& rule = target.rule->resolved_for(*target.value);
  if (!rule.is_numeric())
    slider.refuse("path", "a slider needs a path to one number; for part of a pair, add .0 or .1");
  for (const char* end : {"min", "max"})
    if (slider.has(end) && (slider.number(end) < rule.min || slider.number(end) > rule.max))
      slider.refuse(end,
                    fmt::format("this is outside what \"{}\" allows; use a value from {} to {}",
                                target.field->name, all_digits(rule.min), all_digits(rule.max)));
  if (slider.has("min") != slider.has("max"))
    refuse(slider.value(), "only one end is given; give both min and max, or neither");
  if (slider.has("min") && slider.number("min") >= slider.number("max"))
    slider.refuse("max", "this is not above min; raise it");
  if (slider.has("min") && slider.flag("log") && slider.number("min") <= 0)
    slider.refuse("min", "a log slider cannot reach 0; raise this");
}

}  // namespace

int lanes_in(const Value& root) {
  return 1 + count(Section(root, scene_format())["compare"].items);
}

Value check_structure(const Document& document) {
  Value root = checked_root(document);
  const Section scene(root, scene_format());
  for (int lane = 1; lane < lanes_in(root); ++lane) lane_root(root, lane);
  for (const Section& slider : scene.sections("sliders")) check_slider(slider, root);
  check_plotted_probes(scene, scene.section("view"));
  if (const Section homework = scene.section("homework");
      homework.integer("lane") >= lanes_in(root))
    homework.refuse("lane", fmt::format("the scene has {}, numbered from 0; name one of those",
                                        counted(lanes_in(root), "lane")));
  read_varied(root);
  return root;
}

Scene load_scene(const Document& document) {
  const auto measure_start = [&](const Lane& lane) {
    try {
      return Meter().measure(lane, lane.start, 0, {});
    } catch (const InputError& crowded) {
      throw PlacedError(lane.scene()["objects"].begin, crowded.what());
    }
  };
  return document.explaining([&] {
    Scene scene{document, check_structure(document), {}, {}, {}};
    scene.title = scene.section().has("title") ? scene.section().text("title")
                                               : to_utf8(path_from_utf8(document.name()).stem());
    for (int i = 0; i < lanes_in(scene.root); ++i) {
      const auto lane = std::make_shared<const Lane>(build_lane(scene.root, document.folder(), i));
      scene.lanes.push_back(lane);
      scene.start_metrics.push_back(measure_start(*lane));
    }
    return scene;
  });
}

Lane load_lane(const Document& document, int index, Purpose purpose) {
  return document.explaining([&] {
    const Value root = check_structure(document);
    if (index < 0 || index >= lanes_in(root))
      throw InputError(fmt::format("{}: there is no lane {}; the scene has {}, numbered from 0",
                                   document.name(), index, counted(lanes_in(root), "lane")));
    return build_lane(root, document.folder(), index, purpose);
  });
}

}  // namespace sweeplab
