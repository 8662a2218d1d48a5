#include "scene/fields.hpp"

#include "base/text.hpp"
#include "scene/field_builders.hpp"
#include "scene/images.hpp"
#include "scene/objects/object_types.hpp"
#include "scene/solver_fields.hpp"

// clang-format off
namespace sweeplab {
namespace {

using namespace fields;

constexpr double paragraph = 2000;

Rule matrix_rule() {
  const Rule numbers = list(number(), 1, max_matrix_rows);
  return section({
      field("A", list(numbers, 1, max_matrix_rows), required, "A", "", "The rows of the matrix."),
      field("b", numbers, required, "b", "", "The right-hand side, with w = Aλ − b."),
      field("equality", list(whole(0, max_matrix_rows), 0, max_matrix_rows), "[]", "equality", "",
            "Indices of the rows that may pull.")});
}

Rule column_rule() {
  return section({
      field("boxes", whole(1, max_shapes), "3", "boxes N", "", "How many boxes.", {1, 100}),
      field("mass", positive(), "1", "mass", "kg", "Of each box.", mass_range),
      field("top_mass", positive(), automatic, "top mass", "kg",
            "Of the top box, if it differs.", {1, 1000, true}),
      field("masses", list(positive(), 1, max_shapes), automatic, "masses", "kg",
            "One for each box, bottom up, instead of the three keys above."),
      field("shelf", number(0, 0.5), automatic, "shelf", "m",
            "Stands the top box on a fixed shelf too, which is this much too high for it.", {0, 0.05}),
      field("model", choice({"delassus", "load"}), R"("delassus")", "model", "",
            "delassus is what an engine solves; load is the one worked by hand.")});
}

Rule gravity_rule(int dimensions) {
  Rule magnitude = number(0);
  magnitude.if_too_low = "one number is a downward magnitude; leave out the minus sign, or write ";
  magnitude.if_too_low += dimensions == 3 ? "[x, y, z]" : "[x, y]";
  return either(magnitude, vector(dimensions));
}

Field label() { return field("label", text(), automatic, "label", "", "The lane's name."); }
Field note() { return field("note", text(), automatic, "note", "", "A line under its name."); }
Field set() {
  return field("set", changes(), "{}", "set", "", "Paths and their values; null gives the default.");
}

Rule slider_rule() {
  return section({
      field("label", text(), automatic, "label", "", "What it is called."),
      field("path", text(), required, "path", "", "The number that it sets."),
      field("min", number(-1e15, 1e15), automatic, "min", "", "Its left end."),
      field("max", number(-1e15, 1e15), automatic, "max", "", "Its right end."),
      field("log", flag(), "false", "log", "", "Space its values by ratio.")});
}

Rule plot_name() {
  return choice({"error", "residual", "velocity", "path", "energy", "stretch", "sag", "overlap",
                 "min_gap", "iterations", "momentum", "coupled_error", "cost", "pin_gap",
                 "correction", "energies", "probes", "passes", "tests"});
}
Field plot() { return field("plot", plot_name(), automatic, "plot", "", "The plot to show."); }
Field probe() {
  return field("probe", text(), automatic, "probe", "", "The probe to plot; by default, the first.");
}
Field against() {
  return field("against", text(), automatic, "against", "", "A probe to put along x, in place of time.");
}
Field overlays() {
  return field("show", list(choice({"contacts", "forces", "cones", "penetration", "trails",
                                    "velocities", "free_body", "see_through", "axes"}), 0, 9),
               "[]", "show", "", "Overlays to start with.");
}
Field log_axis() { return field("log", flag(), automatic, "log", "", "Use a log axis."); }
Field x_axis() {
  return field("x_axis", choice({"iterations", "work", "time"}), automatic, "x axis", "",
               "What the plots of one solve run along.");
}

Rule place_rule() {
  return section({
      field("frame", whole(0, 10'000), "0", "frame", "", "Play to this frame."),
      field("sweep", whole(0, max_sweeps), "0", "sweep", "", "Then go to the end of this sweep."),
      field("row", whole(0, largest), automatic, "row", "", "Or stop in it, after this row.")});
}

Rule one_of(std::string_view names) {
  const std::vector<std::string_view> all = words(names);
  return choice({all.begin(), all.end()});
}

Field step_through() {
  return field("step_through", one_of(prelude_names),
               automatic, "step through", "", "What the blue buttons step: the solve, or something that comes before it.");
}

Rule view_rule() {
  return section({
      plot(), probe(), against(), log_axis(), x_axis(),
      field("second_plot", plot_name(), automatic, "second plot", "", "Another plot, to show beside the first."),
      field("overlaid", flag(), "false", "overlaid", "", "Draw the lanes on top of each other."),
      overlays(),
      field("watch", choice({"solve", "picture"}), R"("solve")", "watch", "",
            "picture opens on the bodies, with the matrix and the arithmetic folded away."),
      step_through(),
      field("broad_phase", one_of(broad_phase_names), automatic,
            "broad phase", "", "The one to step. grid is the engine's own. It never changes the contacts."),
      field("narrow_phase", one_of(narrow_phase_names), automatic, "narrow phase", "",
            "The one to step. sat is the engine's own. It never changes the contacts."),
      field("cell_size", positive(), automatic, "cell size", "m", "Of the uniform grid.", {0.1, 10, true}),
      field("pair", list(whole(0, largest), 2, 2), automatic, "pair", "",
            "The two bodies whose narrow phase is stepped, numbered as a probe has them."),
      field("go", place_rule(), automatic, "go", "", "Where the window opens, and where Reset returns. Commands ignore it.")});
}

Rule mark_rule(int dimensions) {
  return section({
      field("type", dimensions == 3 ? choice({"label", "arrow", "line"}) : choice({"label", "arrow", "line", "angle"}),
            required, "type", "", "What to draw."),
      field("text", text(), automatic, "text", "", "What to write beside it, with any formulas."),
      field("on", text_or_number(), automatic, "on", "",
            "The body that it moves with: an object's name, or a number as a probe has it."),
      field("at", vector(dimensions), origin(dimensions), "at", "m", "Where it starts: in the world, or from that body's centre."),
      field("to", vector(dimensions), automatic, "to", "m", "Where an arrow or a line ends, measured as \"at\" is."),
      field("by", vector(dimensions), automatic, "by", "m", "Or how far it goes, in the world's axes."),
      field("angles", list(number(-720, 720), 1, 2), automatic, "angles", "°",
            "Where an angle starts and ends. With one number, it ends at the body's own angle."),
      field("color", colour(), automatic, "colour", "", "By default, that of the text."),
      field("lane", whole(0, max_lanes - 1), automatic, "lane", "", "The only lane to draw it in.")});
}

Rule lesson_step_rule(int dimensions) {
  const Rule prose = either(text(4 * paragraph), list(text(paragraph), 0, 40));
  const Rule hint = section({
      field("if", text_or_number(), automatic, "if", "", "A wrong answer, written as \"answer\" is; or any."),
      field("say", text(paragraph), required, "say", "", "The hint.")});
  const Rule part = choice({"picture", "plot", "update", "system", "table", "exact", "code", "image",
                            "settings", "body", "search", "barrier", "energies", "hessian",
                            "feasible", "velocities", "contacts", "friction", "working", "function",
                            "impulses", "joints", "figure", "cone"});
  const Rule question = section({
      field("ask", text(paragraph), required, "ask", "", "The question."),
      field("answer", text_or_number(), required, "answer", "",
            "A number, the right choice, or arithmetic on quantities, such as \"c1 sweep=2 / exact1\"."),
      field("tolerance", number(0, 1), "0.01", "tolerance", "", "The relative error allowed."),
      field("explain", text(paragraph), automatic, "explain", "", "Shown once it is answered."),
      field("choices", list(text_or_number(), 0, 8), "[]", "choices", "", "Makes it multiple choice."),
      field("hints", list(hint, 0, 20), "[]", "hints", "", "What to say to wrong answers.")});
  return section({
      field("title", text(), automatic, "title", "", "The step's heading."),
      field("text", text(paragraph), required, "text", "", "What the slide says."),
      field("explanation", prose, automatic, "explanation", "",
            "Further paragraphs for a student who is alone. They are left out when presenting."),
      field("notes", prose, automatic, "notes", "", "The speaker's notes."),
      field("image", text(longest_image_text), automatic, "image", "", "A PNG file in the scene's folder."),
      field("marks", list(mark_rule(dimensions), 0, 40), "[]", "marks", "", "Labels, arrows, lines and angles in the picture."),
      set(),
      field("go", place_rule(), "{}", "go", "", "The place to move to."),
      step_through(),
      field("move", whole(0, largest), "0", "move", "", "How many moves of that to make, unless it is the solve."),
      field("play", whole(0, 10'000), "0", "play", "", "Frames to play on the next Page Down."),
      field("lane", whole(0, max_lanes - 1), "0", "lane", "", "The lane to inspect."),
      plot(), probe(), against(), log_axis(), x_axis(),
      field("watch", part, automatic, "watch", "", "The part to lay the step out around."),
      field("also", list(part, 0, 8), "[]", "also", "", "Further parts to show."),
      field("tab", choice({"A", "D+L+U", "J", "J unscaled", "M", "impulses"}), R"("A")", "tab", "",
            "The matrix to show."),
      field("phase", choice({"start", "tentative", "J", "b", "solve", "correction", "move"}),
            automatic, "phase", "", "The part of the time step to draw, and to show as the system."),
      field("code", list(text(), 0, 40), "[]", "code", "", "Lines of a program to show."),
      field("controls", list(text(), 0, 20), "[]", "controls", "",
            "Paths of the settings to offer under its text."),
      field("question", question, automatic, "question", "", "A prediction to ask for.")});
}

Rule homework_rule() {
  return section({
      field("hand_in", choice({"sweeps", "trajectory", "iterates"}), automatic, "hand in", "",
            "What a student prints: the forces after each sweep, or the positions after each frame or Newton iteration."),
      field("lane", whole(0, max_lanes - 1), "0", "lane", "", "The lane whose method is asked for."),
      field("frame", whole(0, max_frames), "0", "frame", "", "The frame whose solve is asked for."),
      field("frames", whole(1, 10'000), automatic, "frames", "", "How many a trajectory must have."),
      field("model", choice({"script", "withheld"}), automatic, "model", "",
            "Says that the lane's script is the method asked for, or that such a script was taken out.")});
}

Rule camera_rule(int dimensions) {
  Rule camera = section({
      field("position", vector(dimensions), origin(dimensions), "position", "m", "The middle of the picture."),
      field("size", list(positive(), 2, dimensions), "[10, 10]", "size", "m", "The least that it shows.")});
  if (dimensions == 3)
    camera.fields.insert(camera.fields.end(), {
        field("yaw", number(-360, 360), "30", "yaw", "°", "How far it has gone round to the right, from the front.", {-180, 180}),
        field("pitch", number(-90, 90), "22", "pitch", "°", "How far it looks down: 90 is from the top.", {-90, 90})});
  return camera;
}

Rule scene_rule(int dimensions) {
return section({
      field("$schema", text(paragraph), automatic, "schema", "", "For editors; never opened."),
      field("version", whole(1, format_version), "1", "version", "", "Of the scene format."),
      field("dimensions", whole(2, 3), "2", "dimensions", "", "With 3, every vector has three numbers."),
      field("title", text(), automatic, "title", "", "By default, the file's name."),
      field("topic", text(), automatic, "topic", "", "Its heading in the gallery."),
      field("description", text(paragraph), automatic, "description", "", "What to look for."),
      label(), note(),
      field("gravity", gravity_rule(dimensions), "10", "gravity g", "m/s²",
            dimensions == 3 ? "A downward magnitude, or [x, y, z]." : "A downward magnitude, or [x, y].", {0, 30}),
      field("dt", fraction(1e-9, 10), R"("1/60")", "frame time", "s",
            "Seconds in a frame.", {1e-3, 0.1, true}),
      field("matrix", matrix_rule(), automatic, "matrix", "", "A system that is typed in."),
      field("column", column_rule(), automatic, "column", "", "Unit boxes on a vertical line."),
      field("objects", list(object_rule(dimensions), 0, max_particles), automatic, "objects", "",
            "Bodies, chains and springs. There is no ground unless one is listed."),
      field("solver", solver_rule(), "{}", "solver", "", "The method's settings."),
      field("compare", list(section({label(), note(), set()}), 0, max_lanes - 1), "[]", "compare",
            "", "Further lanes: the same scene with some paths changed."),
      field("sliders", list(slider_rule(), 0, 30), "[]", "sliders", "", "Extra sliders."),
      field("probes", list(text(), 0, 20), "[]", "probes", "",
            "Quantities to plot and to print, such as \"angle0\"."),
      field("lesson", list(lesson_step_rule(dimensions), 0, 100), "[]", "lesson", "", "Steps to follow."),
      field("homework", homework_rule(), automatic, "homework", "", "What a student's work is compared with."),
      field("vary", changes(), "{}", "vary", "",
            "For homework: paths, each with a list of values, or min, max and step."),
      field("exercise", choice({"jacobi", "pgs", "sor", "friction", "conjugate-gradients"}),
            automatic, "exercise", "", "What a script is checked against, on unseen systems."),
      field("camera", camera_rule(dimensions), automatic, "camera", "", "By default it fits the scene."),
      field("view", view_rule(), "{}", "view", "", "What the window starts by showing.")});
}

}  // namespace

const Rule& scene_format() {
  static const Rule rule = [] {
    Rule either(Rule::Kind::dimensional);
    either.parts = {scene_rule(2), scene_rule(3)};
    return either;
  }();
  return rule;
}

}  // namespace sweeplab
