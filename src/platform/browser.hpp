#pragma once

#include <filesystem>
#include <span>
#include <string>

namespace sweeplab::platform {

/// What stands in for the disk when SweepLab is a web page. Its own files are only in memory, so
/// they come in through a picker and go out as downloads.
class Browser {
 public:
  virtual ~Browser() = default;

  /// The answer comes as an event, if the user gives one.
  virtual void open_file_picker() = 0;
  /// Several files become one .zip.
  virtual void download(std::span<const std::filesystem::path> files) = 0;

  /// Has a file of the configuration folder put back when the page is next loaded.
  virtual void keep_configuration(const std::filesystem::path& file) = 0;
  /// Has a reload open this link. If it holds unsaved work, so does a later visit.
  virtual void keep_draft(const std::string& link, bool unsaved) = 0;
  /// Notes that there is unsaved work which the draft does not hold yet, so that leaving asks
  /// first.
  virtual void mark_draft_stale() = 0;

  /// Without its fragment.
  virtual std::string address() const = 0;
  virtual std::string html() const = 0;
  /// The link to the scene that a lecturer put inside this page, if any.
  virtual std::string own_scene() const = 0;
};

/// Null on the desktop.
Browser* browser();

}  // namespace sweeplab::platform
