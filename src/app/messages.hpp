#pragma once

#include <functional>
#include <optional>

#include "base/errors.hpp"

namespace sweeplab {

/// What the banner has to say.
struct Messages {
  std::optional<InputError> error;
  std::string notice;

  /// Whatever `action` throws becomes the error.
  void guarded(const std::function<void()>& action) {
    try {
      action();
    } catch (const std::exception& failure) {
      error = InputError(failure.what());
    }
  }
};

}  // namespace sweeplab
