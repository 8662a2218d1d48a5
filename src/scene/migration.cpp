#include "scene/migration.hpp"

#include "scene/fields.hpp"
#include "scene/section.hpp"

namespace sweeplab {

bool has_older_integrator(const Value& root) {
  return Section(root, scene_format()).section("solver").flag("explicit_euler");
}

void migrate(Value& root) {
  if (has_older_integrator(root))
    set_path(root, scene_format(), Path{"solver", "integrator"}, parse_json(R"("explicit-euler")"));
}

}  // namespace sweeplab
