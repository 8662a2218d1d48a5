#pragma once

#include "lab/document/bookmark.hpp"

// Copies of SweepLab's web page that open on a scene of the lecturer's.
namespace sweeplab {

/// The page that was built or installed with this program. Throws InputError if there is none.
std::filesystem::path usual_player();

/// `player` is the page's HTML, and `name` is what errors call it. The scene goes in as a link, so
/// nothing in it can become markup. Throws InputError.
std::string page_with(std::string player, std::string_view name, const Bookmark& bookmark);

}  // namespace sweeplab
