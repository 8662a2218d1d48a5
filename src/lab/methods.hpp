#pragma once

#include <span>
#include <string>

#include "solvers/solver.hpp"
#include "world/world.hpp"

namespace sweeplab {

/// Which time step a method uses.
enum class Family { rows, tgs, ffd, ipc };

/// One choice of `solver.method`.
struct Method {
  std::string name;
  std::string alias;
  std::string title;
  std::string summary;
  Family family = Family::rows;
  RowSolver::Style style = RowSolver::Style::sweeping;
  const RowSolver* solver = nullptr;  ///< For the rows family.
  std::string settings;               ///< The "solver" keys that apply, with spaces between.
  std::string defaults;  ///< A JSON section: where its defaults differ from the table's.

  bool uses(std::string_view key) const;
  bool goes_by_rows() const { return style == RowSolver::Style::sweeping; }
  /// What one step of its solve is called: "sweep", "iteration", "substep" or "phase".
  std::string_view iteration_name() const;
};

std::span<const Method> all_methods();
/// By name or alias, which must exist.
const Method& method_named(std::string_view name);

/// Why the method cannot run this world, or nothing if it can.
std::string why_not(const Method& method, const World& world);

/// The scene format, with these methods' names.
const Rule& scene_format();

}  // namespace sweeplab
