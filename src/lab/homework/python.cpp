#include "lab/homework/python.hpp"

#include "base/embedded.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

// Processor time decides, so that a busy machine fails nobody. The clock is for code that sleeps.
constexpr int processor_seconds = 4;
constexpr int clock_seconds = 10;
constexpr std::size_t most_memory = std::size_t{2000} << 20U;

/// Null if the line is one of Python's own messages, and not one of our reports.
Value report_on(std::string_view line) {
  try {
    return line.starts_with('{') ? parse_json(line) : Value{};
  } catch (const PlacedError&) {
    return {};
  }
}

Value last_report_in(const std::optional<platform::Ending>& ending) {
  const std::vector<std::string_view> lines = lines_of(ending ? trimmed(ending->output) : "");
  return lines.empty() ? Value{} : report_on(lines.back());
}

std::vector<std::string> texts_at(const Value& section, std::string_view key) {
  std::vector<std::string> texts;
  if (const Value* list = section.child(key))
    for (const Value& item : list->items) texts.push_back(item.text);
  return texts;
}

/// Asks an interpreter where it and its libraries are. No student's code is involved.
Value locate_python(const std::string& wanted) {
  const std::vector<std::string> usual{"python3", "/usr/bin/python3", "python", "py"};
  bool has_started = false;
  for (const std::string& program : wanted.empty() ? usual : std::vector{wanted}) {
    const auto ending = platform::run_bounded(
        {.arguments = {program, "-B", "-c", std::string(embedded("assets/python/locate.py"))},
         .seconds = 120});
    has_started = has_started || ending;
    if (Value found = last_report_in(ending); !texts_at(found, "executable").empty()) return found;
  }
  throw InputError(
      fmt::format("{}: {}; install Python 3 with NumPy, or name one that has it with --python",
                  wanted.empty() ? "--run" : "--python " + wanted,
                  has_started ? "Python cannot import NumPy" : "Python cannot be started"));
}

std::string json_of(const Given& given) {
  std::vector<std::string> rows;
  for (const std::vector<double>& row : given.rows) {
    std::vector<std::string> numbers;
    numbers.reserve(row.size());
    for (const double value : row)
      numbers.push_back(std::isinf(value) ? (value > 0 ? "Infinity" : "-Infinity")
                                          : all_digits(value));
    rows.push_back(fmt::format(fmt::runtime(given.shape == Given::Shape::scalar ? "{}" : "[{}]"),
                               joined(numbers, ",")));
  }
  return fmt::format(R"("{}": [{}, "{}"])", given.name,
                     given.shape == Given::Shape::matrix ? "[" + joined(rows, ",") + "]" : rows[0],
                     given.type == Given::Type::real ? "float" : "int");
}

std::string json_of(const Call& call) {
  std::vector<std::string> givens;
  givens.reserve(call.givens.size());
  for (const Given& given : call.givens) givens.push_back(json_of(given));
  return fmt::format(R"({{"function": "{}", "rounds": {}, "givens": {{{}}}}})", call.function,
                     call.rounds, joined(givens, ", "));
}

/// "mine.py:12", or "mine.ipynb, cell 3, line 2". The runner calls each cell <student N>.
std::string place_in(const PythonFile& file, int cell, int line) {
  if (line <= 0) return file.name;
  return file.is_notebook ? fmt::format("{}, cell {}, line {}", file.name, cell, line)
                          : fmt::format("{}:{}", file.name, line);
}

int whole_at(const Value& section, std::string_view key) {
  const Value* value = section.child(key);
  return value != nullptr ? static_cast<int>(std::clamp(value->number, 0.0, 1e9)) : 0;
}

std::string fault_in(const PythonFile& file, const Value& report) {
  constexpr std::size_t longest = 400;
  const Value* what = report.child("what");
  return fmt::format("{}: {}", place_in(file, whole_at(report, "cell"), whole_at(report, "line")),
                     valid_utf8(what != nullptr ? what->text.substr(0, longest) : ""));
}

/// Nothing unless there is a line of the right width for the start, and for each round.
std::optional<Iterates> iterates_in(const Value& lines, const Call& call) {
  const auto start =
      std::ranges::find(call.givens, call.function == "sweep" ? "start" : "x", &Given::name);
  const std::size_t width = start->rows.size() * start->rows[0].size();
  Iterates iterates;
  for (const Value& line : lines.items) {
    if (line.items.size() != width) return std::nullopt;
    std::vector<double>& values = iterates.emplace_back();
    for (const Value& value : line.items)
      values.push_back(value.is(Value::Kind::number) ? value.number : std::nan(""));
  }
  return count(iterates) == call.rounds + 1 ? std::optional(iterates) : std::nullopt;
}

/// When Python is stopped from outside, it writes its stack, innermost line first.
std::string why_it_stopped(const PythonFile& file, const platform::Ending& ending) {
  constexpr std::string_view mark = "File \"<student ";
  const std::string& output = ending.output;
  const std::size_t frame = output.find(mark);
  const auto number_after = [&](std::string_view word) {
    const std::size_t at = frame == output.npos ? frame : output.find(word, frame);
    if (at == output.npos) return 0;
    const std::string_view rest = std::string_view(output).substr(at + word.size(), 9);
    return static_cast<int>(
        parse_number(rest.substr(0, rest.find_first_not_of("0123456789"))).value_or(0));
  };
  const bool crashed = output.find("Fatal Python error") != output.npos ||
                       output.find("fatal exception") != output.npos;
  const bool has_stack = output.find("most recent call first") != output.npos;
  return fmt::format(
      "{}: {}", place_in(file, number_after(mark), number_after(", line ")),
      crashed ? "Python crashed here"
      : has_stack || ending.ran_out_of_time
          ? "it was still running when its time ran out; look for a loop that never ends"
          : "the program ended before its function had returned");
}

}  // namespace

Python::Python(const Options& options) {
  const Value found = locate_python(options.program);
  executable_ = texts_at(found, "executable")[0];
  packages_ = texts_at(found, "packages");
  if (!options.is_confined) return;

  confinement_ = {{}, options.secrets};
  for (const std::string& path : texts_at(found, "needs"))
    confinement_->visible.push_back(path_from_utf8(path));
  const std::optional<platform::Ending> trial = start({}, {});
  if (last_report_in(trial).child("finished") != nullptr) return;
  const std::vector<std::string_view> said = lines_of(trial ? trimmed(trial->output) : "");
  throw InputError(
      fmt::format("--run: students' code cannot be confined here ({}); on Linux, install "
                  "bubblewrap and allow it to "
                  "run. Or add --unconfined, which lets that code do anything that you can",
                  !trial || said.empty() ? "there is no bwrap" : valid_utf8(said.back())));
}

std::optional<platform::Ending> Python::start(const PythonFile& file,
                                              std::span<const Call> calls) const {
  std::vector<std::string> systems;
  for (const Call& call : calls) systems.push_back(json_of(call));
  std::vector<std::string> packages;
  packages.reserve(packages_.size());
  for (const std::string& path : packages_) packages.push_back(json_string(path));
  return platform::run_bounded(
      {.arguments = {executable_, "-I", "-B", "-c",
                     std::string(embedded("assets/python/run_student.py"))},
       .input = fmt::format(
           R"({{"packages": [{}], "processor_seconds": {}, "clock_seconds": {}, "is_notebook": {}, "text": {}, "calls": [{}]}})",
           joined(packages, ", "), processor_seconds, clock_seconds, file.is_notebook,
           json_string(valid_utf8(file.text)), joined(systems, ", ")),
       // The runner stops itself a little sooner, so that it can say where the program was.
       .seconds = clock_seconds + 2,
       .processor_seconds = processor_seconds + 1,
       .memory = most_memory,
       .confinement = confinement_});
}

ProgramRun Python::run(const PythonFile& file, std::span<const Call> calls) const {
  const std::optional<platform::Ending> ending = start(file, calls);
  // The student is not to blame for this, so it must not become their verdict.
  if (!ending || ending->output.find(R"({"started")") == std::string::npos)
    throw std::runtime_error(
        fmt::format("{} could not be started again, so nothing was marked", executable_));
  ProgramRun run;
  bool is_loaded = false;
  for (const std::string_view line : lines_of(ending->output)) {
    const Value report = report_on(line);
    is_loaded = is_loaded || report.child("loaded") != nullptr;
    if (report.child("damaged") != nullptr)
      throw InputError(
          fmt::format("{}: this is not a Jupyter notebook; save it again, as .ipynb", file.name));
    if (const Value* skipped = report.child("skipped"); skipped != nullptr && run.remark.empty())
      run.remark =
          fmt::format("A line that cannot run here was skipped: {}", fault_in(file, *skipped));
    if (const Value* fault = report.child("fault"); fault != nullptr && !run.fault)
      run.fault = {fault_in(file, *fault), whole_at(*fault, "round")};
    const Value* lines = report.child("iterates");
    if (lines == nullptr || run.fault || run.done.size() == calls.size()) continue;
    if (std::optional<Iterates> iterates = iterates_in(*lines, calls[run.done.size()]))
      run.done.push_back(std::move(*iterates));
  }
  if (!run.fault && run.done.size() < calls.size())
    run.fault = {why_it_stopped(file, *ending), is_loaded ? 1 : 0};
  return run;
}

}  // namespace sweeplab
