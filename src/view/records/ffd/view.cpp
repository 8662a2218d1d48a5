#include "view/records/ffd/view.hpp"

#include "base/text.hpp"

namespace sweeplab::ffd {
namespace {

Explanation explain_ffd(const FfdRecord& record, int phase) {
  if (phase == 1)
    return {{"x ← x + (h/2) u", "u ← u + h g"},
            {"Published: half a step of motion, then a whole step of gravity."}};
  if (phase == 2)
    return {{counted(count(record.pairs), "nearby pair")},
            {"Published: a spatial hash finds the bodies that might touch."}};
  if (phase == 3)
    return {{counted(count(record.contacts), "contact point")},
            {"Only bodies that already touch have contacts: FFD does not look ahead."}};
  if (phase == 5)
    return {{"x ← x + (h/2) u⁺"}, {"Published: the second half step, with the new velocities."}};
  return {{"r = argmin ‖r‖², N·r ≥ q", "u⁺ = u + r + δ + e r"},
          {"Published: each body solves alone. r is the least change that its contacts' normals N "
           "allow, δ is friction and e the bounce."}};
}

class FfdView final : public RecordView {
 public:
  bool suits(const Record& record) const override { return record.as<FfdRecord>() != nullptr; }

  Explanation explain(const Record& record, Place place, bool /*as_question*/) const override {
    return place.iteration == 0 ? explain_start(record, "u = (vx, vy, ω)")
                                : explain_ffd(*record.as<FfdRecord>(), place.iteration);
  }

  std::string describe_move(const Record& /*record*/, Place place,
                            const std::string& /*iteration*/) const override {
    constexpr std::array names{"half step", "spatial hash", "contact points", "resolution",
                               "half step"};
    return fmt::format("phase {} · {}", place.iteration, names[place.iteration - 1]);
  }

  std::string describe_end(const Record& /*record*/) const override { return "solved"; }

  void draw_overlay(Canvas& canvas, const Viewport& viewport, const Shot& shot) const override {
    draw_phase(canvas, viewport, shot);
  }

  void draw_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector) const override {
    sheet.part("system", [&] { draw_ffd_inspector(sheet, shot, inspector); });
  }

  // It has no curve of its own, and so shares the plot of the lanes that do.
  MeasureWording wording_of(std::string_view measure,
                            std::string_view iteration_name) const override {
    return force_wording(measure, iteration_name);
  }

  std::string why_no_curve(const Record& /*record*/) const override {
    return "FFD has no sweeps to plot. Its measures are under \"Over time\".";
  }
};

}  // namespace

const RecordView& view() {
  static const FfdView view;
  return view;
}

}  // namespace sweeplab::ffd
