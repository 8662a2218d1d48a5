#include "app/files/exports.hpp"

#include <sstream>

#include "base/text.hpp"
#include "lab/document/page.hpp"
#include "lab/document/zip.hpp"
#include "lab/report/trace.hpp"
#include "platform/files.hpp"
#include "view/figure/animation.hpp"
#include "view/slides/handout.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

void Exports::start(const fs::path& path, Writer write) {
  const auto hand_over = [this](const std::vector<fs::path>& files) {
    messages_.error.reset();
    if (host_.browser == nullptr) {
      messages_.notice =
          files.size() > 1
              ? fmt::format("Wrote {}, from {} to {}.", counted(count(files), "picture"),
                            to_utf8(files.front()), to_utf8(files.back().filename()))
              : fmt::format("Wrote {}.", to_utf8(files.front()));
      return;
    }
    host_.browser->download(files.front());
    messages_.notice = fmt::format("The browser was asked to download {}.", to_utf8(files.front()));
    fs::remove(files.front());
  };
  // A browser takes one file at a time.
  const auto zip = host_.browser != nullptr ? fs::path(path).replace_extension(".zip") : fs::path();
  queue.push("Writing " + to_utf8(path.filename()),
             [hand_over, zip, write = std::move(write)](const Progress& progress) {
               std::vector<fs::path> files = write(progress);
               if (files.size() > 1 && !zip.empty())
                 move_into_zip(std::exchange(files, {zip}), zip);
               return [hand_over, files] { hand_over(files); };
             });
}

void Exports::write_file(const std::string& title, const std::string& ending,
                         std::function<std::string(const fs::path&)> make) {
  dialogs_.ask_where_to_write(title, ending, [this, make = std::move(make)](const fs::path& path) {
    start(path, [path, make](const Progress&) {
      write_file_atomically(path, make(path));
      return std::vector{path};
    });
  });
}

FigureSpec Exports::figure_spec(Subject subject, const Look& look) const {
  return {subject, {1200, 675}, {look.theme, 1, look.line_weight}, stage_.view, stage_.plot};
}

void Exports::write_figure(const std::string& title, const std::string& ending, Canvas canvas) {
  write_file(title, ending, [canvas = std::move(canvas)](const fs::path& path) {
    return encode_figure(canvas, path);
  });
}

void Exports::write_animation(const std::string& title, const std::string& ending,
                              const Look& look) {
  const auto ask = [=, this] {
    dialogs_.ask_where_to_write(
        title, ending, [this, look](const fs::path& path) { animate(path, look); },
        [](const fs::path& path) { return is_numbered(path) ? numbered_picture(path, 0) : path; });
  };
  const int first = stage_.session().timeline().first();
  if (first == 0 || !stage_.lane().world().moves()) return ask();
  dialogs_.prompt = {
      fmt::format(
          "The start of this run is no longer in memory, so the animation will begin at frame {}.",
          first),
      {{"Go on", ask}}};
}

// The frames are those that the window has made, so pulls and changes of settings are in it.
void Exports::animate(const fs::path& path, const Look& look) {
  constexpr int frames_from_start = 180;
  const Lane& lane = stage_.lane();
  const Session& shown = stage_.session();
  const int now = shown.cursor().frame;
  const int made = now - shown.timeline().first();
  const bool moves = lane.world().moves();
  const int frames = !moves     ? std::min(lane.settings.solver[setting::sweeps], 200)
                     : made > 0 ? made
                                : frames_from_start;
  start(path, [=, spec = figure_spec(Subject::scene, look),
               run = shown.run_so_far()](const Progress& progress) {
    Session session(run);
    if (!moves) session.go_to({now});
    session.settle();
    const auto animation = Animation::at(path, length_of(session, frames));
    int done = 0;
    play_through(session, frames, [&] {
      animation->add_drawing(draw_figure(session, spec));
      progress(done++, frames);
    });
    return animation->finish();
  });
}

void Exports::write_trace() {
  write_file("This solve as CSV", "-solve.csv",
             [step = stage_.session().step_at_cursor(),
              place = stage_.session().cursor().place](const fs::path&) {
               std::ostringstream text;
               sweeplab::write_trace(text, step, place);
               return text.str();
             });
}

void Exports::write_page(const Bookmark::Opening& opening) {
  const auto player = std::make_shared<const std::string>(
      host_.browser != nullptr ? host_.browser->html() : read_text_file(usual_player()));
  write_file("Web page with this scene", ".html",
             [player, open = editor_.open(), opening](const fs::path&) {
               return page_with(*player, "the web page", open.bookmark(opening));
             });
}

void Exports::write_handout() {
  write_file("Handout", "-handout.html", [document = editor_.open().authored()](const fs::path&) {
    return handout_of(document).for_students;
  });
}

void Exports::write_answers() {
  write_file(
      "Answers and notes", "-answers.html",
      [document = editor_.open().authored()](const fs::path&) {
        std::string answers = handout_of(document).for_lecturer;
        if (answers.empty())
          throw InputError(
              "this scene has no questions and no speaker's notes, so there is nothing to write");
        return answers;
      });
}

void Exports::write_screenshot() {
  dialogs_.ask_where_to_write("Window as PNG", "-window.png", [this](const fs::path& path) {
    wants_screenshot = [this, path](Image image) {
      start(path, [path, shot = std::make_shared<Image>(std::move(image))](const Progress&) {
        write_file_atomically(path, to_png(*shot));
        return std::vector{path};
      });
    };
  });
}

}  // namespace sweeplab
