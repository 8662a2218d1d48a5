#include "scene/migration.hpp"

#include "base/text.hpp"
#include "scene/fields.hpp"
#include "scene/section.hpp"

namespace sweeplab {

void migrate(Value& root) {
  if (Section(root, scene_format()).section("solver").flag("explicit_euler"))
    set_path(root, scene_format(), Path{"solver", "integrator"}, parse_json(R"("explicit-euler")"));
}

std::optional<std::string> older_key_for(std::string_view path) {
  if (folded(path) == "solver.integrator") return "solver.explicit_euler";
  return std::nullopt;
}

}  // namespace sweeplab
