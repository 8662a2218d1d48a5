#include "lab/report/study.hpp"

#include <map>
#include <mutex>

#include "base/text.hpp"
#include "lab/document/assignments.hpp"
#include "lab/report/csv.hpp"
#include "lab/report/trace.hpp"
#include "lab/session/method_choice.hpp"
#include "lab/session/probes.hpp"
#include "physics/methods/meter.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "platform/parallel.hpp"
#include "scene/fields.hpp"
#include "scene/objects/build.hpp"

namespace sweeplab {
namespace {

constexpr double max_combinations = 10'000;

std::vector<std::string> combination(const StudyPlan& plan, int index) {
  std::vector<std::string> values(plan.variations.size());
  for (int v = count(values) - 1; v >= 0; index /= count(plan.variations[v--].values))
    values[v] = plan.variations[v].values[index % count(plan.variations[v].values)];
  return values;
}

Document document_for(const Document& document, const StudyPlan& plan,
                      std::vector<std::string> values) {
  for (int v = 0; v < count(values); ++v) values[v].insert(0, plan.variations[v].path + "=");
  return with_assignments(document, plan.lane, values, plan.source);
}

Lane lane_for(const Document& document, const StudyPlan& plan, std::vector<std::string> values) {
  return load_lane(document_for(document, plan, std::move(values)), plan.lane);
}

/// The default method follows the scene's keys, so it may differ from one run to the next. A study
/// is of the key, though. This gives the method that honours every run, if one of theirs does.
const Method* method_for_all(const Document& document, const StudyPlan& plan,
                             std::span<const Method* const> methods) {
  std::vector<const Method*> tried;
  for (const Method* method : methods) {
    if (std::ranges::count(tried, method) > 0) continue;
    tried.push_back(method);
    bool suits = true;
    for (int i = 0; i < count(methods) && suits; ++i) {
      if (methods[i] == method) continue;
      const Value root =
          lane_root(checked_root(document_for(document, plan, combination(plan, i))), plan.lane);
      const Section scene(root, scene_format());
      const State start = build_world(scene);
      suits = method->why_not(*start.world).empty() &&
              notice_of_ignored_keys(scene, plan.lane, *start.world, *method).empty();
    }
    if (suits) return method;
  }
  return nullptr;
}

StudyLine run_one(const Lane& lane, const StudyPlan& plan) {
  StudyLine line;
  line.method = lane.method;
  line.ignored = lane.ignored;
  if (const RowSolver* solver = row_solver_of(*lane.method)) {
    constexpr double row_updates = 1e9;
    const Problem problem = problem_at(lane, lane.start);
    const int cap =
        lane.method->goes_by_rows()
            ? static_cast<int>(std::min(10.0 * max_sweeps, row_updates / (1 + problem.size())))
            : std::max(lane.settings.solver[setting::sweeps], solver->default_sweeps);
    line.sweeps_needed =
        problem.size() == 0 && lane.is_in_joint_coordinates()
            ? 0
            : sweeps_needed(lane, problem, exact_answer(problem), plan.tolerance, cap);
  }
  std::vector<ProbeLog> logs(plan.frames ? lane.probes.size() : 0);
  try {
    if (plan.frames)
      run_frames(
          lane, *plan.frames, 1,
          [&](const State&, const Metrics& metrics, const FrameReport&) {
            keep_worst(line.worst, metrics);
            for (int i = 0; i < count(logs); ++i) logs[i].add(metrics.probes[i]);
          },
          [&](const Trouble& trouble) { line.troubles.push_back(trouble); });
  } catch (const Diverged& diverged) {
    line.failure = diverged.what();
  }
  for (const ProbeLog& log : logs)
    line.probed.insert(line.probed.end(), {log.largest(), log.period(lane.dt)});
  return line;
}

}  // namespace

const Method* Study::only_method() const {
  const auto same = std::ranges::count(lines, lines.front().method, &StudyLine::method);
  return same == count(lines) ? lines.front().method : nullptr;
}

std::vector<std::string> Study::why_no_count() const {
  std::vector<std::string> reasons;
  std::vector<std::string> unfinished;
  for (const StudyLine& line : lines) {
    if (line.sweeps_needed) continue;
    if (row_solver_of(*line.method) != nullptr) {
      unfinished.push_back(joined(line.values, ", "));
      continue;
    }
    const std::string reason = fmt::format(
        "{} has no count of sweeps, because it does not repeat a sweep on one system. Run some "
        "frames, and compare its stretch or sag instead.",
        line.method->name);
    if (std::ranges::count(reasons, reason) == 0) reasons.push_back(reason);
  }
  if (!unfinished.empty())
    reasons.push_back(fmt::format("{} never reached the tolerance, the first with {}.",
                                  counted(count(unfinished), "run"), unfinished.front()));
  return reasons;
}

std::vector<Study::Remark> Study::remarks() const {
  constexpr int most_of_a_kind = 8;
  std::vector<Remark> all;
  if (!of_methods.empty()) all.push_back({of_methods});
  std::map<TroubleKind, int> counts;
  Remark rest;
  int passed_over = 0;
  for (const StudyLine& line : lines) {
    if (!line.ignored.empty() && std::ranges::count(all, line.ignored, &Remark::text) == 0)
      all.push_back({line.ignored});
    for (const Trouble& trouble : line.troubles) {
      if (++counts[trouble.kind] <= most_of_a_kind) {
        all.push_back({fmt::format("With {}: {}.", joined(line.values, ", "), trouble.in_full()),
                       trouble.is_failure()});
      } else {
        ++passed_over;
        rest.is_failure = rest.is_failure || trouble.is_failure();
      }
    }
  }
  rest.text =
      fmt::format("The later runs have {} like these.", counted(passed_over, "more report"));
  if (passed_over > 0) all.push_back(rest);
  return all;
}

std::vector<Study::ProbeColumn> probe_columns_of(std::span<const Probe> probes) {
  std::vector<Study::ProbeColumn> columns;
  for (const Probe& probe : probes)
    columns.insert(columns.end(),
                   {{"worst_" + probe.name, "Largest " + probe.name, std::string(probe.kind->unit)},
                    {"period_" + probe.name, "Period of " + probe.name, "s"}});
  return columns;
}

Variation parse_variation(std::string_view text, std::string_view source) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw InputError(
        fmt::format("{} {}: there are no values; write PATH=V1,V2, such as column.boxes=3,5,10",
                    source, in_quotes(text)));
  Variation variation{std::string(trimmed(text.substr(0, equals))), {""}};
  int depth = 0;
  bool quoted = false;
  for (const char c : text.substr(equals + 1)) {
    quoted = quoted != (c == '"');
    if (!quoted) depth += c == '[' || c == '{' ? 1 : c == ']' || c == '}' ? -1 : 0;
    if (c == ',' && depth == 0 && !quoted)
      variation.values.emplace_back();
    else
      variation.values.back() += c;
  }
  for (std::string& value : variation.values) {
    value = std::string(trimmed(value));
    if (value.empty())
      throw InputError(
          fmt::format("{} {}: a value is empty; remove the stray comma, or add the value", source,
                      in_quotes(text)));
  }
  return variation;
}

Study run_study(const Document& document, const StudyPlan& plan, const Progress& progress) {
  double combinations = 1;
  for (const Variation& variation : plan.variations) {
    if (folded(parse_path(variation.path)[0]) == "probes")
      throw InputError(
          fmt::format("{} probes: every run has the same columns; list all the probes in the scene",
                      plan.source));
    combinations *= count(variation.values);
    if (std::ranges::count(plan.variations, folded(variation.path),
                           [](const Variation& other) { return folded(other.path); }) > 1)
      throw InputError(fmt::format("{} {}: this path is varied twice; give all its values at once",
                                   plan.source, in_quotes(variation.path)));
  }
  if (combinations > max_combinations)
    throw InputError(fmt::format("{} values make {} runs, and the limit is {}; give fewer",
                                 plan.source, combinations, max_combinations));
  const int total = static_cast<int>(combinations);
  std::vector<const Method*> methods(total);
  bool names_methods = false;
  for (int i = 0; i < total; ++i) {
    const Lane lane = lane_for(document, plan, combination(plan, i));
    methods[i] = lane.method;
    names_methods = names_methods || lane.scene().section("solver").has("method");
  }
  std::string of_methods;
  if (!names_methods && std::ranges::count(methods, methods[0]) < total) {
    if (const Method* one = method_for_all(document, plan, methods)) {
      Study study =
          run_study(with_assignments(document, plan.lane, std::vector{"solver.method=" + one->name},
                                     plan.source),
                    plan, progress);
      study.of_methods = fmt::format(
          "Every run uses the method {}, which honours the keys of them all.", one->name);
      return study;
    }
    of_methods =
        "The runs have different default methods. To compare like with like, set solver.method.";
  }

  Study study{plan, plan.frames ? metric_columns(methods) : MetricColumns{}, {}};
  if (plan.frames)
    study.probe_columns = probe_columns_of(lane_for(document, plan, combination(plan, 0)).probes);
  study.of_methods = of_methods;
  study.lines.resize(total);
  std::mutex reporting;
  int finished = 0;
  if (progress) progress(0, total);
  for_each_in_parallel(total, [&](int i) {
    study.lines[i] = run_one(lane_for(document, plan, combination(plan, i)), plan);
    study.lines[i].values = combination(plan, i);
    const std::scoped_lock lock(reporting);
    if (progress) progress(++finished, total);
  });
  return study;
}

std::string study_csv(const Study& study) {
  std::string text;
  for (const Variation& variation : study.plan.variations) text += csv_text(variation.path) + ",";
  text += "sweeps_needed";
  for (const MetricInfo* info : study.columns) text.append(",").append(info->name);
  for (const Study::ProbeColumn& column : study.probe_columns) text += "," + csv_text(column.name);
  for (const StudyLine& line : study.lines) {
    text += "\n";
    for (const std::string& value : line.values) text += csv_text(value) + ",";
    if (line.sweeps_needed) text += std::to_string(*line.sweeps_needed);
    for (const MetricInfo* info : study.columns) text += "," + csv_number(line.worst.*info->value);
    for (const std::optional<double> value : line.probed) text += "," + csv_number(value);
  }
  return text + "\n";
}

std::optional<double> fitted_slope(std::span<const Vec2> points) {
  std::vector<Vec2> logs;
  Vec2 sum;
  for (const Vec2 p : points)
    if (p.x > 0 && p.y > 0) sum += logs.emplace_back(Vec2{std::log(p.x), std::log(p.y)});
  double covariance = 0;
  double variance = 0;
  for (const Vec2 p : logs) {
    const Vec2 offset = p - sum / count(logs);
    covariance += offset.x * offset.y;
    variance += offset.x * offset.x;
  }
  return variance > 1e-12 ? std::optional(covariance / variance) : std::nullopt;
}

}  // namespace sweeplab
