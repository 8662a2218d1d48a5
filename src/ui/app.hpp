#pragma once

#include "figure/export.hpp"
#include "figure/system_figure.hpp"
#include "lab/assignments.hpp"
#include "lab/change_queue.hpp"
#include "lab/homework.hpp"
#include "lab/preferences.hpp"
#include "lab/task_queue.hpp"
#include "platform/browser.hpp"
#include "platform/window.hpp"
#include "ui/widgets.hpp"

namespace sweeplab::ui {

enum class Side { inspector, settings, editor, study };
enum class Tool { drag, box, disc, remove };

/// A question put to the student, in a lesson or in "your turn".
struct Quiz {
  std::string typed;
  std::string feedback;
  bool right = false;
  bool settled = false;  ///< Answered or given up on, so the answer may be shown.
  bool wants_focus = false;
};

struct FileDialog {
  std::string title;
  std::string name;
  bool for_writing = false;
  std::function<void(const std::filesystem::path&)> chosen;
  std::filesystem::path folder = {};
  std::optional<std::vector<std::string>> entries = {};  ///< Folders end in a slash.
  bool wants_focus = false;
};

struct Prompt {
  struct Answer {
    std::string label;
    std::function<void()> act;
  };
  std::string text;
  std::vector<Answer> answers;  ///< Besides Cancel.
};

/// Asks for one line of text.
struct QuestionBox {
  std::string text;
  std::string hint;
  std::string typed;
  std::function<void(const std::string&)> accept;  ///< Throws InputError to refuse it.
  std::string refusal = {};
};

struct StudyForm {
  std::array<std::string, 2> variations;
  std::string frames;
  std::optional<Study> result;
  std::string column;
};

/// Everything that the window knows. The panels draw it, and call its actions.
class App {
 public:
  App(OpenScene first, int lane);

  const Scene& scene() const { return session->scene(); }
  const Lane& lane() const { return *scene().lanes[session->focus]; }
  std::vector<Section> lesson() const { return scene().section().sections("lesson"); }

  /// Takes in what the workers and the disk have to say. True if there is something new to draw.
  bool update(double seconds);
  /// Hands the session whichever changes to the scene are ready within `patience` seconds. Call it
  /// outside the panels, which hold on to the scene.
  void take_changes(double patience = 0.008);
  bool busy() const { return session->busy() || tasks.busy() || exports.busy() || changes.busy(); }
  /// Whether a solve has kept the user waiting long enough to be worth cancelling.
  bool offers_cancel() const { return waited_for_solve_ > 0.4; }

  // Actions. Bad input ends up in `open.error`, never in an exception.
  void guarded(const std::function<void()>& action);

  /// `change` runs later, on another thread, so it must own whatever it uses.
  void edit(std::function<Document(const Document&)> change, const std::string& gesture = {},
            std::function<void()> then = {});

  void type_in_editor(const std::string& text);
  void undo();
  void redo();
  void choose_method(const Method& method);
  void add_lane();
  void step(Stride stride, bool forwards);
  void reset();
  void fit_view();
  /// Moves on through the lesson, or back, from wherever earlier changes have left it.
  void turn_pages(int steps);
  void load_preferences();
  void save_preferences();

  // Files, in file_actions.cpp.
  void open_scene(const std::string& source);
  /// Opens it without asking about unsaved changes.
  void replace_scene(const std::string& source);
  void browse();
  void choose_file(const std::string& title,
                   const std::function<void(const std::filesystem::path&)>& chosen);
  void quit();
  void answer(const event::Asked& asked);
  void unless_unsaved(const std::function<void()>& action);
  void save(const std::function<void()>& then = {});
  void save_as();
  void ask_for_file(const std::string& title, const std::string& extension,
                    const std::function<void(const std::filesystem::path&)>& write);
  /// Runs on a worker, so it must own what it uses. It returns the files that it wrote.
  using Writer = std::function<std::vector<std::filesystem::path>(const Progress&)>;
  void start_export(const std::filesystem::path& path, Writer write);
  /// Asks for a file, and has a worker fill it with what `make` returns for it.
  void export_file(const std::string& title, const std::string& extension,
                   std::function<std::string(const std::filesystem::path&)> make);
  void verify(const std::filesystem::path& trace);
  /// Runs on a worker in place of the last, with a progress bar and a way to cancel.
  void start_task(const std::string& name, TaskQueue::Task task);

  // Links, in sharing.cpp.
  Bookmark::Opening opening_here() const;
  void copy_link();
  void ask_for_page_address(const std::function<void()>& then);

  platform::Browser* const browser = platform::browser();  ///< Null on the desktop.
  const std::string pages_own_scene = browser != nullptr ? browser->own_scene() : "";

  Widgets ui;
  const std::array<Theme, 2> themes{theme_named("light"), theme_named("dark")};
  Preferences preferences;
  double text_scale = 1;
  bool presenting = false;
  bool closing = false;
  bool showing_help = false;
  bool had_popup = false;  ///< In the last picture.
  Side side = Side::inspector;
  double top_bar_height = 0;
  bool status_in_top_bar = true;

  OpenScene open;
  ChangeQueue changes{platform::Window::wake};
  std::unique_ptr<Session> session;
  Stride last_stride = Stride::row;
  Reach reach = Reach::shared;
  bool more_settings = false;
  int chosen_object = -1;

  StageView view;
  Bounds stage_area;
  bool camera_moved = false;
  int next_hovered_row = -1;
  Tool tool = Tool::drag;
  /// Where the mouse went down in the picture, and on what.
  struct Press {
    int lane = 0;
    std::optional<Grab> grab;
    bool moved = false;
  };
  std::optional<Press> press;

  PlotChoice plot;
  std::vector<std::pair<std::string, Series>> pinned;  ///< Each with the axes that it belongs on.
  SystemTab system_tab = SystemTab::matrix;

  int lesson_step = 0;
  Quiz question;
  bool your_turn = false;
  Quiz turn;
  std::optional<Verdict> homework;

  std::string editor_text;
  std::string editor_base;  ///< The document that the editor's text was last in step with.
  std::optional<InputError> editor_fault;  ///< Why the last text that was typed was not applied.
  int editor_version = 0;
  StudyForm study;
  std::optional<FileDialog> file_dialog;
  std::optional<Prompt> prompt;
  std::optional<QuestionBox> question_box;
  std::function<void(Image)> wants_screenshot;
  /// Run once the frame is drawn: for a dialog's action, which may open another in its place.
  std::function<void()> later;

  TaskQueue tasks{platform::Window::wake};    ///< These end with the scene that they are about.
  TaskQueue exports{platform::Window::wake};  ///< These outlast it, and even Quit waits for them.

 private:
  void start_showing(int lane);
  void open_at(const Bookmark::Opening& opening);
  void follow_scene();
  void show_step(int step);
  void when_fit_to_save(std::function<void()> action);
  void save_now(const std::function<void()>& then);
  void save_to(const std::filesystem::path& path, const std::function<void()>& then);
  std::string suggested_name() const;
  void ask_where_to_save(const std::function<void()>& then);

  double since_disk_check_ = 0;
  bool changed_ = false;                                // Since the last update.
  std::vector<std::unique_ptr<Session>> old_sessions_;  // Until their jobs have stopped.
  double waited_for_solve_ = 0;
  std::function<void(const std::filesystem::path&)> awaits_picker_;
};

}  // namespace sweeplab::ui
