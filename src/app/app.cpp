#include "app/app.hpp"

#include "lab/course/lesson.hpp"
#include "platform/files.hpp"

namespace sweeplab {

App::App(OpenScene first, int lane, Host around)
    : host(std::move(around)), editor(std::move(first), host, messages) {
  // A fault in the preferences matters more than anything that the scene has to say.
  const std::string about_preferences = messages.notice;
  files.before_saving = [this](const std::function<void()>& go_on) { bench.before_saving(go_on); };
  files.after_saving = [this] { bench.after_saving(); };
  start_afresh(lane);
  if (!about_preferences.empty()) messages.notice = about_preferences;
}

void App::start_afresh(int lane) {
  tasks.cancel();
  editor.start_afresh();
  stage.start_afresh(lane);
  bench.start_afresh();
  hand.let_go();
  stepping.end_your_turn();
  tuning.reach = Reach::shared;
  studies.form = {};
  homework.reset();
  if (const Section view = stage.scene().section().section("view"); view.has("go"))
    stage.open_at(cursor_of(view));
  lesson.start_afresh();
  script.start_afresh();
  messages.notice = stage.lane().notice;
  if (const auto& opening = editor.open().opening()) sharing.open_at(*opening);
}

bool App::update(double seconds) {
  const bool reloading = editor.watch_disk(seconds);
  for (TaskQueue* queue : {&tasks, &exports.queue}) {
    messages.guarded([&] { queue->deliver(); });
    changed_ = queue->has_news(seconds) || changed_;
  }
  take_changes();
  lesson.note_progress();
  const bool moved_on = stage.update(seconds);
  messages.guarded([&] { changed_ = script.update() || changed_; });
  return std::exchange(changed_, false) || moved_on || reloading;
}

void App::take_changes(double patience) {
  messages.guarded([&] { changed_ = editor.deliver(patience) || changed_; });
  stage.follow_scene();
  hand.follow_bench();
}

void App::begin_with_fault(const InputError& fault) {
  messages.error = fault;
  if (!editor.open().broken_text()) return;
  editor.offer_broken_text(fault);
  desk.side = Side::editor;
}

void App::answer(const event::Asked& asked) {
  using For = event::Asked::For;
  if (asked.what == For::close) quit();
  if (asked.what == For::leave_full_screen) desk.presenting = false;
  if (asked.what == For::complaint) messages.error = InputError(asked.text);
  if (asked.what == For::chosen_file) dialogs.take_picked_file(path_from_utf8(asked.text));
  if (asked.what != For::open) return;
  const std::string extension = is_link(asked.text) ? "" : extension_of(path_from_utf8(asked.text));
  if (extension == ".csv" || extension == ".tsv")
    verify(path_from_utf8(asked.text));
  else if (extension == ".lua")
    messages.guarded([&] { script.load(path_from_utf8(asked.text)); });
  else
    files.open(asked.text);
}

void App::start_new(const Template& from) {
  files.start_new(from.document(), [this] { bench.toggle_panel(); });
}

void App::quit() {
  if (host.browser == nullptr) files.unless_unsaved([this] { closing_ = true; });
}

void App::verify(const std::filesystem::path& trace) {
  const Session& session = stage.session();
  tasks.replace(
      "Checking the trace",
      [this, trace, lane = session.scene().lanes[session.focus],
       state = session.frame().lanes[session.focus].state](const Progress&) -> Worker::Delivery {
        const Verdict verdict = verify_file(*lane, state, trace);
        return [this, verdict, errors = errors_of(*lane, state, verdict.trace)] {
          homework = verdict;
          homework_errors_ = errors;
          messages.error.reset();
          stage.plot = {};
          desk.show(Side::inspector);
        };
      });
}

Chart App::chart_on_show(const Theme& theme) const {
  PlotChoice choice = stage.plot;
  choice.show_future = !stepping.your_turn();
  choice.hide_current = stage.view.hide_update;
  Chart chart = lesson.question_is_open() ? chart_for_question(stage.session(), choice,
                                                               lesson.steps()[lesson.step()], theme)
                                          : chart_of(stage.session(), choice, theme);
  for (const auto& [axes, series] : stage.pinned)
    if (axes == axes_of(stage.plot, chart)) chart.series.push_back(series);
  if (homework && choice.name == "error" && choice.x_axis == XAxis::iterations)
    chart.series.insert(chart.series.begin(),
                        {"Your trace", theme.ink, homework_errors_, Series::Stroke::dots});
  return chart;
}

}  // namespace sweeplab
