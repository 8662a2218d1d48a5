#include <iostream>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "lab/homework/assignment.hpp"
#include "platform/files.hpp"

namespace sweeplab::cli {

ExitStatus assign(const SceneArguments& scene, const AssignOptions& options, int frame) {
  const Document document = scene.document();
  const std::vector<Student> students =
      read_roster(read_text_file(path_from_utf8(options.roster)), options.roster);
  const std::filesystem::path folder = path_from_utf8(options.folder);
  const AssignmentReport report =
      make_assignment(document, students, {scene.lane, frame}, options.seed, folder);
  if (report.with_shared_numbers > 0)
    std::cerr << fmt::format(
        "warning: \"vary\" has {} combinations, and {} of the students share one with another; "
        "give it more values\n",
        report.combinations, report.with_shared_numbers);
  std::cout << fmt::format("{} to hand out in {}, and the answers in {}\n",
                           counted(count(students), "scene"), to_utf8(folder / "students"),
                           to_utf8(folder / "answers"));
  return done;
}

}  // namespace sweeplab::cli
