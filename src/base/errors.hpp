#pragma once

#include <stdexcept>
#include <string>

namespace sweeplab {

/// Something the user can put right. The message names the place and the cure.
struct InputError : std::runtime_error {
  explicit InputError(const std::string& message, int faulty_line = 0)
      : std::runtime_error(message), line(faulty_line) {}
  bool operator==(const InputError& other) const {
    return std::string_view(what()) == other.what();
  }

  int line;  ///< From 1; 0 if the fault is not in a file.
};

inline InputError error_at_line(std::string_view file, int line, const std::string& message) {
  return InputError(std::string(file) + ":" + std::to_string(line) + ": " + message, line);
}

}  // namespace sweeplab
