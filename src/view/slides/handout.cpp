#include "view/slides/handout.hpp"

#include "base/text.hpp"
#include "lab/course/lesson.hpp"
#include "lab/course/question.hpp"
#include "view/figure/stage.hpp"
#include "view/plot/set_formula.hpp"
#include "view/plot/set_prose.hpp"
#include "view/slides/slide.hpp"

namespace sweeplab {
namespace {

constexpr std::string_view handout_style = R"(
body { font: 14.6px/1.55 "DejaVu Sans", Verdana, sans-serif; color: #1b2233; max-width: 680px; margin: 2em auto; }
h2 { font-size: 1.1em; margin: 1.8em 0 0; break-after: avoid; }
h3 { font-size: 1em; margin: 1em 0 0; color: #5b657d; }
span svg { mix-blend-mode: multiply; }
.slide { background: #f1f4f9; padding: 0.6em 0.9em; }
figure, .question, .slide { break-inside: avoid; }
.slide { break-after: avoid; }
figure { display: flex; gap: 12px; align-items: center; justify-content: center; margin: 0.6em 0; }
figure svg { min-width: 0; height: auto; }
.display { display: block; text-align: center; margin: 0.4em 0; }
.question { border-left: 4px solid #e69f00; padding-left: 12px; }
.question ol { list-style: lower-alpha; }
.blank { border-bottom: 1px solid #5b657d; width: 16em; height: 2.2em; }
@page { margin: 18mm; }
)";

class HandoutWriter {
 public:
  explicit HandoutWriter(const Document& document) : document_(document) {}

  void add_step(int index, const Section& step) {
    const Document staged = at_lesson_step(document_, index);
    const std::string heading =
        fmt::format("<h2>Step {}{}</h2>\n", index + 1,
                    step.has("title") ? ". " + html_of(step.text("title")) : "");
    pages_ += fmt::format("<section>\n{}<p class=\"slide\">{}</p>\n", heading,
                          html_of(step.text("text")));
    pages_ += figures_of(staged, step, step.has("question"));
    pages_ += paragraphs_of(step.paragraphs("explanation"));
    if (step.has("question") || step.has("notes")) answers_ += heading;
    if (step.has("question")) add_question(staged, step);
    if (step.has("question") && step.integer("play") > 0)
      answers_ += figures_of(staged, step, false);
    if (step.has("notes"))
      answers_ += "<h3>Speaker's notes</h3>\n" + paragraphs_of(step.paragraphs("notes"));
    pages_ += "</section>\n";
  }

  /// For a scene with no lesson.
  void add_picture(const Scene& scene) {
    Session session(std::make_shared<const Scene>(scene));
    const Section view = scene.section().section("view");
    session.go_to(view.has("go") ? cursor_of(view) : Cursor{0, 0, solve_end});
    session.settle();
    pages_ += "<figure>" + picture(session, opening_view(scene), {800, 440}) + "</figure>\n";
  }

  Handout finish(const Scene& scene) const {
    const auto page = [](const std::string& title, const std::string& body,
                         std::string_view mark = "") {
      return fmt::format(
          "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n{3}\n<title>{0}</title>\n"
          "<style>{1}</style>\n<h1>{0}</h1>\n{2}</html>\n",
          xml_text(title), handout_style, body, mark);
    };
    return {page(scene.title, fmt::format("<p>{}</p>\n{}",
                                          xml_text(scene.section().text("description")), pages_)),
            answers_.empty() ? "" : page("Answers: " + scene.title, answers_, answers_mark)};
  }

 private:
  std::string svg_of(const Canvas& canvas) {
    return to_svg(canvas, fmt::format("f{}", ++drawings_));
  }

  /// The window's own typesetting, so that the page needs no script and no font of its own.
  std::string formula_html(const Passage& passage) {
    const bool display = passage.kind == Passage::Kind::display;
    const TypeBox box = display ? set_display(look_, passage.formula, Type::body, 660)
                                : set_formula(look_, passage.formula, Type::small);
    const double above = std::ceil(box.above) + 1;
    const double below = std::ceil(box.below);
    Canvas canvas(look_, {{}, {std::ceil(box.width) + 1, above + below}});
    box.draw(canvas, {0, above}, look_.theme.ink, look_.theme.ink);
    return fmt::format(
        R"(<span role="img" aria-label="{}" {}>{}</span>)", xml_text(as_text(passage.formula)),
        display ? R"(class="display")" : fmt::format(R"(style="vertical-align: -{}px")", below),
        replaced(svg_of(canvas), "\n", ""));
  }

  std::string html_of(std::string_view marked_up) {
    std::string html;
    for (const Passage& passage : read_passages(read_prose(marked_up).text)) {
      std::vector<std::string> lines;
      for (const std::string_view line : split(passage.text, '\n')) lines.push_back(xml_text(line));
      html += !passage.formula.empty()              ? formula_html(passage)
              : passage.kind == Passage::Kind::term ? "<b>" + joined(lines, "<br>") + "</b>"
                                                    : joined(lines, "<br>");
    }
    return html;
  }

  std::string paragraphs_of(const std::string& marked_up) {
    return marked_up.empty()
               ? ""
               : "<p>" + replaced(html_of(marked_up), "<br><br>", "</p>\n<p>") + "</p>\n";
  }

  std::string picture(const Session& session, StageView view, Vec2 size) {
    view.for_print = true;
    Canvas canvas(look_, {{}, size});
    draw_stage(canvas, canvas.area(), session, view);
    return svg_of(canvas);
  }

  std::string figures_of(const Document& staged, const Section& step, bool asks) {
    Session session(std::make_shared<const Scene>(load_scene(staged)));
    const Slide slide(session.scene(), step);
    if (!slide.fault.empty()) throw PlacedError(step.value().begin, slide.fault);
    session.focus = std::min(step.integer("lane"), count(session.scene().lanes) - 1);
    // Paper cannot play, so it has the end of the run, unless that is the answer.
    session.go_to(asks ? cursor_of(step) : end_of_step(step));
    session.settle();
    StageView view = view_at_step(session.scene(), step);
    view.hide_exact = asks;
    view.camera =
        close_up(session, view.opening.orbit).value_or(following_motion(view.opening, session));

    const bool has_plot =
        (slide.has_plot || !slide.pointed_at) && (!asks || step.integer("play") == 0);
    const bool shares_row = (has_plot || !slide.parts.empty()) && slide.code.empty() &&
                            session.scene().lanes.size() == 1;
    const double width = shares_row ? 500 : 820;
    std::vector<std::string> figures;
    if (!slide.parts.empty())
      figures.push_back(
          svg_of(draw_slide_sheet(session, view, slide, look_, slide.code.empty() ? 500 : 640)));
    if (has_plot) {
      const PlotChoice choice = plot_at_step(session.scene(), step);
      Chart chart = asks ? chart_for_question(session, choice, step, look_.theme)
                         : chart_of(session, choice, look_.theme);
      chart.cursor.reset();
      Canvas canvas(look_, {{}, {width, shares_row ? 340.0 : 280.0}});
      draw_titled_chart(canvas, chart);
      if (chart.has_points()) figures.push_back(svg_of(canvas));
    }
    std::string html = "<figure>" + picture(session, view,
                                            {shares_row ? 340.0 : 820.0,
                                             slide.pointed_at == Pane::picture ? 460.0 : 340.0});
    for (int i = 0; i < count(figures); ++i)
      html += (i == 0 && shares_row ? "" : "</figure>\n<figure>") + figures[i];
    return html + "</figure>\n";
  }

  void add_question(const Document& staged, const Section& step) {
    const Section question = step.section("question");
    std::string choices;
    for (const Value& choice : question["choices"].items)
      choices += "<li>" + html_of(choice.text) + "</li>";
    pages_ +=
        fmt::format("<div class=\"question\"><p>{}</p>{}</div>\n", html_of(question.text("ask")),
                    choices.empty() ? R"(<div class="blank"></div>)" : "<ol>" + choices + "</ol>");
    const std::string answer = html_of(Question(staged, question, step.integer("lane")).reveal());
    answers_ += fmt::format("<p>{}</p>\n<p><b>{}</b><br>{}</p>\n", html_of(question.text("ask")),
                            answer, html_of(question.text("explain")));
  }

  const Document& document_;
  Look look_;
  std::string pages_;
  std::string answers_;
  int drawings_ = 0;
};

}  // namespace

Handout handout_of(const Document& document) {
  const Scene scene = load_scene(document);
  const std::vector<Section> steps = scene.section().sections("lesson");
  HandoutWriter writer(document);
  if (steps.empty()) writer.add_picture(scene);
  for (int i = 0; i < count(steps); ++i) {
    try {
      writer.add_step(i, steps[i]);
    } catch (const PlacedError& error) {
      throw document.explain(PlacedError(steps[i].value().begin, error.what()));
    }
  }
  return writer.finish(scene);
}

}  // namespace sweeplab
