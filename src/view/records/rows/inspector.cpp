#include "base/text.hpp"
#include "view/records/rows/system_figure.hpp"
#include "view/records/rows/view.hpp"

namespace sweeplab {
namespace {

/// What is known about c*, if that needs saying.
std::string describe_reference(const RowsRecord& record) {
  const Reference& reference = record.reference;
  if (reference.status == Status::unique) return {};
  if (reference.status == Status::none) return "No forces meet every condition: there is no c*.";
  if (!reference.has_answer())
    return "c* is unknown: the system is too large, or no answer was found. Bodies that are wedged "
           "into each other can have none.";
  if (record.error_kind == ErrorKind::unique_part)
    return fmt::format(
        "Only {} of the {} exact forces are unique, and the error is measured on those.",
        std::ranges::count(reference.determined, true), reference.determined.size());
  return std::string(reference.status == Status::multiple
                         ? "c* is not unique: many sets of forces are right."
                         : "An exact answer was found, and there may be others.") +
         (record.error_kind == ErrorKind::nearest
              ? " The error is max|c − c*| for whichever is nearest."
              : "");
}

/// Why c* is not just the weight, if it is not.
void draw_shares(Sheet& sheet, const ForceShares& shares, const World& world) {
  const double slight = 0.005 * std::max(std::abs(shares.weight), std::abs(shares.total()));
  if (std::max(std::abs(shares.motion), std::abs(shares.correction)) <= slight) return;
  const auto force = [&](double value) {
    return std::abs(value) < slight / 10 ? "0 N" : rounded(value, 3) + " N";
  };
  sheet.caption("WHAT c* IS FOR");
  sheet.fact("holds the weight", force(shares.weight));
  sheet.fact("stops the motion", force(shares.motion));
  sheet.fact(!world.has_ties()      ? "undoes β of the overlap"
             : !world.can_overlap() ? "undoes β of the stretch"
                                    : "undoes β of the errors",
             force(shares.correction));
  sheet.fact(world.is_column() ? "c*₀, in all" : "upward force, in all", force(shares.total()));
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
  if (shot.hides_exact || (inspector.playing && !shot.exact().has_answer())) return;
  sheet.note(describe_reference(*shot.rows_record));
  if (const auto& shares = shot.rows_record->shares)
    draw_shares(sheet, *shares, shot.setup->world());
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
