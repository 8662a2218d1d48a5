#include "app/exports.hpp"

#include <sstream>

#include "base/text.hpp"
#include "lab/document/page.hpp"
#include "lab/report/trace.hpp"
#include "platform/files.hpp"
#include "view/figure/animation.hpp"
#include "view/slides/handout.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

void Exports::start(const fs::path& path, Writer write) {
  const auto hand_over = [this, path](const std::vector<fs::path>& files) {
    messages_.error.reset();
    messages_.notice =
        fmt::format("{} {}{}", host_.browser != nullptr ? "Downloaded" : "Wrote",
                    files.size() > 1 ? counted(count(files), "frame") + " as " : "", to_utf8(path));
    if (host_.browser == nullptr) return;
    host_.browser->download(files);
    for (const fs::path& file : files) fs::remove(file);
  };
  queue.push("Writing " + to_utf8(path.filename()),
             [hand_over, write = std::move(write)](const Progress& progress) {
               return [hand_over, files = write(progress)] { hand_over(files); };
             });
}

void Exports::write_file(const std::string& title, const std::string& extension,
                         std::function<std::string(const fs::path&)> make) {
  dialogs_.ask_where_to_write(title, extension,
                              [this, make = std::move(make)](const fs::path& path) {
                                start(path, [path, make](const Progress&) {
                                  write_file_atomically(path, make(path));
                                  return std::vector{path};
                                });
                              });
}

FigureSpec Exports::figure_spec(Subject subject, const Look& look) const {
  return {subject, {1200, 675}, {look.theme, 1, look.line_weight}, stage_.view, stage_.plot};
}

void Exports::write_figure(const std::string& title, const std::string& extension, Canvas canvas) {
  write_file(title, extension, [canvas = std::move(canvas)](const fs::path& path) {
    return encode_figure(canvas, path);
  });
}

void Exports::write_animation(const std::string& title, const std::string& extension,
                              const Look& look) {
  dialogs_.ask_where_to_write(title, extension, [this, look](const fs::path& path) {
    const Lane& lane = stage_.lane();
    const int now = stage_.session().cursor().frame;
    const int frames = !lane.world().moves() ? std::min(lane.settings.solver[setting::sweeps], 200)
                       : now > 0             ? now
                                             : 180;
    start(path, [path, frames, spec = figure_spec(Subject::scene, look),
                 scene = editor_.open().scene()](const Progress& progress) {
      Session session(scene);
      session.settle();
      const auto animation = Animation::at(path, length_of(session, frames));
      int done = 0;
      play_through(session, frames, [&] {
        animation->add_drawing(draw_figure(session, spec));
        progress(done++, frames);
      });
      return animation->finish();
    });
  });
}

void Exports::write_trace() {
  const Session& session = stage_.session();
  write_file("This solve as CSV", ".csv",
             [lane = session.scene().lanes[session.focus],
              state = session.frame().lanes[session.focus].state](const fs::path&) {
               std::ostringstream text;
               sweeplab::write_trace(text, lane, state, TraceDetail::sweeps);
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
  write_file("Handout", ".html", [document = editor_.open().authored()](const fs::path&) {
    return handout_of(document);
  });
}

void Exports::write_screenshot() {
  dialogs_.ask_where_to_write("Window as PNG", ".png", [this](const fs::path& path) {
    wants_screenshot = [this, path](Image image) {
      start(path, [path, shot = std::make_shared<Image>(std::move(image))](const Progress&) {
        write_file_atomically(path, to_png(*shot));
        return std::vector{path};
      });
    };
  });
}

}  // namespace sweeplab
