#include "lab/homework/motion.hpp"

#include <map>

#include "base/text.hpp"
#include "lab/homework/motion_table.hpp"
#include "lab/homework/points.hpp"
#include "lab/report/csv.hpp"
#include "physics/methods/meter.hpp"

namespace sweeplab {
namespace {

constexpr int usual_frames = 60;
/// These two are shares of how far a column moves in the whole run.
constexpr double tolerance_of_motion = 1e-5;
constexpr double coarsest_rounding = 2e-3;

/// Picks some named columns out of a run. A value that the run lacks is NaN.
class Observer {
 public:
  Observer(const HomeworkTask& task, std::vector<std::string> names)
      : task_(task),
        names_(std::move(names)),
        needs_state_line_(std::ranges::any_of(names_, [](const std::string& name) {
          return name.find(" of body") != name.npos || name.find(" of particle") != name.npos;
        })) {}

  /// SweepLab's own run, from the start. It has fewer lines if it converges or diverges.
  Iterates ours(int rounds) const {
    if (1.0 * rounds * count(task_.state.bodies) > 2e7)
      throw InputError("that is too long a run to follow for this scene; keep only its start");
    Iterates lines;
    if (task_.hand_in == HandIn::iterates) {
      const auto record = record_step({task_.lane, task_.state, task_.frame()});
      for (int k = 0; k <= record->iterations(); ++k) {
        NamedValues values = values_in(record->bodies_at({k}), false);
        for (const std::string& name : task_.lane->method->trace_columns)
          if (const std::optional<double> value = record->value_of({name, {}, k}))
            values[name] = *value;
        lines.push_back(picked_from(values));
      }
      return lines;
    }
    try {
      run_frames(*task_.lane, rounds, 1,
                 [&](const State& state, const Metrics& metrics, const FrameReport&) {
                   lines.push_back(line_for(state, metrics));
                 });
    } catch (const Diverged&) {
      if (task_.is_set) throw;  // Otherwise it is still worth comparing, up to that frame.
    }
    return lines;
  }

  Iterates of(const PointsAttempt& attempt, int rounds) const {
    Iterates lines;
    Meter meter;
    State state = task_.state;
    for (const Points& points : attempt.run(task_.hand_in, rounds)) {
      for (int i = 0; i < count(points.x); ++i) state.bodies[i] = {points.x[i], 0, {points.v[i]}};
      const int round = count(lines);
      lines.push_back(task_.hand_in == HandIn::iterates
                          ? picked_from(values_in(state, false))
                          : line_for(state, meter.measure(*task_.lane, state, round,
                                                          {round > 0 ? points.sweeps : 0, 0, ""})));
    }
    return lines;
  }

 private:
  std::vector<double> picked_from(const NamedValues& values) const {
    std::vector<double> line;
    for (const std::string& name : names_) {
      const auto found = values.find(name);
      line.push_back(found == values.end() ? std::nan("") : found->second);
    }
    return line;
  }

  std::vector<double> line_for(const State& state, const Metrics& metrics) const {
    NamedValues values = values_in(state, needs_state_line_);
    for (const MetricInfo& info : metric_table)
      if (const std::optional<double> value = metrics.*info.value)
        values[std::string(info.name)] = *value;
    for (int i = 0; i < count(metrics.probes); ++i)
      if (const std::optional<double> value = metrics.probes[i])
        values[task_.lane->probes[i].name] = *value;
    return picked_from(values);
  }

  const HomeworkTask& task_;
  std::vector<std::string> names_;
  bool needs_state_line_;
};

/// Compares tables that have the same columns with one task's run.
class MotionExaminer {
 public:
  MotionExaminer(const HomeworkTask& task, const std::vector<std::string>& names, int rounds)
      : task_(task), observer_(task, names), ours_(observer_.ours(rounds)), spans_(names.size()) {
    for (const std::vector<double>& line : ours_)
      for (int i = 0; i < count(line); ++i)
        if (const double moved = std::abs(line[i] - ours_.back()[i]); moved > spans_[i])
          spans_[i] = moved;
  }

  const Iterates& ours() const { return ours_; }

  /// How many of the trace's lines are right, before the first that is not.
  int right_lines(const StudentTrace& trace, const Iterates& run) const {
    return static_cast<int>(std::ranges::find_if(trace.lines,
                                                 [&](const StudentTrace::Line& line) {
                                                   return wrong_column(line, run).has_value();
                                                 }) -
                            trace.lines.begin());
  }
  bool gives(const Iterates& run, const StudentTrace& trace) const {
    return right_lines(trace, run) == count(trace.lines);
  }

  /// The plain method, if the scene is simple enough for it to give our run.
  std::optional<PointsAttempt> plain_attempt() const {
    const std::optional<Points> points = points_of(task_);
    if (!points || 1.0 * count(ours_) * points->sweeps * count(points->x) > 1e6)
      return std::nullopt;
    const PointsAttempt attempt{*points};
    return gives(observer_.of(attempt, count(ours_) - 1), exact_trace(ours_))
               ? std::optional(attempt)
               : std::nullopt;
  }

  std::vector<Cause> causes_of(const StudentTrace& trace) const {
    std::vector<Cause> causes;
    if (gives(Iterates(ours_.size(), ours_[0]), trace))
      causes.push_back(
          {not_begun("no point ever moves; write the step, with gravity in it, and return the new "
                     "positions")});
    const std::optional<PointsAttempt> plain = plain_attempt();
    if (!plain) return causes;
    for (const MotionSlip& slip : motion_slips(task_.hand_in))
      if (PointsAttempt attempt = *plain;
          slip.commit(attempt) && gives(observer_.of(attempt, count(ours_) - 1), trace))
        causes.push_back({{std::string(slip.name), std::string(slip.explanation)}});
    return causes;
  }

  /// With no slip named yet.
  Verdict verdict_on(const MotionTable& table, Extent extent) const {
    const std::string_view noun = line_noun(task_.hand_in);
    const StudentTrace& trace = table.trace;
    for (const StudentTrace::Line& line : trace.lines)
      if (const std::optional<int> column = wrong_column(line, ours_))
        return {
            Verdict::Kind::wrong,
            fmt::format("First difference at {} {}{}: you have {}, and {} gives {}.", noun,
                        line.sweep, line.number > 0 ? fmt::format(" (line {})", line.number) : "",
                        std::isnan(line.c[*column]) ? "no number for " + table.names[*column]
                                                    : fmt::format("{} = {}", table.names[*column],
                                                                  rounded(line.c[*column], 10)),
                        task_.method, rounded(ours_[line.sweep][*column], 10)),
            {},
            line.sweep};
    const int asked = extent == Extent::partial ? 0 : rounds_asked();
    if (const std::optional<int> missing =
            trace.lines.back().sweep == 0 ? 1 : first_missing(trace, asked))
      return {
          Verdict::Kind::unfinished,
          fmt::format("Unfinished: the lines that it has are right, but {0} {1} is missing; print "
                      "a line for every {0}, up to {2}.",
                      noun, *missing, std::max(1, asked)),
          {},
          missing};
    if (!has_enough_digits(trace))
      return {Verdict::Kind::unfinished,
              "Unfinished: with so few digits, a wrong run could print the same; print at least "
              "six decimals.",
              {},
              1};
    return {Verdict::Kind::correct,
            fmt::format("Correct: {} of {} {} with {}, to the digits given.",
                        counted(count(trace.lines), "line"), counted(count(table.names), "number"),
                        trace.lines.size() == 1 ? "agrees" : "agree", task_.method)};
  }

 private:
  /// Lines beyond the end of the run are not asked for, and so are not compared.
  std::optional<int> wrong_column(const StudentTrace::Line& line, const Iterates& run) const {
    for (int i = 0; i < count(line.c) && line.sweep < count(run); ++i) {
      const double expected = run[line.sweep][i];
      const double allowed =
          line.rounding[i] + tolerance_of_motion * spans_[i] + 1e-6 * std::abs(expected);
      const bool is_measured = !std::isnan(ours_[line.sweep][i]);
      if (is_measured && !(std::abs(line.c[i] - expected) <= allowed)) return i;
    }
    return std::nullopt;
  }

  /// Newton may stop once it has arrived. A trajectory must be whole only if it is homework.
  int rounds_asked() const {
    if (task_.hand_in == HandIn::trajectory) return task_.is_set ? rounds_of(task_) : 0;
    const int last = count(ours_) - 1;
    for (StudentTrace::Line line : exact_trace(ours_).lines)
      if (const int iteration = std::exchange(line.sweep, last); !wrong_column(line, ours_))
        return iteration;
    return last;
  }

  bool has_enough_digits(const StudentTrace& trace) const {
    const std::vector<double>& rounding = trace.lines.back().rounding;
    for (int i = 0; i < count(spans_); ++i)
      if (rounding[i] <= coarsest_rounding * spans_[i]) return true;
    return max_abs(spans_) < 1e-6;
  }

  const HomeworkTask& task_;
  Observer observer_;
  Iterates ours_;
  std::vector<double> spans_;
};

MotionExaminer examiner_of_positions(const HomeworkTask& task, WhichPoints which) {
  return {task, position_names(*task.state.world, which), rounds_of(task)};
}

}  // namespace

int rounds_of(const HomeworkTask& task) {
  if (task.hand_in == HandIn::iterates)
    return std::max(
        1, record_step({task.lane, task.state, task.frame(), 0, Depth::glance})->iterations());
  const Section homework = task.lane->scene().section("homework");
  return homework.has("frames") ? homework.integer("frames") : usual_frames;
}

Verdict verify_motion(const HomeworkTask& task, std::string_view text, std::string_view name,
                      Extent extent) {
  const std::vector<MotionTable> tables = read_motion(task, text, name);
  int rounds = task.is_set ? rounds_of(task) : 0;
  for (const MotionTable& table : tables)
    if (!task.is_set) rounds = std::max(rounds, table.trace.lines.back().sweep);
  std::map<std::vector<std::string>, MotionExaminer> examiners;
  struct Candidate {
    const MotionTable* table;
    const MotionExaminer* examiner;
    Verdict verdict;
    int right_lines;
  };
  std::vector<Candidate> candidates;
  for (const MotionTable& table : tables) {
    const MotionExaminer& examiner =
        examiners.try_emplace(table.names, task, table.names, rounds).first->second;
    // A table that starts beyond the end of the run has nothing in it to compare.
    if (table.trace.lines[0].sweep >= count(examiner.ours())) continue;
    candidates.push_back({&table, &examiner, examiner.verdict_on(table, extent),
                          examiner.right_lines(table.trace, examiner.ours())});
  }
  if (candidates.empty())
    throw error_at_line(name, 1,
                        fmt::format("its first {0} is after the last one that is asked for; "
                                    "number each {0} from 1",
                                    line_noun(task.hand_in)));
  // One right line, such as the start, must not outweigh a whole table that is wrong.
  std::ranges::stable_sort(candidates, std::greater{}, [&](const Candidate& one) {
    const int lines = count(one.table->trace.lines);
    const bool is_whole = lines == rounds || lines == rounds + 1;
    return std::tuple(one.verdict.passes() && extent == Extent::whole,
                      one.right_lines > 1 ? one.right_lines : 0, is_whole, one.right_lines, lines);
  });
  Verdict verdict = candidates[0].verdict;
  if (verdict.kind != Verdict::Kind::wrong) return verdict;
  // Where the layout leaves a choice, the reading that a slip explains is the one that was meant.
  for (Candidate& one : std::span(candidates).first(std::min(count(candidates), 6))) {
    if (one.verdict.kind != Verdict::Kind::wrong) continue;
    const std::vector<Cause> causes = one.examiner->causes_of(one.table->trace);
    if (causes.empty()) continue;
    one.verdict.add_causes(causes, line_noun(task.hand_in));
    return one.verdict;
  }
  if (candidates[0].examiner->plain_attempt()) verdict.add_causes({});
  if (candidates[0].right_lines == 0 && !candidates[0].table->is_headed)
    verdict.explanation += fmt::format(
        "\nIf that is not your value, print one line for each {}, with x and y for each free point "
        "in turn.",
        line_noun(task.hand_in));
  return verdict;
}

std::vector<Verdict> judge_positions(std::span<const HomeworkTask> tasks,
                                     std::span<const Iterates> runs) {
  std::vector<Verdict> verdicts;
  std::optional<std::vector<Cause>> causes;
  for (int i = 0; i < count(runs); ++i) {
    const MotionExaminer examiner = examiner_of_positions(tasks[i], WhichPoints::all);
    const MotionTable table{position_names(*tasks[i].state.world, WhichPoints::all),
                            exact_trace(runs[i])};
    verdicts.push_back(examiner.verdict_on(table, Extent::whole));
    if (verdicts.back().passes()) continue;
    const std::vector<Cause> here = examiner.causes_of(table.trace);
    if (!causes) causes = here;
    std::erase_if(*causes,
                  [&](const Cause& cause) { return std::ranges::count(here, cause) == 0; });
  }
  if (causes)
    std::ranges::find_if_not(verdicts, &Verdict::passes)
        ->add_causes(*causes, line_noun(tasks[0].hand_in));
  return verdicts;
}

std::string model_positions(const HomeworkTask& task) {
  std::vector<std::string> headings{std::string(line_noun(task.hand_in))};
  for (const std::string& name : position_names(*task.state.world, WhichPoints::free))
    headings.push_back(replaced(name, " of point ", ""));
  return numbered_csv(headings, examiner_of_positions(task, WhichPoints::free).ours());
}

std::vector<std::string> motion_slips_that_pass(const HomeworkTask& task) {
  const MotionExaminer examiner = examiner_of_positions(task, WhichPoints::free);
  Verdict verdict;
  for (const Cause& cause : examiner.causes_of(exact_trace(examiner.ours())))
    verdict.add_cause(cause, "");
  return verdict.slips;
}

bool is_plain_motion(const HomeworkTask& task) {
  return examiner_of_positions(task, WhichPoints::free).plain_attempt().has_value();
}

}  // namespace sweeplab
