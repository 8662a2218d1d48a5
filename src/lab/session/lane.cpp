#include "lab/session/lane.hpp"

#include "base/text.hpp"
#include "lab/session/method_choice.hpp"
#include "lab/session/probes.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/driver.hpp"
#include "scene/fields.hpp"
#include "scene/migration.hpp"
#include "scene/objects/build.hpp"
#include "scene/scripts.hpp"
#include "scene/solver_fields.hpp"

namespace sweeplab {
namespace {

const Method& choose_method(const Section& scene, const World& world, Purpose purpose) {
  const Section solver = scene.section("solver");
  const Method& method = method_of(scene, world);
  const Settings asked = options_of(scene);
  const std::string reason = why_not_with(method, world, asked);
  if (reason.empty() ||
      (purpose == Purpose::show_system && !world.moves() && row_solver_of(method) != nullptr))
    return method;

  std::vector<std::string> able;
  for (const auto& other : all_methods())
    if (why_not_with(*other, world, asked).empty()) able.push_back(other->name);
  const Value& blamed =
      solver.has("method") ? solver["method"] : scene[scene.has("matrix") ? "matrix" : "objects"];
  if (world.is_in_space())  // The reason of a method that works there has its own cure.
    refuse(
        blamed,
        fmt::format("{} cannot run this scene: {}{}", method.name, reason,
                    method.works_in_space ? "" : "; set solver.method to " + joined(able, " or ")));
  const bool runs_in_bodies = method.why_not(world).empty();
  std::string cure = runs_in_bodies ? "set solver.coordinates to bodies" : "";
  if (!able.empty())
    cure += (runs_in_bodies ? ", or " : "") + ("set solver.method to " + joined(able, " or "));
  else if (!runs_in_bodies)
    cure =
        world.triangles.empty()
            ? "set solver.coordinates to bodies, and leave out solver.method"
            : "no method takes a solid together with links or joints, so remove one or the other";
  refuse(blamed, fmt::format("{} cannot run this scene: {}; {}", method.name, reason, cure));
}

/// The options that move or stiffen one body at a time.
void refuse_options_for_bodies(const Lane& lane) {
  const Section solver = lane.scene().section("solver");
  if (lane.settings.solver[setting::correction] == Correction::ngs)
    solver.refuse(
        "correction",
        "ngs moves the bodies one row at a time, which would pull the joints apart; set it "
        "to split, or set solver.coordinates to bodies");
  if (lane.settings.solver[setting::geometric_stiffness])
    solver.refuse("geometric_stiffness",
                  "this stiffens the rows of links, and in joint coordinates a tree's links have "
                  "none; set it to false, or set solver.coordinates to bodies");
}

void give_script(Lane& lane, const Document::Folder& folder, Purpose purpose) {
  const Section solver = lane.scene().section("solver");
  lane.settings.solver.script = read_script(solver, folder);
  try {
    if (purpose == Purpose::run)
      try_script(rows_foreseen(lane.start, lane.settings), lane.settings.solver);
  } catch (const ScriptFault& fault) {
    blame_script(solver, fault);
  }
}

/// Only the first lane must have something for every probe.
void place_probes(Lane& lane, int index) {
  for (const ProbeName& name : probes_of(lane.scene())) {
    if (const std::string why = why_no_probe(name, lane.world()); !why.empty() && index == 0)
      refuse(lane.scene()["probes"].items[lane.probes.size()], why);
    lane.probes.push_back(place_probe(name, lane.world()));
  }
}

bool same_values(const Value& a, const Value& b) {
  const bool is_live = a.key == "motor_speed" || a.key == "target";  // See follow_motors.
  return a.kind == b.kind && (a.number == b.number || is_live) && a.text == b.text &&
         a.key == b.key && std::ranges::equal(a.items, b.items, same_values);
}

/// An OBJ file can change while the scene's text does not.
bool same_hulls(const World& a, const World& b) {
  return a.dimensions == b.dimensions &&
         (!a.is_in_space() ||
          std::ranges::equal(a.bodies, b.bodies, [](const Body& one, const Body& other) {
            return one.shape3 && other.shape3
                       ? std::ranges::equal(one.shape3->parts, other.shape3->parts,
                                            std::ranges::equal, &Part::points, &Part::points)
                       : one.shape3 == other.shape3;
          }));
}

}  // namespace

Value checked_root(const Document& document) {
  Value root = patient_copy(document.root());
  // A newer scene may have keys that we do not know, so its version is looked at first.
  if (const Value* version = root.child("version")) {
    const double number =
        version->is(Value::Kind::text) ? parse_number(version->text).value_or(0) : version->number;
    if (number >= format_version + 1)
      refuse(*version, fmt::format("this scene is in format version {}, which is newer than this "
                                   "program's {}; install a newer SweepLab",
                                   all_digits(number), format_version));
  }
  check_and_tidy(root, scene_format());
  return root;
}

Value lane_root(const Value& root, int index) {
  Value result = patient_copy(root);
  if (index == 0) return result;
  const Value changes = Section(root, scene_format()).sections("compare")[index - 1]["set"];
  for (const Value& change : changes.items)
    for (const char* shared :
         {"compare", "sliders", "lesson", "version", "homework", "vary", "exercise", "probes"})
      if (folded(parse_path(change.key)[0]) == shared)
        throw PlacedError(
            change.key_begin,
            fmt::format(R"(every lane shares "{}"; set it outside "compare")", shared));
  // A lane's own script takes the place of the scene's file.
  if (changes.child("solver.script") != nullptr)
    set_path(result, scene_format(), Path{"solver", "script_file"}, {});
  apply_changes(result, scene_format(), changes);
  check_and_tidy(result, scene_format());
  return result;
}

Lane build_lane(const Value& root, const Document::Folder& folder, int index, Purpose purpose) {
  Lane lane;
  lane.root = lane_root(root, index);
  migrate(lane.root);
  lane.start = build_world(lane.scene(), folder);
  lane.method = &choose_method(lane.scene(), lane.world(), purpose);
  lane.ignored = notice_of_ignored_keys(lane.scene(), index, lane.world(), *lane.method);
  lane.states_sweeps = lane.scene().section("solver").has("sweeps");
  for (const AnySetting* setting : lane.method->settings)
    if (const Settings& defaults = lane.method->defaults;
        defaults.has(*setting) && !lane.scene().section("solver").has(setting->key))
      set_path(lane.root, scene_format(), Path{"solver", std::string(setting->key)},
               parse_json(setting_as_json(*setting, defaults.number(*setting))));
  if (options_of(lane.scene())[setting::coordinates] == Coordinates::joints &&
      lane.world().has_ties() && !lane.scene().section("solver").has("substeps"))
    set_path(lane.root, scene_format(), Path{"solver", "substeps"},
             parse_json(std::to_string(setting::usual_substeps_for_joints)));

  const Section scene = lane.scene();
  const Section naming = index == 0 ? scene : scene.sections("compare")[index - 1];
  lane.label = naming.has("label") ? naming.text("label") : lane.method->title;
  lane.note = naming.text("note");
  lane.dt = scene.number("dt");
  lane.settings.gravity = in_plane(gravity_of(scene));
  lane.settings.gravity_z = gravity_of(scene).z;
  lane.run_by(*lane.method);
  if (lane.is_in_joint_coordinates()) refuse_options_for_bodies(lane);
  lane.settings.h = lane.dt / lane.substeps();
  try {
    lane.notice = lane.method->prepare(lane.start, lane.settings);
  } catch (const ObjectError& error) {
    refuse(scene["objects"].items[error.object], error.what());
  }
  if (!lane.ignored.empty()) lane.notice += (lane.notice.empty() ? "" : " ") + lane.ignored;
  place_probes(lane, index);
  lane.settings.measures_forces = has_force_probe(lane.probes);
  if (runs_script(*lane.method)) give_script(lane, folder, purpose);
  return lane;
}

void Lane::run_by(const Method& chosen) {
  method = &chosen;
  read_settings(scene().section("solver"), chosen.settings, settings.solver);
  // Lanes are stepped side by side, so all have a K and an order of rows, even where neither has a
  // say in the answer.
  read_settings(scene().section("solver"), {&setting::sweeps, &setting::order, &setting::seed},
                settings.solver);
}

std::optional<double> Lane::number_at(const Path& path) const {
  const Target target = follow(root, scene_format(), path, 0);
  if (target.value->is(Value::Kind::number) || target.value->is(Value::Kind::flag))
    return target.value->number;
  if (!target.value->is(Value::Kind::null)) return std::nullopt;
  const std::string& name = target.field->name;
  if (name == "top_mass" || name == "end_mass") {
    Path sibling = path;
    sibling.back() = "mass";
    return number_at(sibling);
  }
  // An object's field may stand in for the setting of the same name.
  const AnySetting* setting = setting_named(name);
  return setting != nullptr && method->uses(*setting) ? settings.solver.number(*setting)
                                                      : std::nullopt;
}

bool can_continue(const Lane& before, const Lane& after) {
  const auto unchanged = [&](const char* key) {
    return same_values(before.scene()[key], after.scene()[key]);
  };
  return before.dt == after.dt && before.method == after.method && unchanged("matrix") &&
         unchanged("column") && unchanged("objects") && same_hulls(before.world(), after.world()) &&
         (after.world().moves() || unchanged("gravity"));
}

bool moves_alike(const Lane& before, const Lane& after) {
  const auto unchanged = [&](const char* key) {
    return to_json(before.scene()[key]) == to_json(after.scene()[key]);
  };
  return can_continue(before, after) && unchanged("solver") && unchanged("gravity") &&
         (before.world().joints.empty() || unchanged("objects")) &&
         script_of(before.settings.solver).text == script_of(after.settings.solver).text;
}

}  // namespace sweeplab
