#include "lab/homework/starter.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "lab/homework/givens.hpp"
#include "lab/homework/motion.hpp"
#include "lab/report/trace.hpp"
#include "platform/files.hpp"

// A starter has three parts: the numbers, which are written here, and then the student's part and
// the printing, which come from a file in assets/starters/.
namespace sweeplab {
namespace {

/// Each line starts with `mark`, so that no text of the lecturer's can become code.
std::string as_comment(std::string text, std::string_view mark) {
  constexpr std::size_t width = 88;
  text = without_controls(std::move(text));
  std::string comment;
  std::size_t line_start = 0;
  for (const std::string_view word : words(text)) {
    if (comment.empty() || comment.size() + word.size() - line_start > width) {
      line_start = comment.size();
      comment += fmt::format("{}{}", comment.empty() ? "" : "\n", mark);
    }
    comment += fmt::format(" {}", word);
  }
  return comment.empty() ? comment : valid_utf8(comment) + "\n";
}

std::string number_in(Language language, const Given& given, double value) {
  const bool is_matlab = language == Language::matlab;
  if (std::isinf(value))
    return fmt::format("{}{}", value < 0 ? "-" : "", is_matlab ? "Inf" : "np.inf");
  if (given.type != Given::Type::real)
    return all_digits(value + (is_matlab && given.type == Given::Type::index ? 1 : 0));
  // The last digits of a double would only show our own rounding.
  const std::string text = fmt::format("{:.12g}", value + 0.0);
  // NumPy would make an array of whole numbers from 2 and 10.
  return is_matlab || text.find_first_of(".e") != std::string::npos ? text : text + ".0";
}

std::string value_in(Language language, const Given& given, std::string_view indent) {
  const bool is_matlab = language == Language::matlab;
  std::vector<std::string> rows;
  for (const std::vector<double>& row : given.rows) {
    std::vector<std::string> numbers;
    numbers.reserve(row.size());
    for (const double value : row) numbers.push_back(number_in(language, given, value));
    rows.push_back(joined(numbers, is_matlab && given.shape == Given::Shape::vector ? "; " : ", "));
  }
  if (given.shape == Given::Shape::scalar) return rows[0];
  if (given.shape == Given::Shape::vector)
    return is_matlab ? "[" + rows[0] + "]" : "np.array([" + rows[0] + "])";
  std::string lines;
  for (const std::string& row : rows)
    lines += is_matlab ? fmt::format("  {}\n", row) : fmt::format("{}    [{}],\n", indent, row);
  return is_matlab ? "[\n" + lines + "]" : fmt::format("np.array([\n{}{}])", lines, indent);
}

std::string numbers_in(Language language, const Call& call) {
  const bool in_scene = call.function != "sweep";
  const std::string_view rounds = !in_scene                 ? "SWEEPS"
                                  : call.function == "step" ? "FRAMES"
                                                            : "ITERATIONS";
  std::string text;
  if (language == Language::matlab) {
    for (const Given& given : call.givens)
      text += fmt::format("{}{}{} = {};\n", as_comment(std::string(given.meaning), "%"),
                          in_scene ? "scene." : "", given.name, value_in(language, given, ""));
    return text + fmt::format("{} = {};\n", rounds, call.rounds);
  }
  for (const Given& given : call.givens)
    text += in_scene
                ? fmt::format("{}    {}={},\n", as_comment(std::string(given.meaning), "    #"),
                              given.name, value_in(language, given, "    "))
                : fmt::format("{}{} = {}\n", as_comment(std::string(given.meaning), "#"),
                              given.name, value_in(language, given, ""));
  return fmt::format("{}{} = {}\n", in_scene ? "scene = SimpleNamespace(\n" + text + ")\n" : text,
                     rounds, call.rounds);
}

/// What the scene's own words may have left out.
std::string method_asked(const HomeworkTask& task) {
  const Settings& settings = task.lane->settings.solver;
  if (task.hand_in != HandIn::sweeps || task.has_model_script) return {};
  std::string text = fmt::format("The method to write: {}", task.solver->title);
  if (settings[setting::omega] != 1)
    text += fmt::format(", with omega = {}", all_digits(settings[setting::omega]));
  if (settings[setting::order] != Order::forward)
    text += fmt::format(", with the rows in {} order",
                        task.lane->scene().section("solver").text("order"));
  return text + ".";
}

std::string notebook_of(const std::string& about, std::span<const std::string> parts) {
  std::vector<std::string> cells;
  for (const std::string& part : parts)
    cells.push_back(fmt::format(
        R"(  {{"cell_type": "code", "execution_count": null, "metadata": {{}}, "outputs": [], "source": [{}]}})",
        json_string((cells.empty() ? about : "") + std::string(trimmed(part)))));
  return fmt::format(R"({{
 "nbformat": 4,
 "nbformat_minor": 4,
 "metadata": {{"kernelspec": {{"name": "python3", "display_name": "Python 3", "language": "python"}}}},
 "cells": [
{}
 ]
}}
)",
                     joined(cells, ",\n"));
}

}  // namespace

Language language_of(const std::filesystem::path& path) {
  const std::string ending = extension_of(path);
  if (ending != ".py" && ending != ".ipynb" && ending != ".m")
    throw InputError(fmt::format(
        "{}: a starter is for Python, Jupyter or MATLAB; end the name in .py, .ipynb or .m",
        to_utf8(path)));
  return ending == ".py"  ? Language::python
         : ending == ".m" ? Language::matlab
                          : Language::notebook;
}

bool has_starter(const HomeworkTask& task) {
  if (task.hand_in != HandIn::sweeps) return is_plain_motion(task);
  if (task.solver == nullptr) return false;
  const Problem problem = problem_at(*task.lane, task.state);
  return problem.size() <= most_given_rows && !problem.has_cones();
}

std::string starter_for(const HomeworkTask& given, Language language) {
  const HomeworkTask task = given.apart_from_script();
  Call call;
  bool has_limits = false;
  if (task.hand_in == HandIn::sweeps) {
    if (task.solver == nullptr)
      throw InputError(fmt::format(
          "{} is more than a sweep over A and b, so there is no function for a student to write; "
          "set solver.method to one such as pgs",
          task.method));
    const ModelSolve model(task);
    call = call_for(model);
    // With only contacts, or only links, the limits go without saying.
    const RowKind first = model.problem.rows[0].kind;
    has_limits =
        first == RowKind::bounded ||
        std::ranges::count(model.problem.rows, first, &RowCondition::kind) < model.problem.size();
    if (!has_limits) {
      call.givens.erase(std::ranges::find(call.givens, "lower", &Given::name), call.givens.end());
      call.givens[0].meaning =
          first == RowKind::normal
              ? "Every row is a contact. Find forces c >= 0 for which w = A c - b >= 0, with w_i = "
                "0 wherever c_i > 0. Raising c_i by 1 raises w_i by A_ii."
              : "Every row is an equation. Find forces c, of either sign, for which w = A c - b = "
                "0. Raising c_i by 1 raises w_i by A_ii.";
    }
  } else {
    call = call_for(task);
  }

  const std::string mark = language == Language::matlab ? "%" : "#";
  const Section scene = task.lane->scene();
  // Python looks for the name of an encoding in the first two lines, so those are ours.
  std::string about = fmt::format("{0} A starter from SweepLab.\n{0}\n", mark);
  for (const std::string& paragraph :
       {scene.text("title"), scene.text("description"), method_asked(task)})
    if (!trimmed(paragraph).empty()) about += as_comment(paragraph, mark) + mark + "\n";
  about.replace(about.size() - 2, 2, "\n");

  // Each file opens with numbers of its own, so that it can be run and checked as it stands.
  const std::string file(embedded(fmt::format("assets/starters/{}{}.{}", call.function,
                                              has_limits ? "_with_limits" : "",
                                              language == Language::matlab ? "m" : "py")));
  const std::string cell = language == Language::matlab ? "\n%% " : "\n# %% ";
  const std::size_t own = file.find(cell);
  const std::size_t printing = file.rfind(cell);
  const std::string imports =
      language == Language::matlab
          ? ""
          : file.substr(0, file.find("\n\n", file.find("import numpy")) + 2);
  const std::array parts{imports + numbers_in(language, call), file.substr(own, printing - own),
                         file.substr(printing)};
  if (language != Language::notebook)
    return about + parts[0] + (language == Language::python ? "\n" : "") + parts[1] + parts[2];
  return notebook_of(about, std::array{parts[0], replaced(parts[1], "# %% ", "# "),
                                       replaced(parts[2], "# %% ", "# ")});
}

}  // namespace sweeplab
