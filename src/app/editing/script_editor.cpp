#include "app/editing/script_editor.hpp"

#include "base/text.hpp"
#include "lab/document/assignments.hpp"
#include "physics/methods/rows/driver.hpp"
#include "scene/scripts.hpp"

namespace sweeplab {
namespace {

Document with_script(const Document& document, int lane, const std::string& text) {
  const Document inside =
      lane == 0 ? with_setting(document, 0, "solver.script_file", "null") : document;
  return with_setting(inside, lane, "solver.script", script_as_json(text), Reach::own);
}

bool has_own_script(const Lane& lane) { return lane.settings.solver.script != nullptr; }

}  // namespace

std::optional<int> ScriptEditor::lane() const {
  if (runs_script(*stage_.lane().method)) return stage_.session().focus;
  for (int i = 0; i < count(stage_.scene().lanes); ++i)
    if (runs_script(*stage_.scene().lanes[i]->method)) return i;
  return std::nullopt;
}

std::string ScriptEditor::text_in(int lane) const {
  return valid_utf8(script_of(stage_.scene().lanes[lane]->settings.solver).text);
}

std::string ScriptEditor::file() const {
  const std::optional<int> index = lane();
  return index ? stage_.scene().lanes[*index]->scene().section("solver").text("script_file") : "";
}

bool ScriptEditor::is_starter() const {
  return editor_.open().is_exercise() && !editor_.has_work() &&
         identity_of(editor_.open().authored()) == editor_.open().identity();
}

int ScriptEditor::faulty_line() const {
  if (review_ && review_->fault) return review_->fault->script_line;
  return editor_.typed_script.fault ? editor_.typed_script.fault->line : 0;
}

int ScriptEditor::lit_line() const {
  const Session& session = stage_.session();
  const Record* record = session.record(session.focus);
  if (forces_of(record) == nullptr || session.playing() || session.cursor().place == solve_end ||
      script_of(record->setup->settings.solver).text != editor_.typed_script.text)
    return 0;
  const auto working = record->rows_at(session.cursor().place).working;
  return working ? working->line : 0;
}

void ScriptEditor::with_lane(const std::function<void()>& action) {
  const auto show = [this, action] {
    stage_.follow_scene();
    stage_.focus_on(lane().value_or(0));
    update();
    desk_.show(Side::script);
    action();
  };
  if (lane()) return show();
  const bool has_room = count(stage_.scene().lanes) < max_lanes;
  // The usual script is PGS, which would be the answer to most homework.
  const bool starts_blank = sets_homework(editor_.open().authored());
  editor_.edit(
      [has_room, starts_blank, focus = stage_.session().focus,
       lanes = count(stage_.scene().lanes)](const Document& document) {
        const Document with_lane =
            has_room ? document.with_item(scene_format(), {"compare"},
                                          R"({"set": {"solver.method": "script"}})")
                     : with_setting(document, focus, "solver.method", R"("script")", Reach::own);
        return starts_blank
                   ? with_script(with_lane, has_room ? lanes : focus, std::string(blank_script))
                   : with_lane;
      },
      {}, show);
}

void ScriptEditor::open() {
  with_lane([] {});
}

void ScriptEditor::load(const std::filesystem::path& path) {
  with_lane([this, text = valid_utf8(read_script_file(path).text)] {
    if (text == typed().text) return;
    editor_.set_aside();
    take_text(text);
  });
}

void ScriptEditor::take_text(const std::string& text) {
  typed() = {text, typed().base};
  desk_.show(Side::script);
  apply_typed_text();
}

void ScriptEditor::copy_file_into_scene() { editor_.edit(with_scripts_inside); }

void ScriptEditor::apply_typed_text() {
  const std::optional<int> index = lane();
  if (!index) return;
  // A script is at fault for most of the time that it is being typed, which needs no banner.
  const auto fault = std::make_shared<std::optional<InputError>>();
  const auto make = [fault, index, text = typed().text,
                     now = stage_.scene().lanes[*index]](OpenScene& scene) {
    Setup trial = static_cast<const Setup&>(*now);
    trial.settings.solver.script = std::make_shared<const Script>(Script{text});
    try {
      try_script(rows_foreseen(trial.start, trial.settings), trial.settings.solver);
    } catch (const ScriptFault& found) {
      *fault = InputError(found.what(), found.script_line);
      return Effect{};
    }
    return scene.build(
        index == 0 ? "solver.script" : "compare",
        [&](const Document& document) { return with_script(document, *index, text); }, "script");
  };
  const auto note_result = [this, fault, text = typed().text] {
    typed().fault = *fault;
    if (!*fault) typed().base = text;
  };
  editor_.push({.make = make,
                .then = note_result,
                .gesture = "script",
                .if_refused = [this](const InputError& refusal) {
                  typed().fault = InputError(refusal.what());
                }});
}

void ScriptEditor::start_review(int lane) {
  const Session& session = stage_.session();
  const auto& own = stage_.scene().lanes[lane];
  auto wanted = std::tuple(own, session.cursor().frame, typed().text);
  if (wanted == reviewed_ ||
      (session.playing() && session.moves() && std::get<0>(reviewed_) == own &&
       std::get<2>(reviewed_) == typed().text))
    return;
  reviewed_ = std::move(wanted);
  reviewer_.start([this, own, state = session.frame().lanes[lane].state,
                   given = editor_.open().homework_as_given(),
                   text = typed().text]() -> Worker::Delivery {
    return [this, review = review_script(*own, state, {text}, task_in_window(given, *own, state))] {
      review_ = review;
    };
  });
}

bool ScriptEditor::update() {
  const std::optional<int> index = lane();
  if (std::exchange(had_lane_, index.has_value()) != index.has_value()) {
    // Choosing the method brings its panel, unless the scene's text or a lesson has the place.
    if (index && desk_.side != Side::editor && stage_.scene().section()["lesson"].items.empty())
      desk_.side = Side::script;
    // Typing that could not be applied waits, out of sight, for a lane to come back.
    const bool waits = editor_.unapplied(typed()).has_value();
    if (!index && !waits) editor_.replace_text(typed(), "");
    if (index && waits && (!typed().fault || !has_own_script(*stage_.scene().lanes[*index]))) {
      typed().base = text_in(*index);
      apply_typed_text();
    }
  }
  if (!index && desk_.side == Side::script) desk_.side = Side::slide;
  if (index && !editor_.busy() && editor_.open().scene().get() == &stage_.scene()) {
    const std::string text = text_in(*index);
    if (text != typed().base) editor_.replace_text(typed(), text);
  }
  if (index && desk_.side == Side::script) start_review(*index);
  return reviewer_.deliver();
}

void ScriptEditor::start_afresh() {
  reviewer_.cancel();
  review_.reset();
  reviewed_ = {};
  had_lane_ = false;
  const std::optional<int> index = lane();
  if (index) editor_.replace_text(typed(), text_in(*index));
  update();
  if (const auto& unapplied = editor_.open().arrival().script) take_text(*unapplied);
}

}  // namespace sweeplab
