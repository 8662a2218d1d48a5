#include "app/app.hpp"

#include "base/text.hpp"
#include "lab/document/built_in.hpp"
#include "platform/files.hpp"

namespace sweeplab {

App::App(OpenScene first, int lane, Host around)
    : host(std::move(around)), editor(std::move(first), host, messages) {
  // A fault in the preferences matters more than anything that the scene has to say.
  const std::string about_preferences = messages.notice;
  editor.set_aside = [this] { keeper.set_aside(); };
  editor.set_aside_as_reverted = [this] { keeper.set_aside_as_reverted(); };
  saver.before_saving = [this](const std::function<void()>& go_on) { bench.before_saving(go_on); };
  tuning.after_change = [this] { lesson.run_again(); };
  saver.remark_on_saving = [this] { return bench.remark_on_saving(); };
  start_afresh(lane);
  if (!about_preferences.empty()) messages.notice = about_preferences;
}

void App::start_afresh(int lane) {
  tasks.cancel();
  const bool has_text_to_mend = editor.start_afresh();
  stage.start_afresh(lane);
  bench.start_afresh();
  hand.let_go();
  stepping.end_your_turn();
  tuning.reach = Reach::shared;
  studies.form = {};
  races.start_afresh();
  homework.checked.reset();
  lesson.start_afresh();
  if (stage.is_for_watching() && desk.side == Side::inspector) desk.side = Side::slide;
  if (const auto& opening = editor.open().arrival().opening) stage.open_at(*opening);
  script.start_afresh();
  if (has_text_to_mend) desk.show(Side::editor);
  messages.notice = stage.lane().notice;
  // A built-in scene carries settings for the other methods that it is worth trying.
  if (messages.notice == stage.lane().ignored && editor.open().path().empty() &&
      std::ranges::count(built_in_scenes(), editor.open().name(), &BuiltIn::name) > 0)
    messages.notice.clear();
}

bool App::update(double seconds) {
  const bool reloading = editor.watch_disk(seconds);
  for (TaskQueue* queue : {&tasks, &exports.queue}) {
    messages.guarded([&] { queue->deliver(); });
    changed_ = queue->has_news(seconds) || changed_;
  }
  take_changes();
  if (desk.presenting) {
    lesson.hide_earlier_answer();
    messages.drop_private_offer();
  }
  lesson.note_progress();
  if (lesson.explains_scene() && messages.notice == stage.lane().notice) messages.notice.clear();
  const bool moved_on = stage.update(seconds);
  messages.guarded([&] { changed_ = script.update() || changed_; });
  const std::string warning = keeper.warning();
  keeper.follow(seconds);
  changed_ = changed_ || keeper.warning() != warning;
  return std::exchange(changed_, false) || moved_on || reloading;
}

void App::take_changes(double patience) {
  messages.guarded([&] { changed_ = editor.deliver(patience) || changed_; });
  stage.follow_scene();
  lesson.follow_scene();
  hand.follow_bench();
}

void App::keep_work_now() {
  constexpr double patience = 0.5;
  take_changes(patience);
  lesson.note_progress();
  shelf.retry();
  keeper.keep_now();
  if (host.browser != nullptr && editor.busy()) host.browser->set_work_at_risk(true);
}

void App::answer(const event::Asked& asked) {
  using For = event::Asked::For;
  if (asked.what == For::close) quit();
  if (asked.what == For::leave_full_screen) desk.presenting = false;
  if (asked.what == For::complaint) messages.error = InputError(asked.text);
  if (asked.what == For::news)
    std::tie(messages.error, messages.notice) = std::pair(std::nullopt, asked.text);
  if (asked.what == For::keep_work || asked.what == For::terminate) keep_work_now();
  if (asked.what == For::terminate) terminated_ = true;
  if (asked.what == For::chosen_file) dialogs.take_picked_file(path_from_utf8(asked.text));
  if (asked.what != For::open) return;
  const std::filesystem::path file = path_from_utf8(is_link(asked.text) ? "" : asked.text);
  if (extension_of(file) == ".lua") {
    messages.guarded([&] { script.load(file); });
    return;
  }
  // Telling homework from a scene means reading the whole file, so a worker does it.
  const auto is_work = std::make_shared<bool>();
  const auto look = [is_work, file](OpenScene&) {
    *is_work = !file.empty() && is_work_to_check(file);
    return Effect{};
  };
  const auto take = [this, is_work, file, source = asked.text] {
    if (*is_work) return homework.check(file);
    opener.open(source);
  };
  editor.push({.make = look, .then = take, .suits_any_scene = true});
}

void App::open_gallery() {
  keeper.keep_now();
  desk.catch_up();  // Other windows may have finished lessons, or added drafts.
  const bool is_browsing = lesson.steps().empty() && !lesson.invites_to_course();
  dialogs.gallery = {is_browsing ? Gallery::Page::scenes : Gallery::Page::course, shelf.list()};
}

void App::start_new(const Template& from) {
  opener.start_new(from.document(), [this] { bench.toggle_panel(); });
}

void App::quit() {
  if (host.browser != nullptr) return;
  opener.unless_unsaved([this] {
    keeper.keep_now();
    shelf.retry();
    const auto close = [this] { closing_ = true; };
    if (shelf.count_unstored() == 0) return close();
    dialogs.prompt = {fmt::format("{} in the gallery could not be stored, and would be lost: {}.",
                                  counted(shelf.count_unstored(), "draft"), shelf.refusal()),
                      {{"Quit even so", close}}};
  });
}

Chart App::chart_on_show(PlotChoice choice, const Theme& theme) const {
  choice.show_future = !stepping.your_turn();
  choice.hide_current = stage.view.hide_update;
  Chart chart = lesson.question_is_open() ? chart_for_question(stage.session(), choice,
                                                               lesson.steps()[lesson.step()], theme)
                                          : chart_of(stage.session(), choice, theme);
  for (const auto& [axes, series] : stage.pinned)
    if (axes == axes_of(choice, chart)) chart.series.push_back(series);
  if (homework.checked && !homework.checked->errors.empty() && choice.name == "error" &&
      choice.x_axis == XAxis::iterations)
    chart.series.insert(chart.series.begin(),
                        {"Your trace", theme.ink, homework.checked->errors, Series::Stroke::dots});
  return chart;
}

}  // namespace sweeplab
