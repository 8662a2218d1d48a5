#pragma once

#include <functional>

#include "platform/browser.hpp"
#include "platform/store.hpp"

namespace sweeplab {

/// All that the app needs from the window around it. A test can leave any of it out.
struct Host {
  std::function<void()> wake = {};  ///< Any thread may call it, when there is news.
  std::function<void(const std::string&)> set_clipboard = [](const std::string&) {};
  platform::Browser* browser = nullptr;         ///< Null on the desktop.
  std::shared_ptr<platform::Store> store = {};  ///< Null if nothing can outlast the window.
};

}  // namespace sweeplab
