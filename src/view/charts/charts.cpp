#include "view/charts/charts.hpp"

#include "base/text.hpp"
#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {

void PlotChoice::adopt(const Section& section) {
  if (section.text("plot") == "probes" || section.has("probe") || section.has("against"))
    *this = {.name = "probes",
             .log = {},
             .probe = folded(section.text("probe")),
             .against = folded(section.text("against"))};
  if (section.has("plot") && section.text("plot") != "probes") *this = {section.text("plot"), {}};
  if (section.has("log")) log = section.flag("log");
  if (section.has("x_axis")) x_axis = x_axis_named(section.text("x_axis"));
}

std::string PlotChoice::key() const {
  return name == "probes" ? fmt::format("{}:{}:{}", name, probe, against) : name;
}

PlotChoice PlotChoice::from_key(std::string_view key) {
  std::vector<std::string_view> parts = split(key, ':');
  parts.resize(3);
  return {.name = std::string(parts[0]),
          .log = {},
          .probe = std::string(parts[1]),
          .against = std::string(parts[2])};
}

bool PlotChoice::suits(const Scene& scene) const {
  const auto is_there = [&](const std::string& wanted) {
    return wanted.empty() || std::ranges::count(scene.lanes[0]->probes, wanted, &Probe::name) > 0;
  };
  return std::ranges::count(plots_for(scene), name) > 0 && is_there(probe) && is_there(against);
}

PlotChoice opening_plot(const Scene& scene) {
  PlotChoice choice;
  if (scene.lanes[0]->method->trace_columns.empty()) choice.name = "energy";
  if (!scene.lanes[0]->probes.empty()) choice.name = "probes";
  const Section view = scene.section().section("view");
  if (const PlotChoice tests{"tests", {}};
      prelude_of(view, scene.lanes[0]->world()).is_of_collisions() && tests.suits(scene))
    choice = tests;
  choice.adopt(view);
  return choice;
}

std::vector<std::string> plots_for(const Scene& scene) {
  const auto measured = [&](std::string_view name) {
    return std::ranges::any_of(
        scene.lanes, [&](const auto& lane) { return lane->method->measures(*metric_named(name)); });
  };
  const World& world = scene.lanes[0]->world();
  const bool rows = std::ranges::any_of(
      scene.lanes, [](const auto& lane) { return with_rows(*lane->method) != nullptr; });
  std::vector<std::string> names;
  const auto add = [&](const char* name, bool wanted) {
    if (wanted) names.emplace_back(name);
  };
  add("error", true);
  add("residual", true);
  add("velocity", rows && world.content == Content::objects);
  add("correction", std::ranges::any_of(scene.lanes, [](const auto& lane) {
        return lane->settings.solver[setting::correction] != Correction::baumgarte;
      }));
  add("path", world.content == Content::matrix ? world.problem->size() == 2
                                               : world.is_column() && world.bodies.size() == 3);
  if (!std::ranges::any_of(scene.lanes, [](const auto& lane) { return lane->world().moves(); }))
    return names;
  add("tests", world.content == Content::objects && world.has_shapes());
  add("probes", !scene.lanes[0]->probes.empty());
  add("energy", true);
  add("energies", true);
  add("stretch", world.can_stretch());
  add("pin_gap", !world.joints.empty());
  add("sag", true);
  add("overlap", world.can_overlap());
  add("min_gap", measured("min_gap"));
  add("iterations", true);
  add("momentum", true);
  add("coupled_error", measured("coupled_error"));
  add("passes", std::ranges::any_of(scene.lanes, &Lane::is_in_joint_coordinates));
  add("cost", true);
  return names;
}

std::string plot_title(std::string_view name) {
  if (const MetricInfo* metric = metric_named(name)) return std::string(metric->title);
  return name == "error"        ? "max|c − c*|"
         : name == "nearest"    ? "max|c − nearest c*|"
         : name == "residual"   ? "Residual"
         : name == "velocity"   ? "Velocity error"
         : name == "correction" ? "Left to correct"
         : name == "path"       ? "Path"
         : name == "energies"   ? "Energy by kind"
         : name == "probes"     ? "Probes"
         : name == "tests"      ? "Box tests"
         : name == "cost"       ? "Time per step"
                                : "Sweeps needed";
}

Chart chart_of(const Session& session, const PlotChoice& choice, const Theme& theme) {
  if (choice.name == "path") return path_chart(session, choice.show_future, theme);
  if (choice.name == "energies") return energies_chart(session, theme);
  if (choice.name == "probes") return probe_chart(session, choice, theme);
  if (choice.name == "tests") return tests_chart(session, choice, theme);
  if (choice.name == "cost") return cost_chart(session, choice, theme);
  return choice.of_one_solve() ? solve_chart(session, choice, theme)
                               : history_chart(session, choice, theme);
}

}  // namespace sweeplab
