#pragma once

#include <functional>
#include <optional>

#include "base/errors.hpp"

namespace sweeplab {

/// What the banner has to say.
struct Messages {
  std::optional<InputError> error;
  std::string notice;

  /// A button beside one message, for as long as that is on show.
  struct Offer {
    std::string message;
    std::string label;
    std::function<void()> act;
  };
  std::optional<Offer> offer = {};
  void tell(const std::string& text, std::string label, std::function<void()> act) {
    notice = text;
    offer = {text, std::move(label), std::move(act)};
  }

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
