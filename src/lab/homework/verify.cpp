#include "lab/homework/verify.hpp"

#include "base/text.hpp"
#include "lab/homework/exercises.hpp"
#include "lab/homework/run_slips.hpp"
#include "lab/report/trace.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/record.hpp"
#include "physics/reference/convergence.hpp"
#include "physics/solvers/sweep.hpp"
#include "platform/files.hpp"
#include "scene/scripts.hpp"

namespace sweeplab {
namespace {

/// One way to read a student's numbers, and how well it agrees with ours.
struct Reading {
  StudentTrace trace;
  std::string remark = {};
  bool is_final_answer = false;
  int right_lines = 0;  ///< Before the first that is wrong.
  std::optional<int> wrong_row = {};

  int last_sweep() const { return trace.lines.back().sweep; }
  int right_sweeps() const {
    return right_lines == 0 ? 0 : right_lines - (trace.lines[0].sweep == 0 ? 1 : 0);
  }
  std::size_t size() const { return trace.lines.size() * trace.columns; }
};

void renumber(StudentTrace& trace, int by) {
  for (StudentTrace::Line& line : trace.lines) line.sweep += by;
}

void add_cause(Verdict& verdict, const Cause& cause, std::string_view opening) {
  if (!opening.empty()) verdict.explanation += fmt::format("\n{}:", opening);
  for (const FoundSlip& slip : cause) {
    verdict.explanation += fmt::format("\n  {}: {}.", slip.name, slip.explanation);
    if (!slip.is_convention && std::ranges::count(verdict.slips, slip.name) == 0)
      verdict.slips.push_back(slip.name);
  }
}

/// The causes are all single slips, or all pairs.
std::string_view opening_for(const Cause& cause, std::span<const Cause> all) {
  if (&cause != all.data()) return cause.size() > 1 ? "Or with both of these" : "";
  return cause.size() > 1 ? "Every sweep matches a solve with both of these slips"
         : all.size() > 1 ? "Every sweep matches a solve with any one of these slips"
                          : "Every sweep matches a solve with this slip";
}

/// Holds one solve, and judges traces of it.
class Examiner {
 public:
  Examiner(const Lane& lane, const State& state, Extent extent)
      : lane_(lane), state_(state), extent_(extent), problem_(problem_at(lane, state)) {
    if (problem_.size() == 0)
      throw InputError(
          "nothing touches in this frame, so there is no solve to compare with; choose another "
          "frame");
    if (solver_ != nullptr) return;
    const RowsRecord record(*with_rows(*lane.method),
                            {std::make_shared<const Setup>(lane), state, 0, 0, Depth::glance});
    for (const auto& iteration : record.history)
      if (!iteration.report.corrects) ours_.push_back(iteration.c);
    sweeps_run_ = max_sweeps + 1;
  }

  const Problem& problem() const { return problem_; }

  Verdict judge(std::vector<StudentTrace> traces) {
    for (StudentTrace& trace : traces) add_readings(std::move(trace));
    if (readings_.empty())
      throw InputError(fmt::format("that is too many sweeps to follow for {}; keep the first only",
                                   counted(problem_.size(), "row")));
    std::ranges::stable_sort(readings_, std::greater{},
                             [&](const Reading& one) { return merit_of(one); });
    // Where the layout leaves a choice, the reading that a slip explains is the one that was meant.
    const Reading* chosen = readings_.data();
    std::vector<Cause> causes;
    for (int i = 0; i < std::min(count(readings_), 5) && chosen->wrong_row && causes.empty(); ++i) {
      if (!readings_[i].wrong_row || 2 * readings_[i].size() < chosen->size() ||
          readings_[i].right_sweeps() < chosen->right_sweeps())
        continue;
      causes = causes_of(readings_[i].trace);
      if (!causes.empty()) chosen = &readings_[i];
    }
    const bool in_other_terms =
        !causes.empty() && causes[0].size() == 1 && causes[0][0].is_convention;
    Verdict verdict =
        !chosen->wrong_row || in_other_terms ? approve(*chosen) : object(*chosen, causes);
    if (in_other_terms) add_cause(verdict, causes[0], "It is right in another convention");
    verdict.explanation = chosen->remark + verdict.explanation + note_on_rival(*chosen);
    if (!verdict.passes() && chosen->trace.line_left_out > 0)
      verdict.explanation += fmt::format("\nLine {} was left out, since it is a number short.",
                                         chosen->trace.line_left_out);
    verdict.trace = chosen->trace;
    return verdict;
  }

 private:
  int k() const { return lane_.settings.solver[setting::sweeps]; }
  bool can_follow(int sweep) const { return 1.0 * sweep * problem_.size() <= 2e7; }

  const Iterates& ours_up_to(int sweep) {
    if (sweep <= sweeps_run_) return ours_;
    sweeps_run_ = sweep <= k() ? std::min(k(), 2 * sweep + 30) : sweep + sweep / 4;
    Settings settings = lane_.settings.solver;
    return ours_ = iterates_of(*solver_, problem_, settings.set(setting::sweeps, sweeps_run_),
                               state_.steps);
  }

  /// K, unless the solver has converged before that.
  int last_sweep() {
    return lane_.method->goes_by_rows() && solver_ != nullptr
               ? k()
               : std::min(k(), count(ours_up_to(k())) - 1);
  }

  bool is_finished(const Reading& reading) {
    return extent_ == Extent::partial ||
           (!reading.is_final_answer &&
            (!lane_.states_sweeps || reading.last_sweep() >= last_sweep()));
  }

  /// The rows as every sweep takes them; none if that varies.
  std::vector<int> lasting_order() {
    if (!is_same_in_every_sweep(lane_.settings.solver[setting::order])) return {};
    SparseSystem unused;
    const Solve solve{problem_, lane_.settings.solver, unused};
    return RowOrder(solve).for_sweep(0);
  }

  void add(Reading reading) {
    if (!can_follow(reading.last_sweep()) || reading.last_sweep() == 0) return;
    std::vector<StudentTrace::Line>& lines = reading.trace.lines;
    // Only our own plain sweeps are known to set each force once.
    if (solver_ == nullptr || runs_script(*lane_.method))
      std::erase_if(lines, [](const auto& line) { return line.is_midway; });
    reading.is_final_answer = lines.size() == 1 && lane_.states_sweeps && last_sweep() > 1 &&
                              lines[0].sweep >= last_sweep();
    const std::vector<int> order = lasting_order();
    for (; reading.right_lines < count(lines); ++reading.right_lines) {
      const StudentTrace::Line& line = lines[reading.right_lines];
      reading.wrong_row = first_wrong_row(line, ours_up_to(line.sweep), order);
      if (reading.wrong_row) break;
    }
    readings_.push_back(std::move(reading));
  }

  /// Settles which sweep each line is.
  void add_readings(StudentTrace trace) {
    std::vector<StudentTrace::Line>& lines = trace.lines;
    const bool looks_like_start =
        lines.size() > 1 && !lines[0].is_midway &&
        std::ranges::equal(lines[0].c, problem_.c, [](double theirs, double ours) {
          return std::abs(theirs - ours) <= 1e-3 * std::abs(ours);
        });
    std::string remark;
    if (lines[0].sweep == 0) {
      if (looks_like_start) add_without_repeat({trace});
      // Many people count their first sweep as 0.
      renumber(trace, 1);
      // Forces that never move look like the start too.
      if (looks_like_start && lines[0].c != lines[1].c) return;
      if (trace.numbered)
        remark = "Your sweep 0 is not the start, so it is taken as our sweep 1.\n";
    }
    add_without_repeat({trace, remark});
    if (lines.size() > 1 || lines[0].sweep > 1 || last_sweep() <= 1 ||
        (extent_ == Extent::whole && !lane_.states_sweeps))
      return;
    renumber(trace, last_sweep() - 1);
    add({trace});
  }

  /// A program often prints its answer once more, after the loop.
  void add_without_repeat(Reading reading) {
    std::vector<StudentTrace::Line>& lines = reading.trace.lines;
    if (lines.size() > 1 && !reading.trace.numbered && lines.back().sweep == k() + 1 &&
        lines.back().c == lines[lines.size() - 2].c)
      lines.pop_back();
    add(std::move(reading));
  }

  std::tuple<bool, int, bool, int, std::size_t> merit_of(const Reading& reading) {
    const int right = reading.right_sweeps();
    // One right line, such as a final answer, must not outweigh a whole trace that is wrong.
    return {!reading.wrong_row && is_finished(reading) && right > 1, right > 1 ? right : 0,
            reading.last_sweep() == k() && reading.trace.lines.size() > 1, right,
            reading.trace.lines.size()};
  }

  std::vector<Cause> causes_of(const StudentTrace& trace) {
    if (solver_ == nullptr || !lane_.method->goes_by_rows() || runs_script(*lane_.method))
      return {};
    if (!ingredients_) ingredients_.emplace(lane_, state_, problem_);
    return find_causes(trace, {*ingredients_, *solver_, problem_, lane_.settings.solver},
                       state_.steps);
  }

  Verdict approve(const Reading& reading) {
    const std::string& method = lane_.method->name;
    const int lines = count(reading.trace.lines);
    if (is_finished(reading))
      return {Verdict::Kind::correct,
              reading.trace.lines[0].number == 0
                  ? fmt::format("Correct: all {} agree with {}.", counted(lines, "sweep"), method)
                  : fmt::format("Correct: {} of {} {} with {}, to the digits given.",
                                counted(lines, "line"), counted(problem_.size(), "force"),
                                lines == 1 ? "agrees" : "agree", method)};
    if (reading.is_final_answer)
      return {Verdict::Kind::unfinished,
              fmt::format(
                  "Unfinished: this is the right answer after sweep {}, but it is the final answer "
                  "alone; print the forces after every sweep.",
                  reading.last_sweep()),
              {},
              1};
    return {
        Verdict::Kind::unfinished,
        fmt::format("Unfinished: it is right as far as sweep {}, but it stops there, and the scene "
                    "asks for {}.",
                    reading.last_sweep(), counted(last_sweep(), "sweep")),
        {},
        reading.last_sweep() + 1};
  }

  Verdict object(const Reading& reading, std::span<const Cause> causes) {
    const StudentTrace::Line& line = reading.trace.lines[reading.right_lines];
    const int row = reading.wrong_row.value_or(0);
    const Iterates& ours = ours_up_to(line.sweep);
    Verdict verdict{
        Verdict::Kind::wrong,
        fmt::format("First difference at sweep {}, row {}{}: you have c{} = {}, and {} gives {}.",
                    line.sweep, row, line.number > 0 ? fmt::format(" (line {})", line.number) : "",
                    row, line.number > 0 ? all_digits(line.c[row]) : rounded(line.c[row], 10),
                    lane_.method->name,
                    rounded(ours[std::min(line.sweep, count(ours) - 1)][row], 10)),
        {},
        line.sweep};
    for (const Cause& cause : causes) add_cause(verdict, cause, opening_for(cause, causes));
    if (!causes.empty() || solver_ == nullptr || !lane_.method->goes_by_rows()) return verdict;
    if (const auto slip =
            line.number > 0 ? find_run_slip(lane_, state_, reading.trace) : std::nullopt)
      add_cause(verdict, {*slip}, "Every sweep matches a run with this slip");
    else
      verdict.explanation += "\nNo classic slip gives these values.";
    return verdict;
  }

  /// If other forces could be read from as many of the file's numbers, the student should know.
  std::string note_on_rival(const Reading& chosen) const {
    const auto is_rival = [&](const Reading& other) {
      return other.size() == chosen.size() && other.trace.lines[0].c != chosen.trace.lines[0].c &&
             other.trace.lines.back().c != chosen.trace.lines.back().c;
    };
    const auto rival = std::ranges::find_if(readings_, is_rival);
    if (rival == readings_.end()) return {};
    return fmt::format(
        "\nTwo readings fit this file. It was read as {}. It could also be read as {}.",
        describe_reading(chosen.trace), describe_reading(rival->trace));
  }

  const Lane& lane_;
  const State& state_;
  Extent extent_;
  Problem problem_;
  const RowSolver* solver_ = row_solver_of(*lane_.method);
  Iterates ours_{problem_.c};
  int sweeps_run_ = 0;
  std::optional<Ingredients> ingredients_;
  std::vector<Reading> readings_;
};

}  // namespace

Verdict verify_text(const Lane& lane, const State& state, std::string_view text,
                    std::string_view name, Extent extent) {
  Examiner examiner(lane, state, extent);
  return examiner.judge(read_student_trace(text, name, examiner.problem().size()));
}

StudentTrace trace_of_script(const Script& script, const Problem& problem, Settings settings,
                             std::uint64_t step) {
  settings.script = std::make_shared<const Script>(script);
  settings.set(setting::sweeps,
               std::clamp(settings[setting::sweeps], 1, 1 + 1'000'000 / problem.size()));
  const Iterates iterates = iterates_of(solvers::script, problem, settings, step);
  StudentTrace trace{{}, true};
  for (int k = 1; k < count(iterates); ++k)
    trace.lines.push_back({0, k, iterates[k], std::vector<double>(problem.size(), 1e-9)});
  return trace;
}

Lane with_pgs_for_script(Lane lane) {
  if (runs_script(*lane.method)) lane.method = &method_named("pgs");
  return lane;
}

Verdict verify_script(const Lane& lane, const State& state, const Script& script) {
  const Lane against = with_pgs_for_script(lane);
  Examiner examiner(against, state, Extent::partial);
  return examiner.judge(
      {trace_of_script(script, examiner.problem(), lane.settings.solver, state.steps)});
}

Verdict verify_file(const Lane& lane, const State& state, const std::filesystem::path& path,
                    Extent extent) {
  if (extension_of(path) != ".lua")
    return verify_text(lane, state, read_text_file(path), to_utf8(path), extent);
  const Script script = read_script_file(path);
  try {
    return lane.scene().has("exercise")
               ? check_exercise(lane.scene().text("exercise"), script).verdict
               : verify_script(lane, state, script);
  } catch (const ScriptFault& fault) {
    return {Verdict::Kind::script_error, fault.what(), {}, std::max(1, fault.sweep)};
  }
}

std::vector<Vec2> errors_of(const Lane& lane, const State& state, const StudentTrace& trace) {
  std::vector<Vec2> errors;
  const Problem problem = problem_at(lane, state);
  if (trace.lines.empty() || count(trace.lines[0].c) != problem.size()) return errors;
  ErrorMeter meter = error_meter_for(lane, problem, exact_answer(problem), state.steps);
  for (const StudentTrace::Line& line : trace.lines)
    if (const auto error = line.is_midway ? std::nullopt : meter.error_of(line.c))
      errors.push_back({static_cast<double>(line.sweep), *error});
  return errors;
}

}  // namespace sweeplab
