#include "base/text.hpp"
#include "view/records/rows/cone_figure.hpp"
#include "view/records/rows/system_figure.hpp"
#include "view/records/rows/view.hpp"

namespace sweeplab {
namespace {

/// What is known about c*, if that needs saying.
std::string describe_reference(const RecordedSolve& solve) {
  const Reference& reference = solve.reference;
  if (reference.status == Status::unique) return {};
  if (reference.status == Status::none) return "No forces meet every condition: there is no $c^*$.";
  if (!reference.has_answer())
    return "$c^*$ is unknown: the system is too large, or no answer was found. Bodies that are "
           "wedged into each other can have none.";
  if (solve.error_kind == ErrorKind::unique_part)
    return fmt::format(
        "Only {} of the {} exact forces are unique, and the error is measured on those.",
        std::ranges::count(reference.determined, true), reference.determined.size());
  return std::string(reference.is_approximate ? "Only an approximate $c^*$ was found, with a "
                                                "residual of up to 0.001% of the forces."
                     : reference.status == Status::multiple
                         ? "$c^*$ is not unique: many sets of forces are right."
                         : "An exact answer was found, and there may be others.") +
         (solve.error_kind == ErrorKind::nearest
              ? " The error is $\\max|c - c^*|$ for whichever is nearest."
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
  sheet.fact(!world.has_ties()      ? "undoes $β$ of the overlap"
             : !world.can_overlap() ? "undoes $β$ of the stretch"
                                    : "undoes $β$ of the errors",
             force(shares.correction));
  sheet.fact(world.is_column() && !world.shelf ? "$c^*_0$, in all" : "upward force, in all",
             force(shares.total()));
}

void write_retries(Sheet& sheet, std::span<const RetryCause> retries) {
  sheet.caption("SOLVED AGAIN");
  sheet.note(fmt::format(
      "This step was solved {}, and you see the last solve. The first {}. So the bodies were "
      "put back, and the contacts corrected. To see the first solve, set retries to 0 under More "
      "settings. Most game engines solve only once.",
      retries.size() == 1 ? "twice" : fmt::format("{} times", retries.size() + 1),
      wording_of(retries[0]).full));
}

std::vector<Sheet::Button> system_tabs(const Shot& shot, StageView& view) {
  std::vector<Sheet::Button> tabs;
  const auto offer = [&](SystemTab tab, const char* id, const char* label, const char* tip) {
    const auto choose = [&view, tab] {
      view.tab = tab;
      view.phase = tab == SystemTab::time_step ? StepPhase::tentative : StepPhase::none;
    };
    tabs.push_back({id, label, tip, choose, tab == view.tab});
  };
  offer(SystemTab::matrix, "system/A", "A",
        "The matrix of w = A c − b. With bodies it is J M⁻¹ Jᵀ.");
  if (!shot.state.world->moves()) {
    offer(SystemTab::split, "system/split", "D+L+U", "A's diagonal, and its two triangles.");
    return tabs;
  }
  offer(SystemTab::jacobian, "system/J", "J",
        "The Jacobian: a row for each constraint, and a column for each unknown velocity.");
  if (!shot.state.world->links.empty())
    offer(SystemTab::unscaled_jacobian, "system/unscaled", "unscaled",
          "J as it comes from C = ½(|e|² − ℓ²), before each link's row is divided by −|e|.");
  offer(SystemTab::masses, "system/M", "M",
        shot.trees() != nullptr ? "The mass matrix of the joint coordinates."
                                : "The mass matrix: each body's mass, and its moment of inertia.");
  offer(SystemTab::impulses, "system/impulses", "λ", "The same forces as impulses, in N s.");
  if (shot.has_phases())
    offer(SystemTab::time_step, "system/step", "step",
          "The whole time step, one part after another, with its arrows in the picture.");
  return tabs;
}

void draw_system_part(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  SystemTab tab = inspector.view.tab;
  if ((tab != SystemTab::split && !shot.state.world->moves()) ||
      (tab == SystemTab::time_step && shot.phase == StepPhase::none))
    tab = SystemTab::matrix;
  if (!sheet.is_slide())
    sheet.caption(shot.shows_other_rows() ? "THE " + capitals(shot.solve().name) : "THE SYSTEM",
                  system_tabs(shot, inspector.view));
  else if (tab != SystemTab::time_step)
    sheet.caption(tab == SystemTab::masses  ? "THE MASSES"
                  : shot.shows_other_rows() ? "THE ROWS OF THE " + capitals(shot.solve().name)
                                            : "THE ROWS");
  if (tab == SystemTab::time_step)
    write_phase(sheet, shot, inspector);
  else
    write_system(sheet, shot, tab, inspector);
}

}  // namespace

void draw_rows_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  if (shot.trees() != nullptr && !shot.shows_other_rows())
    sheet.part({"joints"}, [&] { write_joints(sheet, shot, inspector); });
  if (shot.rows.c.empty() && shot.phase == StepPhase::none && shot.trees() == nullptr) return;
  if (runs_script(*shot.setup->method))
    sheet.part({"update"}, [&] {
      sheet.script(script_of(shot.setup->settings.solver).text,
                   shot.rows.working ? shot.rows.working->line : 0);
    });
  if (!shot.record->retries.empty() && !inspector.view.for_print && !inspector.session.playing())
    sheet.part({"retries"}, [&] { write_retries(sheet, shot.record->retries); });
  if (!shot.rows.c.empty()) {
    sheet.part({"cone"}, [&] { write_cone(sheet, shot, inspector); });
    write_worksheet(sheet, shot, inspector);
    sheet.part({"impulses"}, [&] { write_solves(sheet, shot, inspector); });
  }
  sheet.part({"system"}, [&] { draw_system_part(sheet, shot, inspector); });
  if (shot.rows.c.empty()) return;
  sheet.part({"exact"}, [&] {
    if (shot.hides_exact || (inspector.session.playing() && !shot.exact().has_answer())) return;
    sheet.note(describe_reference(shot.solve()));
    if (const auto& shares = shot.solve().shares) draw_shares(sheet, *shares, shot.setup->world());
  });
  sheet.part({"table"}, [&] { write_sweep_table(sheet, shot, inspector); });
}

}  // namespace sweeplab
