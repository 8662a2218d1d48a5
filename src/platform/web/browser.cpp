#include "platform/browser.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "platform/store.hpp"
#include "platform/web/page.hpp"

namespace sweeplab::platform {
namespace {

class ThisPage final : public Browser {
 public:
  void open_file_picker() override { page_open_file_picker(); }
  void download(const std::filesystem::path& file) override { page_download(file.c_str()); }
  void download_text(const std::string& name, const std::string& text) override {
    page_download_text(name.c_str(), text.c_str());
  }
  void copy(const std::string& text, const std::string& news) override {
    page_copy(text.c_str(), news.c_str());
  }

  void remember_tab(const std::string& text) override { page_remember_tab(text.c_str()); }
  std::string recall_tab() const override { return take_text(page_recall_tab()); }
  void set_work_at_risk(bool at_risk) override { page_set_work_at_risk(at_risk); }

  std::string address() const override { return take_text(page_address()); }
  std::string html() const override { return take_text(page_html()); }
  std::string own_scene() const override { return take_text(page_own_scene()); }
};

class BrowserStore final : public Store {
 public:
  std::vector<std::string> names() const override {
    const std::string all = take_text(page_stored_names());
    const std::vector<std::string_view> found = words(all);
    return {found.begin(), found.end()};
  }
  std::optional<std::string> read(const std::string& name) const override {
    std::string text = take_text(page_read_stored(name.c_str()));
    return text.empty() ? std::nullopt : std::optional(std::move(text));
  }
  void write(const std::string& name, const std::string& text) override {
    if (!page_store(name.c_str(), text.c_str()))
      throw InputError("the browser's storage is blocked or full");
  }
  void remove(const std::string& name) override { page_remove_stored(name.c_str()); }
};

}  // namespace

Browser* browser() {
  static ThisPage page;
  return &page;
}

std::shared_ptr<Store> usual_store() { return std::make_shared<BrowserStore>(); }

}  // namespace sweeplab::platform
