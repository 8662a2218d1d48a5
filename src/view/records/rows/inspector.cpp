#include "base/text.hpp"
#include "view/records/rows/system_figure.hpp"
#include "view/records/rows/view.hpp"

namespace sweeplab {
namespace {

/// What is known about c*, if that needs saying.
std::string describe_reference(const Reference& reference) {
  if (reference.status == Status::unique) return {};
  if (reference.status == Status::none) return "No forces meet every condition: there is no c*.";
  if (reference.status == Status::unknown)
    return "c* is unknown: the system is too large, or no proof was found.";
  const auto known = std::ranges::count(reference.determined, true);
  if (known == 0) return "c* is not unique: many sets of forces are right.";
  return fmt::format(
      "Only {} of the {} exact forces are unique, and the error is measured on those.", known,
      reference.determined.size());
}

void choose_tab(Sheet& sheet, const Problem& problem, bool links, SystemTab& tab) {
  Sheet::TabbedCaption caption{"THE SYSTEM  w = A c − b", "THE SYSTEM", {}};
  std::vector<SystemTab> offered;
  const auto offer = [&](SystemTab choice, const Sheet::Tab& control) {
    offered.push_back(choice);
    caption.tabs.push_back(control);
  };
  if (problem.has_bodies()) {
    caption.width = links ? 185 : 90;
    offer(SystemTab::matrix, {"system/A", "A", "The Delassus matrix J M⁻¹ Jᵀ."});
    offer(SystemTab::jacobian,
          {"system/J", "J",
           "The Jacobian: a row for each constraint, and a column for each unknown velocity."});
    if (links)
      offer(SystemTab::unscaled_jacobian,
            {"system/unscaled", "unscaled",
             "J as it comes from C = ½(|e|² − d²), before each link's row is divided by −|e|."});
    offer(SystemTab::impulses, {"system/impulses", "λ", "The same forces as impulses, in N s."});
  }
  const auto now = std::ranges::find(offered, tab);
  const int chosen = sheet.tabbed_caption(
      caption, now == offered.end() ? 0 : static_cast<int>(now - offered.begin()));
  tab = offered.empty() ? SystemTab::matrix : offered[chosen];
}

void draw_system_part(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  choose_tab(sheet, *shot.rows.problem, !shot.state.world->links.empty(), inspector.tab);
  sheet.figure([&](Canvas& canvas) {
    const DrawnTable drawn = draw_system(canvas, shot, inspector.tab, sheet.pointer());
    inspector.hovered_row = std::max(inspector.hovered_row, drawn.row_at_pointer);
    return drawn.height;
  });
  if (shot.hides_exact || (inspector.playing && shot.exact().status == Status::unknown)) return;
  sheet.note(describe_reference(shot.exact()));
  if (shot.record->frame > 0 && shot.setup->settings.solver[setting::beta] > 0 &&
      shot.exact().status == Status::unique)
    sheet.note(
        "c* is not just the weight: it would also stop the motion, and undo β of the position "
        "error, in this one step.");
}

}  // namespace

void draw_rows_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  if (shot.rows.c.empty()) return;
  sheet.part("system", [&] { draw_system_part(sheet, shot, inspector); });
  sheet.part("table", [&] {
    sheet.caption(capitals(shot.setup->method->iteration_name) + "S SO FAR");
    sheet.figure([&](Canvas& canvas) {
      return draw_sweep_table(canvas, shot, inspector.hide_update, sheet.room_below()).height;
    });
  });
}

}  // namespace sweeplab
