#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "lab/marking/assigning.hpp"
#include "platform/files.hpp"

namespace sweeplab::cli {
namespace {

void warn_of_undetected_slips(const AssignReport& report) {
  if (report.undetected_slips.empty()) return;
  std::cerr << "warning: with these slips, a student would print the right numbers:\n";
  for (const auto& [slip, scenes] : report.undetected_slips)
    std::cerr << fmt::format("  {} (in {} of {})\n", slip, scenes,
                             counted(report.students, "scene"));
  std::cerr << "To catch them, change the scene, or ask for the code, which is tried on hidden "
               "systems too.\n";
}

}  // namespace

ExitStatus assign(const SceneArguments& scene, const AssignOptions& options,
                  std::optional<int> frame) {
  const Document document = scene.for_homework().document();
  const std::filesystem::path folder = path_from_utf8(options.folder);
  const AssignReport report = assign_numbers(
      document, read_roster(read_text_file(path_from_utf8(options.roster)), options.roster),
      {options.seed, scene.names_lane ? std::optional(scene.lane) : std::nullopt, frame,
       options.redraw},
      folder);
  if (report.with_shared_numbers > 0)
    std::cerr << fmt::format(
        "warning: \"vary\" has {} combinations, and {} of the students share one with another; "
        "give it more values\n",
        report.combinations, report.with_shared_numbers);
  warn_of_undetected_slips(report);
  if (!report.has_player)
    std::cerr << "note: SweepLab's web page is not beside this program, so students cannot open "
                 "their scenes in the posted "
                 "page; make it with \"./run web\", and assign again\n";
  std::cout << fmt::format(
      "The assignment has {}{}. Post {}, and keep the rest to yourself.\n",
      counted(report.students, "student"),
      report.kept > 0 ? fmt::format(", of whom {} kept the numbers that they had", report.kept)
                      : "",
      to_utf8(folder / "post" / "index.html"));
  return done;
}

}  // namespace sweeplab::cli
