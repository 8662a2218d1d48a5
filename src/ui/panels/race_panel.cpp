#include "app/files/exports.hpp"
#include "app/running/races.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

void draw_entrants(Widgets& ui, Races& races, const Lane& lane) {
  const std::vector<const Method*> methods = methods_that_race(lane);
  const double column = ui.look.px(148);
  const int columns = std::max(1, static_cast<int>(Widgets::room() / column));
  const Vec2 corner = Widgets::pen();
  for (int i = 0; i < count(methods); ++i) {
    const int line = i / columns;
    ImGui::SetCursorScreenPos(im(corner + Vec2{column * (i % columns), ui.look.px(28) * line}));
    if (ui.checkbox({"race/" + methods[i]->name, methods[i]->name, methods[i]->summary},
                    races.is_entered(*methods[i])))
      races.toggle(*methods[i]);
  }
}

void draw_axis_menus(Widgets& ui, RaceView& view, const Race& race) {
  constexpr std::array axes{"By iterations", "By work", "By time"};
  constexpr std::array measures{"Error", "Residual"};
  ui.menu({"race/x-axis", axes[static_cast<int>(view.x_axis)],
           "Iterations differ in cost, so work and time are fairer."},
          [&] {
            for (int i = 0; i < count(axes); ++i)
              if (ui.item({fmt::format("race/x-axis/{}", x_axis_names[i]), axes[i], ""},
                          view.x_axis == static_cast<XAxis>(i)))
                view.x_axis = static_cast<XAxis>(i);
          });
  Widgets::flow(ui.button_width("Residual ▾"));
  ui.menu({"race/measure", measures[static_cast<int>(race.measurable(view.measure))],
           "What to plot, and to rank by.", race.error_of_no_forces.has_value()},
          [&] {
            for (int i = 0; i < count(measures); ++i)
              if (ui.item({"race/measure/" + folded(measures[i]), measures[i], ""},
                          view.measure == static_cast<RaceMeasure>(i)))
                view.measure = static_cast<RaceMeasure>(i);
          });
}

void write_standings(Sheet& sheet, const Race& race, RaceView view) {
  const std::vector<Standing> lines = standings(race, view);
  NumberTable table{
      .corner = "solver", .row_heads = {}, .columns = {{"to 1%", {}}, {"to $10^{-6}$", {}}}};
  for (const Standing& line : lines) {
    table.row_heads.push_back(line.entry->label);
    for (const int goal : {0, 1}) table.columns[goal].cells.push_back(line.cell(goal));
  }
  sheet.table(table);
  sheet.note(describe_standings(race, view));
  for (const Standing& line : lines)
    if (!line.entry->shortfall.empty())
      sheet.note(fmt::format("{}: {}.", line.entry->method->name, line.entry->shortfall));
}

}  // namespace

void draw_race(Widgets& ui, Races& races, const Lane& lane, Exports& exports) {
  draw_entrants(ui, races, lane);
  if (ui.button({"race/run", "Race",
                 "Give the bold lane's rows, at this frame, to each solver that is ticked."},
                Emphasis::primary))
    races.run();
  const Race* race = races.result();
  if (race == nullptr)
    return ui.note(
        "Lanes drift apart, so their curves are of different problems. A race gives one problem to "
        "every solver.");
  Widgets::flow(ui.button_width("By iterations ▾"));
  draw_axis_menus(ui, races.view, *race);
  ui.note(races.describe_result());
  ui.sheet([&](Sheet& sheet) { write_standings(sheet, *race, races.view); });
  ui.gap(4);
  if (ui.button({"race/figure", "Save the plot…", "As SVG or PNG."}))
    exports.write_figure("Save the race's plot", "-race.svg",
                         draw_study_figure(race_chart(*race, races.view, ui.theme()), ui.theme()));
  Widgets::flow(ui.button_width("Save as CSV…"));
  if (ui.button({"race/csv", "Save as CSV…", "As \"sweeplab race\" prints it."}))
    exports.write_file("Save the race", "-race.csv",
                       [saved = *race](const std::filesystem::path&) { return race_csv(saved); });
}

}  // namespace sweeplab::ui
