#include <iostream>

#include "cli/commands.hpp"
#include "lab/document/assignments.hpp"
#include "lab/document/sources.hpp"
#include "lab/session/scene.hpp"

namespace sweeplab::cli {

Document SceneArguments::document() const {
  return with_assignments(open_document(scene), lane, assignments);
}

Lane SceneArguments::load(Purpose purpose) const {
  const Document changed = document();
  try {
    Lane loaded = load_lane(changed, lane, purpose);
    if (!loaded.notice.empty()) std::cerr << "note: " << loaded.notice << '\n';
    return loaded;
  } catch (const InputError& error) {
    if (assignments.empty() || error.line == 0) throw;
    // The place is one in the changed text. If the file alone loads, the fault is the option's.
    load_lane(open_document(scene), lane, Purpose::show_system);
    const std::string_view message = error.what();
    throw InputError(fmt::format("{}, with --set: {}", changed.name(),
                                 message.substr(message.find(": ", changed.name().size()) + 2)));
  }
}

}  // namespace sweeplab::cli
