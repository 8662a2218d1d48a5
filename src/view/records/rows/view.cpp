#include "view/records/rows/view.hpp"

#include "base/text.hpp"
#include "scene/markup/formula.hpp"
#include "view/records/rows/cone_figure.hpp"

namespace sweeplab {
namespace {

/// What is said once an iteration is over, whatever its stages were.
void add_closing_notes(Explanation& explanation, const RecordedSolve& solve,
                       const IterationReport& report, bool is_last) {
  if (report.searched_path)
    explanation.notes.emplace_back(
        "Friction had stalled the solve, so here it followed the forces through one change of a "
        "contact after another, as Lemke's method does.");
  if (report.least_forces)
    explanation.notes.emplace_back(
        "Some rows are redundant, and contradict each other a little. To meet them all would take "
        "enormous forces, so these are the least that come nearest.");

  std::vector<std::string> active;
  for (int i = 0; i < count(report.active) && active.size() < 13; ++i)
    if (report.active[i]) active.push_back(active.size() < 12 ? std::to_string(i) : "…");
  if (!report.active.empty() && report.step_length)
    explanation.notes.push_back(
        fmt::format("Active: {} of {}{}.", std::ranges::count(report.active, true),
                    counted(count(report.active), "row"),
                    active.empty() ? "" : " (" + joined(active, ", ") + ")"));
  explanation.notes.push_back(
      fmt::format("This took the work of {} sweeps.", rounded(report.work, 3)));
  if (report.smoothing > 0)
    explanation.notes.push_back(
        fmt::format("The corners of $F$ were smoothed by $σ = \\text{{{}}}$.",
                    with_unit(report.smoothing, "N", 2)));
  if (solve.solver != nullptr && !solve.solver->wording.remark.empty())
    explanation.notes.emplace_back(solve.solver->wording.remark);
  if (is_last && !solve.failure.empty())
    explanation.notes.push_back(
        fmt::format("The solve ends without converging, because {}.", solve.failure));
}

std::vector<std::string> sum_up(const RecordedSolve& solve, const IterationReport& report) {
  const RowSolver::Wording wording =
      solve.solver != nullptr ? solve.solver->wording : RowSolver::Wording{};
  std::vector<std::string> formula{std::string(wording.direction)};
  if (report.step_length)
    formula.push_back(
        fmt::format(R"({}, \quad α = {})", wording.move, math_number(*report.step_length, 3)));
  if (report.objective)
    formula.push_back(fmt::format("{} = {}", wording.objective, math_number(*report.objective)));
  return formula;
}

/// The formula, with its numbers put in.
std::string filled_in(std::string_view formula, std::span<const NamedValue> values, int row = 0) {
  const auto is_ascii_letter = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  };
  std::string text;
  for (std::size_t at = 0; at < formula.size(); ++at) {
    if (formula[at] != '#') {
      text += formula[at];
      continue;
    }
    const std::string_view rest = formula.substr(at + 1);
    const bool is_literal = rest.starts_with('{');
    const std::string_view name =
        is_literal
            ? rest.substr(0, rest.find('}') + 1)
            : std::string_view(rest.begin(), std::ranges::find_if_not(rest, is_ascii_letter));
    at += name.size();
    if (name == "i") {
      text += fmt::format("{{{}}}", row);
      continue;
    }
    const auto named = std::ranges::find(values, name, &NamedValue::name);
    const std::string number = math_number(
        named != values.end() ? named->number
        : is_literal          ? parse_number(name.substr(1, name.size() - 2)).value_or(std::nan(""))
                              : std::nan(""));
    const bool follows_sign = text.ends_with("+ ") || text.ends_with("- ") || text.ends_with("·");
    text += follows_sign && number.starts_with("−") ? "(" + number + ")" : number;
  }
  return text;
}

/// A stage for all the rows at once, or a whole iteration that was recorded without its stages.
Explanation explain_stage(const Record& record, const RowsMoment& moment, Place place,
                          bool as_question) {
  const Worksheet* sheet = moment.worksheet.get();
  if (as_question && sheet != nullptr && sheet->exercise)
    return {{filled_in(sheet->exercise->formula, sheet->values)}, {sheet->exercise->question}};

  const IterationReport& report = record.kept(place.iteration)->report;
  Explanation explanation{sum_up(*moment.solve, report), {}};
  if (sheet != nullptr && !sheet->formula.empty())
    explanation.formula = {filled_in(sheet->formula, sheet->values)};
  if (sheet != nullptr)
    std::ranges::copy_if(sheet->notes, std::back_inserter(explanation.notes),
                         [](const std::string& note) { return !note.empty(); });
  if (place.moves == record.moves_in(place.iteration))
    add_closing_notes(explanation, *moment.solve, report,
                      place.iteration == moment.solve->last_iteration());
  return explanation;
}

Explanation explain_working(const RowsMoment& moment, const Working& working) {
  Explanation explanation{{filled_in(working.formula, working.values,
                                     moment.update ? moment.update->row : working.row)},
                          {}};
  if (moment.update && moment.update->after != moment.update->unprojected)
    explanation.notes.push_back(fmt::format("The projection acted: {} became {}.",
                                            few_digits(moment.update->unprojected),
                                            few_digits(moment.update->after)));
  // A solver that shows its own text may ignore the limits.
  if (moment.update && working.line == 0 &&
      moment.problem->rows[moment.update->row].kind == RowKind::friction)
    explanation.notes.push_back(
        fmt::format("Friction is limited to ±{} N here.", few_digits(moment.update->limits.upper)));
  explanation.notes.insert(explanation.notes.end(), working.notes.begin(), working.notes.end());
  return explanation;
}

class RowsView final : public RecordView {
 public:
  bool suits(const Record& record) const override { return record.forces() != nullptr; }

  Explanation explain(const Record& record, Place place, bool as_question) const override {
    const RecordedSolve& forces = record.solves[0];
    if (forces.problem.size() == 0)
      return {{},
              {trees_of(forces.problem) != nullptr
                   ? "The trees hold every joint, and nothing else in this frame needs a row."
                   : "Nothing touches in this frame, so there are no rows."}};
    if (place.iteration == 0)
      return explain_start(
          record, max_abs(forces.problem.c) > 0 ? R"(c = \text{the last step's forces})" : "c = 0");
    const RecordedIteration* iteration = record.kept(place.iteration);
    if (iteration == nullptr)
      return {{},
              {fmt::format(
                  "Only the first {} were recorded in full. The picture shows the last forces.",
                  counted(count(record.solve_at(place.iteration).history),
                          record.setup->method->wording.iteration))}};

    const RowsMoment moment = record.rows_at(place);
    Explanation explanation =
        moment.working ? explain_working(moment, *moment.working)
        : moment.update && moment.partner && moment.problem->is_conical(moment.update->row)
            ? explain_cone(record, moment, as_question)
        : moment.update ? explain_update(record, moment, *moment.update, place, as_question)
                        : explain_stage(record, moment, place, as_question);
    if (!moment.solve->note.empty()) explanation.notes.push_back(moment.solve->note);
    if (moment.pass != nullptr && !moment.pass->note.empty())
      explanation.notes.emplace_back(moment.pass->note);
    if (const std::span<const int> groups = moment.solve->groups;
        moment.update && !groups.empty()) {
      const int group = groups[moment.update->row];
      explanation.notes.push_back(fmt::format(
          "This row is in group {} of {}, which has {}. An engine would update them at once.",
          group + 1, forces.group_count(), counted(std::ranges::count(groups, group), "row")));
    }
    return explanation;
  }

  std::string describe_move(const Record& record, Place place,
                            const std::string& iteration) const override {
    if (record.kept(place.iteration) == nullptr) return iteration;
    const RowsMoment moment = record.rows_at(place);
    // A solver that takes one shot has only its rounds to count.
    if (moment.worksheet && moment.solve->solver != nullptr &&
        moment.solve->solver->style == SolveStyle::one_shot)
      return moment.solve == record.forces()
                 ? moment.worksheet->name
                 : fmt::format("{} · {}", moment.solve->name, moment.worksheet->name);
    std::string text = iteration;
    if (moment.pass != nullptr && !moment.pass->name.empty())
      text += fmt::format(" · {}", moment.pass->name);
    if (moment.update) return fmt::format("{} · row {}", text, moment.update->row);
    if (moment.worksheet && !moment.worksheet->name.empty())
      return fmt::format("{} · {}", text, moment.worksheet->name);
    if (!moment.body) return text;
    const auto bodies = std::span(record.before.world->bodies).first(std::max(0, *moment.body));
    return *moment.body == Move::every_row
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

  std::string remark_on(const Record& record) const override {
    const RecordedSolve& forces = record.solves[0];
    const Method& method = *record.setup->method;
    if (forces.sweeps_to_exact) return fmt::format("exact after {}", *forces.sweeps_to_exact);
    if (method.style == SolveStyle::one_shot) return "one solve";
    if (forces.sweeps_needed)
      return counted(*forces.sweeps_needed, method.wording.iteration) + " to 1%";
    for (int k = 1; k <= forces.iterations && method.style == SolveStyle::iterating; ++k)
      if (record.samples[k].error.value_or(infinity) <=
          tolerances::nearly_solved * forces.error_of_no_forces.value_or(0))
        return counted(k, method.wording.iteration) + " to 1%";
    if (!forces.failure.empty()) return RecordView::remark_on(record) + ", not converged";
    return method.style == SolveStyle::iterating ? RecordView::remark_on(record) : "";
  }

  std::string why_no_curve(const Record& record) const override {
    return record.solves[0].problem.size() == 0
               ? "Nothing touches in this frame, so there is nothing to solve."
               : RecordView::why_no_curve(record);
  }
};

}  // namespace

const RecordView& rows_view() {
  static const RowsView view;
  return view;
}

}  // namespace sweeplab
