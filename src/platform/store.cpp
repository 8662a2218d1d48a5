#include "platform/store.hpp"

#include "base/errors.hpp"
#include "platform/files.hpp"

namespace sweeplab::platform {
namespace {

class FolderStore final : public Store {
 public:
  explicit FolderStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  std::vector<std::string> names() const override {
    std::vector<std::string> found;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end;
         entry.increment(error))
      found.push_back(to_utf8(entry->path().filename()));
    return found;
  }

  std::optional<std::string> read(const std::string& name) const override {
    try {
      return read_text_file(folder_ / path_from_utf8(name));
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  void write(const std::string& name, const std::string& text) override {
    if (text.size() > max_file_bytes) throw InputError("it is too large to be read back");
    std::error_code ignored;  // Writing the file reports any failure.
    std::filesystem::create_directories(folder_, ignored);
    write_file_atomically(folder_ / path_from_utf8(name), text);
  }

  void remove(const std::string& name) override {
    std::error_code ignored;
    std::filesystem::remove(folder_ / path_from_utf8(name), ignored);
  }

  std::string describe(const std::string& name) const override {
    return to_utf8(folder_ / path_from_utf8(name));
  }

 private:
  std::filesystem::path folder_;
};

}  // namespace

std::shared_ptr<Store> store_in(std::filesystem::path folder) {
  return std::make_shared<FolderStore>(std::move(folder));
}

}  // namespace sweeplab::platform
