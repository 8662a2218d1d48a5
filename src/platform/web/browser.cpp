#include "platform/browser.hpp"

#include "base/text.hpp"
#include "platform/web/page.hpp"

namespace sweeplab::platform {
namespace {

class ThisPage final : public Browser {
 public:
  void open_file_picker() override { page_open_file_picker(); }
  void download(std::span<const std::filesystem::path> files) override {
    page_download(joined(std::vector<std::string>(files.begin(), files.end()), "\n").c_str());
  }

  void keep_configuration(const std::filesystem::path& file) override {
    page_keep_configuration(file.c_str());
  }
  void keep_draft(const std::string& link, bool unsaved) override {
    page_keep_draft(link.c_str(), unsaved);
  }
  void mark_draft_stale() override { page_mark_draft_stale(); }

  std::string address() const override { return take_text(page_address()); }
  std::string html() const override { return take_text(page_html()); }
  std::string own_scene() const override { return take_text(page_own_scene()); }
};

}  // namespace

Browser* browser() {
  static ThisPage page;
  return &page;
}

}  // namespace sweeplab::platform
