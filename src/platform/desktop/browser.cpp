#include "platform/browser.hpp"

namespace sweeplab::platform {

Browser* browser() { return nullptr; }

}  // namespace sweeplab::platform
