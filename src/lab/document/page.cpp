#include "lab/document/page.hpp"

#include "base/text.hpp"
#include "platform/system.hpp"

namespace sweeplab {

std::filesystem::path usual_player() {
  // In a build folder, in the Windows .zip, and once installed.
  for (const char* place : {"web/index.html", "../web/index.html", "sweeplab.html",
                            "../share/sweeplab/sweeplab.html"}) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(platform::program_folder() / place, ignored))
      return platform::program_folder() / place;
  }
  throw InputError(
      "SweepLab's web page is not beside this program; make it with \"./run web\", or put a copy "
      "there as sweeplab.html");
}

std::string page_with(std::string player, std::string_view name, const Bookmark& bookmark) {
  constexpr std::string_view opening_tag = R"(<script type="text/plain" id="scene">)";
  const std::size_t tag = player.find(opening_tag);
  const std::size_t end = player.find("</script>", tag);
  if (end == std::string::npos)
    throw InputError(fmt::format(
        "{}: this is not SweepLab's web page; name the file that \"./run web\" makes", name));
  const std::size_t begin = tag + opening_tag.size();
  return player.replace(begin, end - begin, fragment_of(bookmark));
}

}  // namespace sweeplab
