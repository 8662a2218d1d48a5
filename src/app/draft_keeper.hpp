#pragma once

#include "app/app.hpp"

namespace sweeplab {

/// In a web page, keeps a link to all that is on show, so that a reload loses nothing. It does
/// nothing on the desktop, which asks before it closes.
class DraftKeeper {
 public:
  void follow(const App& app);

 private:
  /// Enough to tell cheaply whether the link would differ.
  struct Summary {
    std::shared_ptr<const Scene> scene;
    int step = 0;
    Bookmark::Opening opening;
    bool operator==(const Summary&) const = default;
  };
  std::optional<Summary> kept_;
  std::optional<Worker> packer_;
};

}  // namespace sweeplab
