#include "lab/methods.hpp"

#include "base/text.hpp"
#include "scene/fields.hpp"
#include "solvers/table.hpp"

namespace sweeplab {
namespace {

using Style = RowSolver::Style;

std::vector<Method> make_methods() {
  constexpr std::string_view stepping = "beta warm_start substeps slop speculative";
  std::vector<Method> methods;
  methods.reserve(solvers::all.size() + 3);
  for (const RowSolver* solver : solvers::all)
    methods.push_back({std::string(solver->name), std::string(solver->alias),
                       std::string(solver->title), std::string(solver->summary), Family::rows,
                       solver->style, solver,
                       fmt::format("{} {} {}", solver->style == Style::one_shot ? "" : "sweeps",
                                   stepping, solver->settings),
                       fmt::format(R"({{"sweeps": {}}})", solver->default_sweeps)});
  methods.push_back({"tgs", "", "Temporal Gauss-Seidel",
                     "K small steps of one sweep each, instead of one step of K sweeps.",
                     Family::tgs, Style::sweeping, nullptr,
                     fmt::format("sweeps {} {}", stepping, solvers::pgs.settings), "{}"});
  methods.push_back({"ffd", "", "Fast Frictional Dynamics",
                     "No sweeps: each body projects its own velocity, once.", Family::ffd,
                     Style::one_shot, nullptr,
                     "beta substeps slop friction_model jam_rule push_out",
                     R"({"beta": 0.1, "substeps": 4, "slop": 0.002})"});
  methods.push_back({"ipc", "", "Incremental Potential Contact",
                     "Minimises an energy with a barrier, so that nothing ever overlaps.",
                     Family::ipc, Style::iterating, nullptr,
                     "sweeps substeps d_hat kappa tolerance eps_v affine_stiffness no_ccd "
                     "no_projection gradient_descent explicit_euler",
                     R"({"sweeps": 500})"});
  return methods;
}

std::string why_not_explicit(const Method& method, const World& world) {
  if (method.family != Family::rows || method.solver->needs_bodies)
    return "it needs bodies that move, and this scene has only A and b";
  if (method.style == Style::sweeping)
    for (int i = 0; i < count(world.system.rows); ++i)
      if (entry_at(world.system.rows[i], i) == 0)
        return fmt::format("row {} has a zero diagonal, which a sweep would divide by", i);
  return {};
}

}  // namespace

bool Method::uses(std::string_view key) const {
  const auto keys = words(settings);
  return std::ranges::find(keys, key) != keys.end();
}

std::string_view Method::iteration_name() const {
  if (family == Family::ffd) return "phase";
  if (family == Family::tgs) return "substep";
  return style == Style::sweeping ? "sweep" : "iteration";
}

std::span<const Method> all_methods() {
  static const std::vector<Method> methods = make_methods();
  return methods;
}

const Method& method_named(std::string_view name) {
  for (const Method& method : all_methods())
    if (method.name == name || method.alias == name) return method;
  throw std::logic_error(fmt::format("no method is called {}", name));
}

std::string why_not(const Method& method, const World& world) {
  if (!world.moves()) return why_not_explicit(method, world);
  if (method.family != Family::ipc && world.has(Form::node)) return "springs need ipc";
  if (method.family != Family::ipc && method.family != Family::ffd) return {};
  if (world.is_column())
    return "it needs free shapes, such as a \"stack\" object, and not a column";
  return world.links.empty() ? "" : "it does not handle links or chains";
}

const Rule& scene_format() {
  static const Rule rule = [] {
    std::vector<std::string> names;
    for (const Method& method : all_methods()) {
      names.push_back(method.name);
      if (!method.alias.empty()) names.push_back(method.alias);
    }
    return scene_rule(names);
  }();
  return rule;
}

}  // namespace sweeplab
