#include "platform/browser.hpp"

#include "platform/store.hpp"
#include "platform/system.hpp"

namespace sweeplab::platform {

Browser* browser() { return nullptr; }

std::shared_ptr<Store> usual_store() {
  const std::filesystem::path folder = configuration_folder();
  return folder.empty() ? nullptr : store_in(folder);
}

}  // namespace sweeplab::platform
