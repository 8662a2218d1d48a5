#include "lab/homework/programs.hpp"

#include "base/text.hpp"
#include "lab/homework/diagnosis.hpp"
#include "lab/homework/givens.hpp"
#include "lab/homework/hidden_systems.hpp"
#include "lab/homework/motion.hpp"
#include "physics/reference/convergence.hpp"

namespace sweeplab {
namespace {

/// The task's own solve, for as many sweeps as `most_sweeps` allows, and then the hidden ones. An
/// exercise's own scene is only there to be played with.
std::vector<ModelSolve> solves_to_try(const HomeworkTask& given, int (*most_sweeps)(int rows)) {
  if (given.state.is_in_space() && given.hand_in == HandIn::sweeps)
    require_flat_limits(ModelSolve(given).problem);
  const HomeworkTask task = given.apart_from_script();
  ModelSolve own(task);
  std::vector<ModelSolve> solves = hidden_solves(own);
  const int sweeps = std::min(std::max(1, own.sweeps()), most_sweeps(own.problem.size()));
  own.settings.set(setting::sweeps, sweeps);
  if (solves.empty() || (!task.is_exercise() && sweeps > 0))
    solves.insert(solves.begin(), std::move(own));
  return solves;
}

/// Gives the verdict of the first system that is wrong, or else any fault, or else praise.
ProgramResult conclude(const ProgramRun& run, std::span<const std::string> systems,
                       std::span<const Verdict> verdicts, std::string_view praise) {
  ProgramResult result{static_cast<int>(std::ranges::count_if(verdicts, &Verdict::passes)),
                       count(systems),
                       {Verdict::Kind::correct, std::string(praise)}};
  const auto failed = std::ranges::find_if_not(verdicts, &Verdict::passes) - verdicts.begin();
  if (failed < count(verdicts))
    result.verdict = verdicts[failed];
  else if (run.fault)
    result.verdict = {
        Verdict::Kind::script_error, run.fault->message, {}, std::max(1, run.fault->round)};
  const bool has_begun = failed < count(verdicts) || (run.fault && run.fault->round > 0);
  if (has_begun && failed < count(systems) && !systems[failed].empty())
    result.verdict.explanation.insert(0, fmt::format("On {}:\n", systems[failed]));
  if (!run.remark.empty()) result.verdict.explanation += "\n" + run.remark;
  return result;
}

ProgramResult judge_sweeps(std::span<const ModelSolve> solves, const ProgramRun& run) {
  std::vector<StudentTrace> traces;
  traces.reserve(run.done.size());
  for (const Iterates& iterates : run.done) traces.push_back(exact_trace(iterates));
  std::vector<Verdict> verdicts;
  std::vector<Evidence> evidence;
  for (int i = 0; i < count(traces); ++i) {
    evidence.push_back({&solves[i], &traces[i]});
    const Iterates ours = solves[i].iterates(solves[i].sweeps());
    Verdict& verdict = verdicts.emplace_back(Verdict{Verdict::Kind::correct});
    for (const StudentTrace::Line& line : traces[i].lines)
      if (const std::optional<int> row = first_wrong_row(line, ours); row && verdict.passes())
        verdict = first_difference(solves[i], line, *row, ours);
  }
  if (const auto wrong = std::ranges::find_if_not(verdicts, &Verdict::passes);
      wrong != verdicts.end()) {
    std::swap(evidence[0], evidence[wrong - verdicts.begin()]);
    wrong->add_causes(find_causes(evidence));
  }
  std::vector<std::string> systems;
  for (const ModelSolve& solve : solves) systems.push_back(solve.description);
  const int hidden = count(systems) - (systems[0].empty() ? 1 : 0);
  ProgramResult result =
      conclude(run, systems, verdicts,
               fmt::format("Correct: every sweep agrees with {}, on {}{} that you have not seen.",
                           solves[0].method, systems[0].empty() ? "this scene and on " : "",
                           counted(hidden, "system")));
  if (systems[0].empty() && !traces.empty()) result.verdict.trace = traces[0];
  return result;
}

ProgramResult judge_python_motion(const HomeworkTask& task, const Python& python,
                                  const PythonFile& file) {
  if (!is_plain_motion(task))
    return {0,
            0,
            {Verdict::Kind::not_run,
             "Not run: this scene has no function to call. Hand in what your program prints."}};
  std::vector<HomeworkTask> tasks = hidden_tasks(task.hand_in);
  tasks.insert(tasks.begin(), task);
  std::vector<Call> calls;
  std::vector<std::string> systems;
  for (const HomeworkTask& one : tasks) {
    calls.push_back(call_for(one));
    systems.push_back(systems.empty()
                          ? ""
                          : fmt::format("a scene that you have not seen, with {} and h = {}",
                                        counted(count(one.state.bodies), "point"),
                                        one.lane->settings.h));
  }
  const ProgramRun run = python.run(file, calls);
  return conclude(
      run, systems, judge_positions(tasks, run.done),
      fmt::format(
          "Correct: every position is right, in this scene and in {} that you have not seen.",
          count(tasks) - 1));
}

}  // namespace

ProgramResult judge_script(const HomeworkTask& task, const Script& script) {
  if (task.hand_in != HandIn::sweeps)
    throw InputError("a Lua script is one sweep, but this scene asks for positions; hand in those");
  const std::vector<ModelSolve> solves =
      solves_to_try(task, [](int rows) { return 1 + 1'000'000 / rows; });
  ProgramRun run;
  try {
    for (const ModelSolve& solve : solves) {
      Settings settings = solve.settings;
      settings.script = std::make_shared<const Script>(script);
      run.done.push_back(iterates_of(solvers::script, solve.problem, settings, solve.step));
    }
  } catch (const ScriptFault& fault) {
    run.fault = {fault.what(), fault.sweep};
  }
  return judge_sweeps(solves, run);
}

ProgramResult judge_python(const HomeworkTask& task, const Python& python, const PythonFile& file) {
  if (task.hand_in != HandIn::sweeps) return judge_python_motion(task, python, file);
  // Plain loops over a dense A get through this much in a small part of the time allowed.
  const std::vector<ModelSolve> solves = solves_to_try(task, [](int rows) {
    return rows > most_given_rows ? 0 : std::min(1000, 1'000'000 / (rows * rows));
  });
  std::vector<Call> calls;
  calls.reserve(solves.size());
  for (const ModelSolve& solve : solves) calls.push_back(call_for(solve));
  return judge_sweeps(solves, python.run(file, calls));
}

}  // namespace sweeplab
