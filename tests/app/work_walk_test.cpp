#include <regex>

#include "lab/document/assignments.hpp"
#include "lab/sandbox/object_list.hpp"
#include "support/app_driver.hpp"

namespace sweeplab {
namespace {

using Marks = std::set<std::string>;

Marks marks_in(const std::string& text) {
  static const std::regex mark("mark[0-9]+x");
  return {std::sregex_token_iterator(text.begin(), text.end(), mark), {}};
}

/// Two windows work at random on a few documents. Each piece of work carries a mark of its own, and
/// a mark may vanish only when the user has chosen that.
class WorkWalk {
 public:
  WorkWalk(int seed, bool in_page) : random_(seed), in_page_(in_page) {
    const std::string scene = R"({"objects": [{"type": "ground"}], "solver": {"method": "script")";
    files_ = {scratch_.write("plain.json", scene + "}}"),
              scratch_.write("lesson.json", scene + R"(}, "lesson": [{"text": "a"},
                  {"text": "b", "set": {"solver.script": ["-- b"]}},
                  {"text": "c", "set": {"objects": [{"type": "ground"}]}}]})")};
    sources_ = {files_[0],        files_[0],
                files_[1],        "exercise-2-pgs",
                "exercise-3-sor", fragment_of({Document("linked", scene + "}}")})};
    for (int i = 0; i < 2; ++i) start(i, sources_[i]);
  }

  void take_step() {
    const int i = random_.below(2);
    App& app = *apps_[i];
    const int choice = random_.below(100);
    log_ += fmt::format(" {}:{}", i, choice);
    if (choice < 40)
      edit(app, choice);
    else if (choice < 85)
      operate(app, choice);
    else
      restart(i, choice);
    settle(*apps_[i]);
    answer_questions(*apps_[i]);
    if (random_.below(3) == 0) pass_time(*apps_[random_.below(2)]);
  }

  /// The marks that are on no screen, in no file and in no draft.
  Marks lost() const {
    std::string all = in_files();
    for (const auto& app : apps_) all += on_screen(*app);
    const auto& store = *apps_[0]->host.store;
    for (const std::string& name : store.names()) all += store.read(name).value_or("");
    return missing_from(all);
  }

  /// The same, when both windows have gone and a new one has opened each draft.
  Marks lost_for_good() {
    for (auto& app : apps_) std::exchange(app, nullptr)->answer({event::Asked::For::terminate});
    std::string all = in_files();
    for (const DraftShelf::Entry& entry : start_app(scratch_, "stack")->shelf.list()) {
      App app(OpenScene::resumed(entry.draft), 0);
      settle(app);
      all += on_screen(app);
    }
    return missing_from(all);
  }

  const std::string& log() const { return log_; }
  int marks_at_stake() const { return count(made_); }

 private:
  static std::string on_screen(const App& app) {
    const SceneEditor& editor = app.editor;
    return editor.open().authored().text() + editor.open().document().text() +
           std::string(editor.unapplied(editor.typed).value_or("")) + editor.typed_script.text;
  }
  std::string in_files() const {
    std::string all;
    for (const std::string& file : files_) all += bytes_of(file);
    return all;
  }
  Marks missing_from(const std::string& text) const {
    Marks missing;
    std::ranges::set_difference(made_, marks_in(text), std::inserter(missing, missing.end()));
    return missing;
  }
  void give_up(const std::string& text) {
    for (const std::string& mark : marks_in(text)) made_.erase(mark);
  }
  std::string new_mark() { return *made_.insert(fmt::format("mark{}x", ++marks_)).first; }

  void start(int i, const std::string& source) {
    // A page can be given only a link, and gets its files afterwards.
    const bool is_upload = in_page_ && source.ends_with(".json");
    apps_[i] = start_app(scratch_, is_upload ? "" : source, in_page_ ? &tabs_[i] : nullptr);
    if (is_upload) apps_[i]->opener.open(source);
    settle(*apps_[i]);
    answer_questions(*apps_[i]);
  }

  static void pass_time(App& app) {
    app.update(10);
    settle(app);
    app.update(10);
  }

  /// It types good or faulty text, mends that, or builds. A fault is an @.
  void edit(App& app, int choice) {
    const bool in_script = choice % 2 == 0 && app.script.lane();
    if (!in_script) app.editor.refresh_typed_text();
    const std::string text = in_script ? app.script.typed().text : app.editor.typed.text;
    const auto type = in_script ? type_script : type_text;
    if (choice < 24)
      type(app, text + (choice < 10 ? "\n@" : "\n") + (in_script ? "-- " : "// ") + new_mark());
    else if (choice < 32)
      type(app, replaced(text, "@", ""));
    else if (app.bench.has_objects())
      app.bench.add([mark = new_mark(), x = 3 * marks_](const Document& document) {
        return with_object(
            document,
            fmt::format(R"({{"type": "disc", "name": "{}", "position": [{}, 2]}})", mark, x));
      });
  }

  void operate(App& app, int choice) {
    if (choice < 44) return toggle_script_lane(app);
    if (choice < 52) return app.saver.save();
    if (choice < 58) return app.opener.open(sources_[random_.below(count(sources_))]);
    if (choice < 64) return app.lesson.turn_pages(random_.below(3) == 0 ? -1 : 1);
    if (choice < 68)
      return app.editor.revert(choice % 2 == 0 ? app.editor.typed : app.editor.typed_script);
    if (choice < 70) return drop_script(app);
    if (choice < 73) return undo(app);
    if (const auto drafts = app.shelf.list(); choice < 79 && !drafts.empty())
      return app.opener.open(drafts[random_.below(count(drafts))]);
    const std::string& file = files_[choice % 2];
    write_file_atomically(path_from_utf8(file), bytes_of(file) + "\n// " + new_mark());
  }

  static void toggle_script_lane(App& app) {
    app.editor.edit(
        [method = app.script.lane() ? R"("pgs")" : R"("script")"](const Document& document) {
          return with_setting(document, 0, "solver.method", method);
        });
  }

  /// A script that has been saved is the user's to replace, and to save over.
  void drop_script(App& app) {
    if (!app.editor.has_work()) give_up(app.script.typed().text);
    app.answer({event::Asked::For::open, scratch_.write("dropped.lua", "x = 1")});
  }

  /// Whatever Undo takes off the screen, the user has asked it to.
  void undo(App& app) {
    const Marks before = marks_in(on_screen(app));
    app.editor.undo();
    settle(app);
    const Marks after = marks_in(on_screen(app));
    for (const std::string& mark : before)
      if (!after.contains(mark)) made_.erase(mark);
  }

  void restart(int i, int choice) {
    App& app = *apps_[i];
    if (choice < 90) {
      pass_time(app);  // And then it crashes.
    } else if (choice < 95 || in_page_) {
      app.answer({in_page_ ? event::Asked::For::keep_work : event::Asked::For::terminate});
    } else {
      app.quit();
      settle(app);
      answer_questions(app);
      if (!app.has_quit()) return;
    }
    apps_[i].reset();
    if (choice % 2 == 0) tabs_[i] = {};  // Otherwise it is a reload.
    start(i, random_.below(3) == 0 ? "" : sources_[random_.below(count(sources_))]);
  }

  void answer_questions(App& app) {
    for (int asked = 0; asked < 10 && (app.dialogs.prompt || app.dialogs.file_dialog); ++asked) {
      if (const std::optional<Prompt> prompt = std::exchange(app.dialogs.prompt, {})) {
        const int chosen = random_.below(count(prompt->answers) + 1);
        if (chosen == count(prompt->answers)) return;  // Cancel.
        const Prompt::Answer& answer = prompt->answers[chosen];
        log_ += fmt::format(" [{}]", answer.label);
        if (answer.label == "Discard them") give_up(on_screen(app));
        if (answer.label == "Replace it") give_up(bytes_of(to_utf8(app.editor.open().path())));
        answer.act();
      } else {
        const FileDialog dialog = std::exchange(app.dialogs.file_dialog, {}).value();
        files_.push_back(scratch_.path(fmt::format("{}-{}", files_.size(), dialog.name)));
        dialog.chosen(path_from_utf8(files_.back()));
      }
      settle(app);
    }
  }

  Scratch scratch_;
  Random random_;
  bool in_page_;
  std::vector<std::string> files_;
  std::vector<std::string> sources_;
  std::array<FakeTab, 2> tabs_;
  std::array<std::unique_ptr<App>, 2> apps_;
  Marks made_;
  int marks_ = 0;
  std::string log_;
};

void walk_at_random(bool in_page) {
  int at_stake = 0;
  const int walks = from_environment("SWEEPLAB_WORK_WALKS", 8);
  for (int seed = 1; seed <= walks; ++seed) {
    WorkWalk walk(seed, in_page);
    for (int step = 0; step < 120; ++step) {
      walk.take_step();
      ASSERT_THAT(walk.lost(), testing::IsEmpty()) << "seed " << seed << ", after" << walk.log();
    }
    ASSERT_THAT(walk.lost_for_good(), testing::IsEmpty())
        << "seed " << seed << ", after" << walk.log();
    at_stake += walk.marks_at_stake();
  }
  EXPECT_GT(at_stake, 15 * walks);  // A walk that gave everything up would prove nothing.
}

TEST(Work, IsNeverLostUnaskedOnTheDesktop) { walk_at_random(false); }
TEST(Work, IsNeverLostUnaskedInAPage) { walk_at_random(true); }

}  // namespace
}  // namespace sweeplab
