#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace sweeplab::platform {

/// Named texts that outlast the window: preferences, drafts and answers. Other windows and tabs use
/// the same ones at the same time, so each text is replaced whole or not at all.
class Store {
 public:
  virtual ~Store() = default;

  virtual std::vector<std::string> names() const = 0;
  /// Nothing if there is no such text, or it cannot be read.
  virtual std::optional<std::string> read(const std::string& name) const = 0;
  /// Throws InputError, which says why it could not.
  virtual void write(const std::string& name, const std::string& text) = 0;
  virtual void remove(const std::string& name) = 0;
  /// What a message calls that text.
  virtual std::string describe(const std::string& name) const { return name; }
};

/// One file for each text. The folder is made when it is first needed.
std::shared_ptr<Store> store_in(std::filesystem::path folder);
/// The user's configuration folder, or the browser's storage. Null if there is neither.
std::shared_ptr<Store> usual_store();

}  // namespace sweeplab::platform
