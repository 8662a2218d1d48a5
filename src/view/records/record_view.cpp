#include "view/records/record_view.hpp"

#include "base/text.hpp"
#include "scene/markup/formula.hpp"
#include "view/charts/charts.hpp"
#include "view/records/ffd/view.hpp"
#include "view/records/ipc/view.hpp"
#include "view/records/rows/view.hpp"

namespace sweeplab {

const RecordView& view_of(const Record& record) {
  static const RecordView general;
  for (const RecordView* view : {&rows_view(), &ffd::view(), &ipc::view()})
    if (view->suits(record)) return *view;
  return general;
}

Explanation RecordView::explain(const Record& record, Place place, bool /*as_question*/) const {
  Explanation explanation{{}, {record.setup->method->summary}};
  for (const std::string& name : record.setup->method->trace_columns)
    if (const auto value = record.value_of({name, {}, place.iteration}))
      explanation.formula.push_back(fmt::format(R"(\text{{{}}} &= {})", name, math_number(*value)));
  return explanation;
}

std::string RecordView::describe_end(const Record& record) const {
  return fmt::format("after {}{}",
                     counted(record.solving_iterations(), record.setup->method->wording.iteration),
                     record.solve_named(solve_name::bounce) != nullptr ? " and a bounce" : "");
}

MeasureWording RecordView::wording_of(std::string_view measure,
                                      std::string_view iteration_name) const {
  const std::string name = measure == "error" ? "Error" : plot_title(measure);
  return {name, fmt::format("{} per {}", name, iteration_name), ""};
}

std::string RecordView::remark_on(const Record& record) const {
  return counted(record.solving_iterations(), record.setup->method->wording.iteration);
}

std::string RecordView::why_no_curve(const Record& /*record*/) const {
  return "The exact answer is not known here, so there is no error to plot.";
}

Explanation explain_move(const Record& record, Place place, bool as_question) {
  return view_of(record).explain(record, record.clamped(place), as_question);
}

std::string describe_place(const Record& record, Place place) {
  if (place == solve_end) return view_of(record).describe_end(record);
  place = record.clamped(place);
  std::string text = fmt::format("{} {} of {}", record.setup->method->wording.iteration,
                                 place.iteration, record.solving_iterations());
  if (place.iteration > record.solving_iterations()) {
    const RecordedSolve& solve = record.solve_at(place.iteration);
    text = fmt::format("{} · {} {} of {}", solve.name, name_of_iteration(record, solve),
                       place.iteration - solve.earlier_iterations, solve.iterations);
  }
  return place.iteration == 0 ? text : view_of(record).describe_move(record, place, text);
}

std::string_view name_of_iteration(const Record& record, const RecordedSolve& solve) {
  return solve.solver != nullptr ? solve.solver->iteration
                                 : record.setup->method->wording.iteration;
}

Explanation explain_start(const Record& record, const std::string& formula) {
  return {{formula},
          {record.iterations() > 0 ? "This is the start. The blue buttons step through the solve."
                                   : "The solve makes no moves."}};
}

MeasureWording force_wording(std::string_view measure, std::string_view iteration_name) {
  return {plot_title(measure), fmt::format("{} per {}", plot_title(measure), iteration_name),
          measure == "error" || measure == "nearest" ? "N"
          : measure == "correction"                  ? "m"
          : measure == "velocity"                    ? "m/s"
                                                     : "m/s²",
          "work, in sweeps"};
}

}  // namespace sweeplab
