#include "ui/app.hpp"

#include <utility>

#include "base/text.hpp"
#include "lab/lesson.hpp"

namespace sweeplab::ui {

App::App(OpenScene first, int lane) : open(std::move(first)) { start_showing(lane); }

void App::start_showing(int lane) {
  tasks.cancel();
  session = std::make_unique<Session>(open.scene(), Window::wake);
  session->focus = std::min(lane, count(scene().lanes) - 1);
  view = opening_view(scene());
  plot = opening_plot(scene());
  camera_moved = your_turn = false;
  chosen_object = -1;
  reach = Reach::shared;
  press.reset();
  homework.reset();
  pinned.clear();
  study = {};
  ui.watched.clear();
  editor_text = editor_base = {};
  lesson_step = 0;
  if (!open.error && !lesson().empty()) go_to_step(0);
  open.notice = this->lane().notice;
}

bool App::update(double seconds) {
  bool changed = opening_.has_value();
  if (opening_) {
    open = *std::exchange(opening_, std::nullopt);
    start_showing(0);
  }
  since_disk_check_ += seconds;
  if (since_disk_check_ > 0.1) {
    since_disk_check_ = 0;
    changed = open.check_disk() || changed;
  }
  const bool had_task = tasks.busy();
  guarded([&] { tasks.deliver(); });
  follow_scene();
  return session->update(seconds) || changed || had_task;
}

void App::follow_scene() {
  if (open.scene().get() == &scene()) return;
  const std::string old_notice = lane().notice;
  guarded([&] { session->change_scene(open.scene()); });
  if (lane().notice != old_notice && old_notice.empty() != lane().notice.empty())
    open.notice = lane().notice;
  if (std::exchange(focus_on_last_lane_, false))
    std::tie(session->focus, reach) = std::pair(count(scene().lanes) - 1, Reach::own);
  if (!camera_moved) view.camera = opening_camera(scene());
  if (chosen_object >= count(lane().scene()["objects"].items)) chosen_object = -1;
  lesson_step = std::clamp(open.lesson_step(), 0, std::max(0, count(lesson()) - 1));
  if (const auto plots = plots_for(scene()); std::ranges::count(plots, plot.name) == 0) plot = {};
}

void App::guarded(const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    open.error = InputError(error.what());
  }
}

void App::choose_method(const Method& method) {
  const int focus = session->focus;
  // A budget that suits sweeps would starve Newton, and the reverse, so K goes back to its default.
  const bool keeps_k =
      !lane().states_sweeps || (method.style == RowSolver::Style::iterating) ==
                                   (lane().method->style == RowSolver::Style::iterating);
  open.edit([&](const Document& document) {
    const Reach own = focus > 0 && lane().root.child("solver")->child("method") != nullptr &&
                              lane().method != scene().lanes[0]->method
                          ? Reach::own
                          : reach;
    Document result = with_setting(document, focus, "solver.method", json_string(method.name), own);
    if (!keeps_k) result = with_setting(result, focus, "solver.sweeps", "null", own);
    // A lane that was named after its method must not keep that name.
    const Path label =
        focus == 0 ? Path{"label"} : Path{"compare", std::to_string(focus - 1), "label"};
    const std::string name = folded(lane().label);
    const bool names_method = std::ranges::any_of(all_methods(), [&](const Method& other) {
      return name.starts_with(other.name) || name == other.alias || other.name.starts_with(name);
    });
    return names_method ? result.with(scene_format(), label, "null") : result;
  });
}

void App::add_lane() {
  const auto unused = [&](const Method& method) {
    return why_not(method, lane().world()).empty() &&
           std::ranges::none_of(scene().lanes,
                                [&](const auto& other) { return other->method == &method; });
  };
  std::string entry = fmt::format(R"({{"label": "Lane {}", "set": {{}}}})", scene().lanes.size());
  for (const char* name : {"jacobi", "tgs", "direct", "pgs"})
    if (unused(method_named(name)))
      entry = fmt::format(R"({{"set": {{"solver.method": "{}"}}}})", name);
  if (!open.edit([&](const Document& document) {
        return document.with_item(scene_format(), {"compare"}, entry);
      }))
    return;
  focus_on_last_lane_ = true;
}

void App::step(Stride stride, bool forwards) {
  last_stride = stride;
  turn = {"", "", false, false, your_turn};
  session->step(stride, forwards);
}

void App::reset() {
  turn = {};
  session->reset();
}

void App::fit_view() {
  std::vector<const State*> states;
  for (const LaneFrame& frame : session->frame().lanes) states.push_back(&frame.state);
  camera_moved = session->cursor().frame > 0 && lane().world().content == Content::objects;
  view.camera = camera_moved ? fit_camera(states) : opening_camera(scene());
}

void App::go_to_step(int step) {
  if (step < 0 || step >= count(lesson()) || !open.stage(step)) return;
  camera_moved = your_turn = false;
  follow_scene();
  if (step >= count(lesson())) return;
  lesson_step = step;
  question = {};
  tasks.cancel();
  const Section now = lesson()[step];
  reset();
  session->focus = std::min(now.integer("lane"), count(scene().lanes) - 1);
  session->go_to(cursor_of(now));
  view = opening_view(scene());
  plot = opening_plot(scene());
  plot.adopt(now);
  ui.watched = now.text("watch");
  system_tab = now.text("tab") == "J"            ? SystemTab::jacobian
               : now.text("tab") == "J unscaled" ? SystemTab::unscaled_jacobian
                                                 : SystemTab::matrix;
  if (side != Side::editor) side = Side::inspector;
}

void App::load_preferences() {
  try {
    preferences = Preferences::load(Preferences::usual_path());
  } catch (const InputError& error) {
    open.notice = error.what();
  }
}

void App::save_preferences() {
  guarded([&] { preferences.save(Preferences::usual_path()); });
}

void App::start_task(const std::string& name,
                     std::function<Worker::Delivery(const Progress&)> task) {
  task_name = name;
  task_progress = 0;
  tasks.start([this, task = std::move(task)] {
    return task([this](int done, int total) { task_progress = 1.0 * done / std::max(1, total); });
  });
}

}  // namespace sweeplab::ui
