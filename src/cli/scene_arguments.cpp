#include <iostream>

#include "cli/commands.hpp"
#include "lab/scene.hpp"

namespace sweeplab::cli {

Document SceneArguments::document() const {
  return with_assignments(open_document(scene), lane, assignments);
}

Lane SceneArguments::load(Purpose purpose) const {
  Lane loaded = load_lane(document(), lane, purpose);
  if (!loaded.notice.empty()) std::cerr << "note: " << loaded.notice << '\n';
  return loaded;
}

}  // namespace sweeplab::cli
