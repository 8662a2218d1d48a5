#include "view/records/rows/view.hpp"

#include "base/text.hpp"
#include "scene/markup/formula.hpp"

namespace sweeplab {
namespace {

Explanation explain_iteration(const RowsRecord& record, const IterationReport& report) {
  const RowSolver* solver = row_solver_of(*record.setup->method);
  const RowSolver::Wording wording = solver != nullptr ? solver->wording : RowSolver::Wording{};
  Explanation explanation{{std::string(wording.direction)}, {}};
  if (report.searched_path)
    explanation.notes.emplace_back(
        "Friction had stalled the solve, so here it followed the forces through one change of a "
        "contact after another, as Lemke's method does.");
  if (report.step_length)
    explanation.formula.push_back(
        fmt::format(R"({}, \quad α = {})", wording.move, math_number(*report.step_length, 3)));
  if (report.objective)
    explanation.formula.push_back(
        fmt::format("{} = {}", wording.objective, math_number(*report.objective)));

  std::vector<std::string> active;
  for (int i = 0; i < count(report.active) && active.size() < 13; ++i)
    if (report.active[i]) active.push_back(active.size() < 12 ? std::to_string(i) : "…");
  if (!report.active.empty())
    explanation.notes.push_back(
        fmt::format("Active: {} of {}{}.", std::ranges::count(report.active, true),
                    counted(count(report.active), "row"),
                    active.empty() ? "" : " (" + joined(active, ", ") + ")"));
  explanation.notes.push_back(
      fmt::format("This took the work of {} sweeps.", rounded(report.work, 3)));
  if (report.smoothing > 0)
    explanation.notes.push_back(
        fmt::format("The corners of $F$ were smoothed by $τ = \\text{{{}}}$.",
                    with_unit(report.smoothing, "N", 2)));
  if (!wording.remark.empty()) explanation.notes.emplace_back(wording.remark);
  return explanation;
}

/// The formula, with its numbers put in.
std::string filled_in(const Working& working, int row) {
  std::string text;
  for (std::size_t at = 0; at < working.formula.size(); ++at) {
    if (working.formula[at] != '#') {
      text += working.formula[at];
      continue;
    }
    const char name = working.formula[++at];
    if (name == 'i') {
      text += fmt::format("{{{}}}", row);
      continue;
    }
    const std::string number = math_number(working.numbers[name - '0']);
    const bool follows_sign = text.ends_with("+ ") || text.ends_with("- ") || text.ends_with("·");
    text += follows_sign && number.starts_with("−") ? "(" + number + ")" : number;
  }
  return text;
}

Explanation explain_working(const RowsMoment& moment, const Working& working) {
  Explanation explanation{{filled_in(working, moment.update ? moment.update->row : working.row)},
                          {}};
  if (moment.update && moment.update->after != moment.update->unprojected)
    explanation.notes.push_back(fmt::format("The projection acted: {} became {}.",
                                            few_digits(moment.update->unprojected),
                                            few_digits(moment.update->after)));
  if (moment.update && moment.problem->rows[moment.update->row].kind == RowKind::friction)
    explanation.notes.push_back(
        fmt::format("Friction is limited to ±{} N here.", few_digits(moment.update->limits.upper)));
  if (!working.note.empty()) explanation.notes.emplace_back(working.note);
  return explanation;
}

std::string listed(std::span<const ScriptMove::Named> values) {
  std::vector<std::string> items;
  // A no-break space keeps each with its value.
  for (const auto& [name, value] : values)
    items.push_back(replaced(
        fmt::format("{} = {}", name, std::isfinite(value) ? few_digits(value) : rounded(value)),
        " ", "\u00a0"));
  return joined(items, ",  ");
}

Explanation explain_script_move(const RowsMoment& moment) {
  if (moment.script_move == nullptr || !moment.update)
    return {{R"(c \text{ is unchanged})"}, {"The script set no force in this sweep."}};
  const ScriptMove& move = *moment.script_move;
  const RowUpdate& update = *moment.update;
  Explanation explanation{
      {fmt::format("c_{{{}}} : {} → {}", update.row, math_number(update.before),
                   math_number(update.after))},
      {move.read.empty()
           ? fmt::format("Line {} set it, from the script's own variables.", move.line)
           : fmt::format("Line {} set it. The script {}read {}.", move.line,
                         move.read_more ? "last " : "", listed(move.read))}};
  if (!move.locals.empty())
    explanation.notes.push_back(fmt::format("Its locals: {}.", listed(move.locals)));
  if (update.limits.project(update.after) != update.after)
    explanation.notes.push_back(fmt::format("This is past the row's limit of {} N.",
                                            few_digits(update.limits.project(update.after))));
  return explanation;
}

class RowsView final : public RecordView {
 public:
  bool suits(const Record& record) const override { return record.as<RowsRecord>() != nullptr; }

  Explanation explain(const Record& any, Place place, bool as_question) const override {
    const RowsRecord& record = own(any);
    if (record.problem.size() == 0)
      return {{}, {"Nothing touches in this frame, so there are no rows."}};
    if (place.iteration == 0)
      return explain_start(
          record, max_abs(record.problem.c) > 0 ? R"(c = \text{the last step's forces})" : "c = 0");
    if (place.iteration > count(record.history))
      return {{},
              {fmt::format(
                  "Only the first {} were recorded in full. The picture shows the last forces.",
                  counted(count(record.history), record.setup->method->iteration_name))}};
    const RowsMoment moment = record.rows_at(place);
    if (runs_script(*record.setup->method) && moment.working == nullptr &&
        (moment.script_move != nullptr || !moment.update))
      return explain_script_move(moment);
    Explanation explanation =
        moment.working != nullptr ? explain_working(moment, *moment.working)
        : moment.update ? explain_update(record, moment, *moment.update, place, as_question)
                        : explain_iteration(record, record.history[place.iteration - 1].report);
    if (moment.pass != nullptr && !moment.pass->note.empty())
      explanation.notes.emplace_back(moment.pass->note);
    if (const std::span<const int> groups = record.groups_at(moment);
        moment.update && !groups.empty()) {
      const int group = groups[moment.update->row];
      explanation.notes.push_back(fmt::format(
          "This row is in group {} of {}, which has {}. An engine would update them at once.",
          group + 1, record.group_count(), counted(std::ranges::count(groups, group), "row")));
    }
    return explanation;
  }

  std::string describe_move(const Record& record, Place place,
                            const std::string& iteration) const override {
    if (place.iteration > count(own(record).history)) return iteration;
    const RowsMoment moment = own(record).rows_at(place);
    std::string text = iteration;
    if (moment.pass != nullptr && !moment.pass->name.empty())
      text += fmt::format(" · {}", moment.pass->name);
    if (moment.update) return fmt::format("{} · row {}", text, moment.update->row);
    if (!moment.body) return text;
    const auto bodies = std::span(record.before.world->bodies).first(std::max(0, *moment.body));
    return *moment.body == RowRecorder::every_row
               ? text + " · rows"
               : fmt::format("{} · body {}", text, std::ranges::count(bodies, false, &Body::fixed));
  }

  void draw_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector) const override {
    draw_rows_inspector(sheet, shot, inspector);
  }

  MeasureWording wording_of(std::string_view measure,
                            std::string_view iteration_name) const override {
    return force_wording(measure, iteration_name);
  }

  std::string remark_on(const Record& any) const override {
    const RowsRecord& record = own(any);
    const Method& method = *record.setup->method;
    if (record.sweeps_to_exact) return fmt::format("exact after {}", *record.sweeps_to_exact);
    if (method.style == SolveStyle::one_shot) return "one solve";
    if (record.sweeps_needed)
      return counted(*record.sweeps_needed, method.iteration_name) + " to 1%";
    return method.style == SolveStyle::iterating ? RecordView::remark_on(record) : "";
  }

  std::string why_no_curve(const Record& record) const override {
    return own(record).problem.size() == 0
               ? "Nothing touches in this frame, so there is nothing to solve."
               : RecordView::why_no_curve(record);
  }

 private:
  static const RowsRecord& own(const Record& record) {
    return dynamic_cast<const RowsRecord&>(record);
  }
};

}  // namespace

const RecordView& rows_view() {
  static const RowsView view;
  return view;
}

}  // namespace sweeplab
