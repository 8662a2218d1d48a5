#include "view/records/ipc/view.hpp"

#include "base/text.hpp"

namespace sweeplab::ipc {
namespace {

Explanation explain_ipc(const IpcRecord& record, Place place) {
  const Settings& switches = record.setup->settings.solver;
  const Search& search = record.history[place.iteration - 1].search;
  if (switches[setting::explicit_euler])
    return {{"x ← x + h v", "v ← v + h M⁻¹ f(x)"},
            {"Explicit Euler minimises nothing, and checks nothing."}};
  Explanation explanation{{switches[setting::gradient_descent] ? "M δ = −∇E" : "H δ = −∇E",
                           "max|δ| / h = " + with_unit(search.step_norm, "m/s", 3)},
                          {}};
  explanation.formula.push_back(switches[setting::no_ccd]
                                    ? "no CCD: α starts at 1"
                                    : "CCD bound: α ≤ " + rounded(search.ccd_bound));
  if (search.slope > 0)
    explanation.notes.push_back(
        fmt::format("∇E·δ = {} is positive: δ points uphill.", rounded(search.slope, 3)));
  if (place.moves == 1) {
    explanation.notes.push_back(fmt::format("Newton stops once max|δ| / h is under {}.",
                                            with_unit(record.parameters().tolerance, "m/s", 2)));
    return explanation;
  }
  const Search::Trial& trial = search.trials[place.moves - 2];
  explanation.formula.push_back(fmt::format("α = {}: ΔE = {}", rounded(trial.alpha),
                                            rounded(trial.energy - search.start_energy, 3)));
  const std::string needed = rounded(armijo_share * trial.alpha * search.slope, 3);
  if (trial.alpha != search.step)
    explanation.notes.push_back(
        fmt::format("Rejected: Armijo asks for ΔE ≤ {}, so α is halved.", needed));
  else if (trial.energy < search.start_energy)
    explanation.notes.push_back(fmt::format("Accepted: Armijo asks for ΔE ≤ {}.", needed));
  else
    explanation.notes.emplace_back("Accepted: any change in E is lost in rounding.");
  return explanation;
}

class IpcView final : public RecordView {
 public:
  bool suits(const Record& record) const override { return record.as<IpcRecord>() != nullptr; }

  Explanation explain(const Record& record, Place place, bool /*as_question*/) const override {
    return place.iteration == 0 ? explain_start(record, "x = xₙ")
                                : explain_ipc(*record.as<IpcRecord>(), place);
  }

  std::string describe_move(const Record& /*record*/, Place place,
                            const std::string& iteration) const override {
    return iteration +
           (place.moves == 1 ? " · direction" : fmt::format(" · trial {}", place.moves - 1));
  }

  void draw_overlay(Canvas& canvas, const Viewport& viewport, const Shot& shot) const override {
    draw_search(canvas, viewport, shot);
  }

  void draw_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector) const override {
    sheet.part("system", [&] { draw_ipc_inspector(sheet, shot, inspector); });
  }

  MeasureWording wording_of(std::string_view measure,
                            std::string_view /*iteration_name*/) const override {
    constexpr std::string_view work = "work, in evaluations";
    if (measure != "error") return {"Residual", "Newton step max|δ| / h", "m/s", work};
    return {"Error", "Distance from a tightly converged solve", "m", work,
            "   (against a tightly converged solve of this step)"};
  }
};

}  // namespace

const RecordView& view() {
  static const IpcView view;
  return view;
}

}  // namespace sweeplab::ipc
