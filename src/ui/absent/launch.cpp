// All of this layer, in a build with SWEEPLAB_GUI off.
#include "ui/launch.hpp"

namespace sweeplab::ui {

void run(const Launch& /*launch*/) {
  throw InputError(
      "this SweepLab was built without its window; its commands all work, and \"sweeplab --help\" "
      "lists them");
}

void photograph(const Launch& /*launch*/, const Photograph& /*settings*/,
                const std::function<void(Session&, const std::function<Image()>&)>& /*direct*/) {
  throw InputError(
      "--what window: this SweepLab was built without its window; use --what scene or --what plot");
}

}  // namespace sweeplab::ui
