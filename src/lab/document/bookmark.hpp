#pragma once

#include "lab/session/cursor.hpp"
#include "lab/session/prelude.hpp"
#include "scene/document.hpp"

namespace sweeplab {

/// A scene and a place in it. A link carries one, in the fragment of the web page's address.
struct Bookmark {
  /// The scene as it was last loaded, typed or saved.
  Document scene;
  /// In a lesson only: its text with the experiments of this step, and that with the step's own
  /// changes too. Each is left out if it follows from the one before.
  std::optional<std::string> edited = {};
  std::optional<std::string> shown = {};
  int step = 0;

  /// Where the window opens, and how it looks there. Whatever is unset is as the scene has it.
  struct Opening {
    int lane = 0;
    std::optional<Cursor> cursor = {};
    std::string plot = {};
    std::optional<bool> log = {};
    std::string x_axis = {};
    std::optional<bool> overlaid = {};
    std::optional<std::vector<std::string>> overlays = {};
    /// Its centre's x and y, and its size. In space its z, its yaw and its pitch follow, the last
    /// two in degrees.
    std::vector<double> camera = {};
    std::optional<PreludeChoice> prelude = {};  ///< All but its size of cell.
    bool operator==(const Opening&) const = default;
  };
  Opening opening = {};

  /// A draft in the first format was a link, with any faulty text that was in the editor, and a
  /// mark for work that no file holds. These two are read, and never written.
  std::optional<std::string> typed = {};
  bool unsaved = false;
};

/// Browsers take addresses of only about a million characters, but a page can hold a longer link.
inline constexpr std::size_t longest_address = 1'000'000;
inline constexpr std::size_t longest_link = 4'000'000;

/// Whether this is a fragment, or a web address with one, and not the name of a file.
bool is_link(const std::string& text);
/// Throws InputError.
Bookmark read_link(std::string_view text);
/// "#scene=stack&sweep=2". It has no character that is special to HTML but &. Throws InputError if
/// it would be too long.
std::string fragment_of(const Bookmark& bookmark);

/// The part of a link that gives an opening: "&lane=1&frame=0&sweep=2".
std::string link_parts_of(const Bookmark::Opening& opening);
/// Throws InputError.
Bookmark::Opening read_opening(std::string_view link_parts);

}  // namespace sweeplab
