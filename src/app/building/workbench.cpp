#include "app/building/workbench.hpp"

#include <numeric>

#include "base/text.hpp"
#include "lab/sandbox/instruments.hpp"
#include "lab/sandbox/keep_state.hpp"
#include "lab/sandbox/mentions.hpp"
#include "lab/sandbox/picking.hpp"
#include "lab/sandbox/snapping.hpp"
#include "scene/objects/build.hpp"

namespace sweeplab {
namespace {

int objects_in(const Scene& scene) { return count(scene.section()["objects"].items); }

Selection all_between(int first, int end) {
  Selection objects(std::max(0, end - first));
  std::iota(objects.begin(), objects.end(), first);
  return objects;
}

bool has_own_objects(const Scene& scene, int lane) {
  return lane > 0 &&
         scene.section().sections("compare")[lane - 1]["set"].child("objects") != nullptr;
}

/// What an edit has done besides what was asked, or has not done.
std::string remark_on_edit(const Scene& before, const Scene& after) {
  std::vector<std::string> remarks;
  const auto method_of = [](const auto& lane) { return lane->method; };
  if (const auto changed =
          std::ranges::mismatch(before.lanes, after.lanes, {}, method_of, method_of).in2;
      changed != after.lanes.end())
    remarks.push_back(
        fmt::format("The method is now {}, which suits these objects.", (*changed)->method->name));
  if (mentions_in(after.document) < mentions_in(before.document))
    remarks.emplace_back(
        "Sliders, probes or settings of lanes went with the object that they were about. Undo "
        "brings them back.");
  if (objects_in(after) < objects_in(before) && !after.section()["lesson"].items.empty())
    remarks.emplace_back("Numbers in the lesson's text may now be about other bodies.");
  for (int i = 1; i < count(after.lanes); ++i)
    if (has_own_objects(after, i))
      remarks.push_back(fmt::format("The lane {} has objects of its own, which stay as they were.",
                                    in_quotes(after.lanes[i]->label)));
  return joined(remarks, " ");
}

}  // namespace

bool needs_the_start(Tool tool) {
  return std::ranges::count(
             std::array{Tool::drag, Tool::probe, Tool::remove, Tool::box, Tool::disc}, tool) == 0;
}

void Workbench::start_afresh() {
  tool_ = Tool::drag;
  several_.clear();
  if (desk_.side == Side::build) desk_.side = Side::slide;
}

void Workbench::choose_tool(Tool tool) {
  tool_ = tool;
  if (needs_the_start(tool) && has_objects()) at_the_start([] {});
}

void Workbench::toggle_panel() {
  desk_.toggle_side(Side::build);
  tool_ = desk_.side == Side::build && stage_.session().shows_start() ? Tool::select : Tool::drag;
}

const State& Workbench::start() const {
  const std::shared_ptr<const Lane>& lane = stage_.scene().lanes[stage_.session().focus];
  // IPC makes shapes a little smaller, and they must be drawn and snapped at their true size.
  if (std::exchange(start_of_, lane) != lane)
    start_ = lane->start.deformations.empty() ? lane->start : build_world(lane->scene());
  return start_;
}

Selection Workbench::selection() const {
  Selection objects = stage_.chosen_object >= 0 ? Selection{stage_.chosen_object} : several_;
  std::erase_if(objects, [&](int index) { return index >= count(stage_.lane().world().objects); });
  return objects;
}

void Workbench::select(Selection objects) {
  stage_.chosen_object = objects.size() == 1 ? objects[0] : -1;
  stage_.view.chosen_body = -1;
  several_ = objects.size() > 1 ? std::move(objects) : Selection{};
}

void Workbench::select_all() { select(all_between(0, objects_in(stage_.scene()))); }

void Workbench::edit(Change change, std::function<void()> then) {
  if (has_own_objects(stage_.scene(), stage_.session().focus)) {
    messages_.error = InputError(
        "this lane has objects of its own, in \"compare\"; build in the first lane, or edit the "
        "text");
    return;
  }
  stage_.camera_moved = true;  // The picture must not jump under the mouse.
  const auto make = [change = std::move(change)](OpenScene& open) {
    const std::shared_ptr<const Scene> before = open.scene();
    Effect effect = open.build("objects", [&](const Document& document) {
      return with_suitable_methods(change(document));
    });
    if (effect.notice.empty()) effect.notice = remark_on_edit(*before, *open.scene());
    return effect;
  };
  editor_.push({make, [this, then = std::move(then)] {
                  stage_.follow_scene();
                  // How far the first solve gets is beside the point, unless its forces are on
                  // show.
                  if (stage_.session().shows_start() && !stage_.view.overlays.free_body)
                    stage_.session().go_to({});
                  if (then) then();
                }});
}

void Workbench::edit_selection(
    const std::function<Document(const Document&, const Selection&)>& change,
    std::function<void()> then) {
  // An edit that is still on its way may give these numbers to other objects.
  edit(
      [change, objects = selection(), seen = objects_in(stage_.scene())](const Document& document) {
        return count(ObjectEdits(document).objects()) == seen ? change(document, objects)
                                                              : document;
      },
      std::move(then));
}

void Workbench::add(Change change) {
  edit(std::move(change), [this] { select({objects_in(stage_.scene()) - 1}); });
}

void Workbench::duplicate_selection() {
  if (selection().empty()) return;
  at_the_start([this] {
    // The copies go to the right of what they are copied from, clear of it.
    Bounds bounds;
    for (const Polygon& line : tracing_of(start(), selection(), 0)) bounds.include(bounds_of(line));
    const double gap = round_step(length(stage_.view.camera.size) / 60);
    const Vec2 shift{gap * (1 + std::ceil(std::max(0.0, bounds.size().x) / gap - 1e-9)), 0};
    const int first = objects_in(stage_.scene());
    edit_selection(
        [first, shift](const Document& document, const Selection& objects) {
          const Document longer = with_copies(document, objects);
          return with_placement(longer, all_between(first, count(ObjectEdits(longer).objects())),
                                {shift});
        },
        [this, first] { select(all_between(first, objects_in(stage_.scene()))); });
  });
}

void Workbench::delete_selection() {
  if (selection().empty()) return;
  const auto remove = [this] {
    edit_selection(without_objects);
    select({});
  };
  stage_.session().is_poked() ? at_the_start(remove) : remove();
}

void Workbench::forget_kept_state(int object) {
  edit([object](const Document& document) { return without_kept_state(document, object); });
}

void Workbench::at_the_start(const std::function<void()>& action) {
  if (stage_.session().shows_start()) return action();
  stage_.session().set_playing(false);
  dialogs_.prompt = {
      "Building changes how the scene starts. Should it start from what is on show now?",
      {{"Keep this state", [this, action] { keep_state(action); }},
       {"Go back to the start", [this, action] {
          stage_.session().reset();
          action();
        }}}};
}

void Workbench::keep_state(const std::function<void()>& then) {
  if (!can_keep_state()) return;
  Session& session = stage_.session();
  session.set_playing(false);
  const LaneFrame& frame = session.frame().lanes[session.focus];
  edit([lane = session.scene().lanes[session.focus], now = frame.state, time = frame.metrics.time](
           const Document& document) { return with_state_kept(document, *lane, now, time); },
       [this, then, objects = objects_in(stage_.scene())] {
         stage_.session().reset();
         if (objects_in(stage_.scene()) != objects) select({});
         if (messages_.notice.empty())
           messages_.notice = "The scene now starts from here. Undo brings back the old start.";
         if (then) then();
       });
}

void Workbench::before_saving(const std::function<void()>& go_on) {
  if (!has_objects() || !stage_.session().is_poked()) return go_on();
  dialogs_.prompt = {"What you have pulled, added or removed in this run is not in the scene.",
                     {{"Keep this state, and save", [this, go_on] { keep_state(go_on); }},
                      {"Save without it", go_on}}};
}

std::string Workbench::remark_on_saving() const {
  return can_keep_state()
             ? " It opens at its start, and not as it is now; \"Keep this state\" changes that."
             : "";
}

void Workbench::plot_probe(const std::string& probe, const std::string& against) {
  editor_.edit([=](const Document& document) { return with_probe(document, probe, against); }, {},
               [=, this] {
                 stage_.follow_scene();
                 stage_.plot = {.name = "probes", .log = {}, .probe = probe, .against = against};
               });
}

void Workbench::remove_probe(const std::string& probe) {
  editor_.edit([=](const Document& document) { return without_probe(document, probe); });
}

}  // namespace sweeplab
