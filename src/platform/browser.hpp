#pragma once

#include <filesystem>
#include <string>

namespace sweeplab::platform {

/// What stands in for the disk when SweepLab is a web page. Its own files are only in memory, so
/// they come in through a picker and go out as downloads.
class Browser {
 public:
  virtual ~Browser() = default;

  /// The answer comes as an event, if the user gives one.
  virtual void open_file_picker() = 0;
  /// A browser never says whether a download came about.
  virtual void download(const std::filesystem::path& file) = 0;
  virtual void download_text(const std::string& name, const std::string& text) = 0;
  /// `news` comes back as an event if that worked. If not, the text is shown, to copy by hand.
  virtual void copy(const std::string& text, const std::string& news) = 0;

  /// What this tab or frame is showing. It is recalled after a reload, and is empty otherwise.
  virtual void remember_tab(const std::string& text) = 0;
  virtual std::string recall_tab() const = 0;
  /// While this is set, the browser asks before the page is left.
  virtual void set_work_at_risk(bool at_risk) = 0;

  /// Without its fragment.
  virtual std::string address() const = 0;
  virtual std::string html() const = 0;
  /// The link to the scene that a lecturer put inside this page or gave to its frame, if any.
  virtual std::string own_scene() const = 0;
};

/// Null on the desktop.
Browser* browser();

}  // namespace sweeplab::platform
