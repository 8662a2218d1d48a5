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
    bool is_private = false;  ///< Of no use to a class, so it is dropped while presenting.
  };
  std::optional<Offer> offer = {};
  void tell(const std::string& text, std::string label, std::function<void()> act) {
    notice = text;
    offer = {text, std::move(label), std::move(act)};
  }

  void drop_private_offer() {
    if (offer && offer->is_private && offer->message == notice) notice.clear();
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
