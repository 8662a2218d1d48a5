#include "lab/homework/verify.hpp"

#include "base/text.hpp"
#include "lab/homework/diagnosis.hpp"
#include "lab/homework/run_slips.hpp"
#include "lab/report/trace.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

/// One way to read a student's numbers, and how well it agrees with ours.
struct Reading {
  StudentTrace trace;
  std::string remark = {};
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

/// Holds one solve, and judges traces of it.
class Examiner {
 public:
  Examiner(const HomeworkTask& task, const ModelSolve& model, Extent extent)
      : task_(task), model_(model), extent_(extent) {}

  Verdict judge(std::vector<StudentTrace> traces) {
    for (StudentTrace& trace : traces) add_readings(std::move(trace));
    if (readings_.empty())
      throw InputError(fmt::format("that is too many sweeps to follow for {}; keep the first only",
                                   counted(model_.problem.size(), "row")));
    std::ranges::stable_sort(readings_, std::greater{},
                             [&](const Reading& one) { return merit_of(one); });
    // Where the layout leaves a choice, the reading that a slip explains is the one that was meant.
    const Reading* chosen = readings_.data();
    std::vector<Cause> causes;
    for (int i = 0; i < std::min(count(readings_), 5) && chosen->wrong_row && causes.empty(); ++i) {
      if (!readings_[i].wrong_row || 2 * readings_[i].size() < chosen->size() ||
          readings_[i].right_sweeps() < chosen->right_sweeps())
        continue;
      causes = find_causes(std::array{Evidence{&model_, &readings_[i].trace}});
      if (!causes.empty()) chosen = &readings_[i];
    }
    const bool in_other_terms =
        !causes.empty() && causes[0].size() == 1 && causes[0][0].is_convention;
    Verdict verdict =
        !chosen->wrong_row || in_other_terms ? approve(*chosen) : object(*chosen, causes);
    if (in_other_terms) verdict.add_cause(causes[0], "It is right in another convention");
    verdict.explanation = chosen->remark + verdict.explanation + note_on_rival(*chosen);
    if (!verdict.passes() && chosen->trace.line_left_out > 0)
      verdict.explanation += fmt::format("\nLine {} was left out, since it is a number short.",
                                         chosen->trace.line_left_out);
    verdict.trace = chosen->trace;
    return verdict;
  }

 private:
  int k() const { return model_.settings[setting::sweeps]; }
  bool can_follow(int sweep) const { return 1.0 * sweep * model_.problem.size() <= 2e7; }

  const Iterates& ours_up_to(int sweep) {
    if (sweep <= sweeps_run_) return ours_;
    sweeps_run_ = sweep <= k() ? std::min(k(), 2 * sweep + 30) : sweep + sweep / 4;
    return ours_ = model_.iterates(sweeps_run_);
  }

  /// K, unless the solver has converged before that.
  int last_sweep() {
    return model_.solver != nullptr && model_.solver->style == SolveStyle::sweeping
               ? k()
               : std::min(k(), count(ours_up_to(k())) - 1);
  }

  /// An assignment that states no K has the method's usual one.
  bool must_reach_k() const { return task_.lane->states_sweeps || task_.is_set; }

  std::optional<int> missing_sweep(const Reading& reading) {
    if (extent_ == Extent::partial) return std::nullopt;
    return first_missing(reading.trace, must_reach_k() ? last_sweep() : reading.last_sweep());
  }

  /// The rows as every sweep takes them; none if that varies.
  std::vector<int> lasting_order() {
    if (!is_same_in_every_sweep(model_.settings[setting::order])) return {};
    SparseSystem unused;
    Problem problem = model_.problem;
    const Solve solve{problem, model_.settings, unused};
    return RowOrder(solve).for_sweep(0);
  }

  void add(Reading reading) {
    if (!can_follow(reading.last_sweep()) || reading.last_sweep() == 0) return;
    std::vector<StudentTrace::Line>& lines = reading.trace.lines;
    // Only our own plain sweeps are known to set each force once.
    if (model_.solver == nullptr || model_.solver == &solvers::script)
      std::erase_if(lines, [](const auto& line) { return line.is_midway; });
    const std::vector<int> order = lasting_order();
    for (; reading.right_lines < count(lines); ++reading.right_lines) {
      const StudentTrace::Line& line = lines[reading.right_lines];
      reading.wrong_row = first_wrong_row(line, ours_up_to(line.sweep), order);
      if (reading.wrong_row) break;
    }
    if (reading.wrong_row && !reading.trace.numbered) close_up_to_the_end(reading);
    readings_.push_back(std::move(reading));
  }

  /// Lines with no numbers of their own may be the first sweeps and the last, with a gap between.
  void close_up_to_the_end(Reading& reading) {
    if (!must_reach_k() || !can_follow(k()) || reading.right_lines == 0) return;
    const int gap = last_sweep() - reading.last_sweep();
    StudentTrace spread = reading.trace;
    for (StudentTrace::Line& line : std::span(spread.lines).subspan(reading.right_lines))
      line.sweep += gap;
    if (gap <= 0 || !matches(spread, ours_up_to(k()))) return;
    reading.right_lines = count(spread.lines);
    reading.trace = std::move(spread);
    reading.wrong_row.reset();
  }

  /// Settles which sweep each line is.
  void add_readings(StudentTrace trace) {
    std::vector<StudentTrace::Line>& lines = trace.lines;
    const bool looks_like_start =
        lines.size() > 1 && !lines[0].is_midway &&
        std::ranges::equal(lines[0].c, model_.problem.c, [](double theirs, double ours) {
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
        (extent_ == Extent::whole && !must_reach_k()))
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
    return {!reading.wrong_row && !missing_sweep(reading) && right > 1, right > 1 ? right : 0,
            reading.last_sweep() == k() && reading.trace.lines.size() > 1, right,
            reading.trace.lines.size()};
  }

  Verdict approve(const Reading& reading) {
    const int lines = count(reading.trace.lines);
    if (const std::optional<int> missing = missing_sweep(reading))
      return {Verdict::Kind::unfinished,
              "Unfinished: " + what_is_missing(reading, *missing),
              {},
              missing};
    if (const std::vector<std::string> hidden = hidden_by_rounding(reading.trace); !hidden.empty())
      return {
          Verdict::Kind::unfinished,
          fmt::format("Unfinished: with so few digits, a solve with the slip \"{}\" would print "
                      "the same; print at least four significant digits.",
                      hidden[0]),
          {},
          1};
    return {Verdict::Kind::correct,
            fmt::format("Correct: {} of {} {} with {}, to the digits given.",
                        counted(lines, "line"), counted(model_.problem.size(), "force"),
                        lines == 1 ? "agrees" : "agree", model_.method)};
  }

  std::string what_is_missing(const Reading& reading, int missing) {
    if (missing > reading.last_sweep())
      return fmt::format(
          "it is right as far as sweep {}, but it stops there, and the scene asks for {}.",
          reading.last_sweep(), counted(last_sweep(), "sweep"));
    if (reading.right_sweeps() == 1)
      return fmt::format(
          "this is the right answer after sweep {}, but it is the final answer "
          "alone; print the forces after every sweep.",
          reading.last_sweep());
    return fmt::format(
        "the lines that it has are right, but sweep {} is missing; print the forces "
        "after every sweep.",
        missing);
  }

  /// The slips that a trace of an assignment would show, if only it had more digits.
  std::vector<std::string> hidden_by_rounding(const StudentTrace& trace) {
    const StudentTrace::Line& last = trace.lines.back();
    if (!task_.is_set || extent_ == Extent::partial ||
        max_abs(last.rounding) < 1e-3 * max_abs(last.c))
      return {};
    std::vector<std::string> slips = slips_that_pass(model_, trace);
    for (const std::string& never_shown :
         slips_that_pass(model_, exact_trace(model_.iterates(last.sweep))))
      std::erase(slips, never_shown);
    return slips;
  }

  Verdict object(const Reading& reading, std::span<const Cause> causes) {
    const StudentTrace::Line& line = reading.trace.lines[reading.right_lines];
    Verdict verdict =
        first_difference(model_, line, reading.wrong_row.value_or(0), ours_up_to(line.sweep));
    if (causes.empty() && !model_.has_known_slips()) return verdict;
    if (const auto slip = causes.empty() ? find_run_slip(task_, reading.trace) : std::nullopt)
      verdict.add_cause({*slip}, "Every sweep matches a run with this slip");
    else
      verdict.add_causes(causes);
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

  const HomeworkTask& task_;
  const ModelSolve& model_;
  Extent extent_;
  Iterates ours_{model_.problem.c};
  int sweeps_run_ = 0;
  std::vector<Reading> readings_;
};

}  // namespace

Verdict verify_sweeps(const HomeworkTask& task, std::string_view text, std::string_view name,
                      Extent extent) {
  const ModelSolve model(task);
  try {
    Verdict verdict =
        Examiner(task, model, extent).judge(read_student_trace(text, name, model.problem.size()));
    if (verdict.kind != Verdict::Kind::wrong || !verdict.slips.empty()) return verdict;
    return load_rule_in(task, text, name).value_or(verdict);
  } catch (const InputError&) {
    // That rule knows of no shelf, so its lines are a force short.
    if (const std::optional<Verdict> verdict = load_rule_in(task, text, name)) return *verdict;
    throw;
  }
}

std::vector<Vec2> errors_of(const HomeworkTask& task, const StudentTrace& trace) {
  std::vector<Vec2> errors;
  if (trace.lines.empty()) return errors;
  const Problem problem = problem_at(*task.lane, task.state);
  if (count(trace.lines[0].c) != problem.size()) return errors;
  ErrorMeter meter = error_meter_for(*task.lane, problem, exact_answer(problem), task.state.steps);
  for (const StudentTrace::Line& line : trace.lines)
    if (const auto error = line.is_midway ? std::nullopt : meter.error_of(line.c))
      errors.push_back({static_cast<double>(line.sweep), *error});
  return errors;
}

}  // namespace sweeplab
