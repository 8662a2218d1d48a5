#include "ui/app.hpp"

#include <utility>

#include "base/text.hpp"
#include "lab/lesson.hpp"

namespace sweeplab::ui {

App::App(OpenScene first, int lane) : open(std::move(first)) { start_showing(lane); }

void App::start_showing(int lane) {
  tasks.cancel();
  changes.forget_scene();
  if (session) old_sessions_.emplace_back(std::move(session))->cancel();
  session = std::make_unique<Session>(open.scene(), platform::Window::wake);
  session->focus = std::min(lane, count(scene().lanes) - 1);
  view = opening_view(scene());
  plot = opening_plot(scene());
  camera_moved = your_turn = false;
  editor_fault.reset();
  chosen_object = -1;
  reach = Reach::shared;
  press.reset();
  homework.reset();
  pinned.clear();
  study = {};
  ui.watched.clear();
  editor_text = editor_base = {};
  lesson_step = 0;
  if (!open.error && !lesson().empty()) show_step(open.lesson_step());
  open.notice = this->lane().notice;
  if (open.opening()) open_at(*open.opening());
}

bool App::update(double seconds) {
  since_disk_check_ += seconds;
  if (since_disk_check_ > 0.1 && !changes.busy()) {
    since_disk_check_ = 0;
    if (open.changed_on_disk()) {
      changes.push({&OpenScene::check_disk});
      changed_ = true;
    }
  }
  std::erase_if(old_sessions_, [](const auto& old) { return !old->working(); });
  const bool had_task = tasks.busy() || exports.busy();
  guarded([&] { tasks.deliver(); });
  guarded([&] { exports.deliver(); });
  take_changes();
  const bool offered_cancel = offers_cancel();
  waited_for_solve_ = session->busy() && !session->playing() ? waited_for_solve_ + seconds : 0;
  changed_ = changed_ || offers_cancel() != offered_cancel;
  return session->update(seconds) || std::exchange(changed_, false) || had_task;
}

void App::take_changes(double patience) {
  guarded([&] { changed_ = changes.deliver(open, patience) || changed_; });
  follow_scene();
}

void App::follow_scene() {
  if (open.scene().get() == &scene()) return;
  const std::string old_notice = lane().notice;
  session->change_scene(open.scene());
  if (lane().notice != old_notice && old_notice.empty() != lane().notice.empty())
    open.notice = lane().notice;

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

void App::edit(std::function<Document(const Document&)> change, const std::string& gesture,
               std::function<void()> then) {
  changes.push({[change = std::move(change), gesture](OpenScene& scene) {
                  return scene.edit(change, gesture);
                },
                std::move(then), gesture});
}

void App::type_in_editor(const std::string& text) {
  const auto attempt = [text](OpenScene& scene) {
    scene.retype(text);
    return true;  // A refusal needs following up too.
  };
  const bool replaces_changes = editor_fault && open.authored().text() != editor_base;
  const auto note_outcome = [this, text, replaces_changes] {
    if (open.authored().text() != text) {
      editor_fault = open.error;
      return;
    }
    editor_fault.reset();
    editor_base = text;
    if (replaces_changes)
      open.notice =
          "This text replaces changes that were made while it had a fault. Undo brings them back.";
  };
  changes.push({attempt, note_outcome, "typing"});
}

void App::undo() { changes.push({&OpenScene::undo}); }
void App::redo() { changes.push({&OpenScene::redo}); }

void App::choose_method(const Method& method) {
  const int focus = session->focus;
  // A budget that suits sweeps would starve Newton, and the reverse, so K goes back to its default.
  const bool keeps_k =
      !lane().states_sweeps || (method.style == RowSolver::Style::iterating) ==
                                   (lane().method->style == RowSolver::Style::iterating);
  const Reach own = lane().method != scene().lanes[0]->method ? Reach::own : reach;
  // A lane that was named after its method must not keep that name.
  const std::string name = folded(lane().label);
  const bool names_method = std::ranges::any_of(all_methods(), [&](const Method& other) {
    return name.starts_with(other.name) || name == other.alias || other.name.starts_with(name);
  });

  // Lanes with methods of their own keep the K that they had shared.
  std::vector<std::pair<int, int>> kept_budgets;
  for (int i = 1; i < count(scene().lanes) && !keeps_k && (focus == 0 || own == Reach::shared); ++i)
    if (const Lane& other = *scene().lanes[i]; other.method != scene().lanes[0]->method &&
                                               other.states_sweeps && other.method->uses("sweeps"))
      kept_budgets.emplace_back(i, other.settings.solver.sweeps);

  edit([=, json = json_string(method.name)](const Document& document) {
    Document result = with_setting(document, focus, "solver.method", json, own);
    for (const auto& [other, k] : kept_budgets)
      result = with_setting(result, other, "solver.sweeps", std::to_string(k), Reach::own);
    if (!keeps_k) result = with_setting(result, focus, "solver.sweeps", "null", own);
    const Path label =
        focus == 0 ? Path{"label"} : Path{"compare", std::to_string(focus - 1), "label"};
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
  edit(
      [entry](const Document& document) {
        return document.with_item(scene_format(), {"compare"}, entry);
      },
      {},
      [this] {
        follow_scene();
        session->focus = count(scene().lanes) - 1;
        reach = Reach::own;
      });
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

void App::turn_pages(int steps) {
  const auto turn = [steps](OpenScene& scene) {
    const int step = scene.lesson_step() + steps;
    return step >= 0 && step < count(scene.scene()->section()["lesson"].items) && scene.stage(step);
  };
  changes.push({turn, [this] { show_step(open.lesson_step()); }});
}

void App::show_step(int step) {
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
  guarded([&] {
    preferences.save(Preferences::usual_path());
    if (browser != nullptr) browser->keep_configuration(Preferences::usual_path());
  });
}

void App::start_task(const std::string& name, TaskQueue::Task task) {
  tasks.cancel();
  tasks.push(name, std::move(task));
}

}  // namespace sweeplab::ui
