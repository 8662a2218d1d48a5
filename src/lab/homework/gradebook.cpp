#include "lab/homework/gradebook.hpp"

#include <map>

#include "base/text.hpp"
#include "lab/report/csv.hpp"
#include "platform/files.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

/// The paths below the folder, in order, without what an operating system leaves lying about.
std::vector<fs::path> files_handed_in(const fs::path& folder) {
  constexpr int most_files = 100'000;
  std::vector<fs::path> files;
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (; !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const std::string name = folded(to_utf8(entry->path().filename()));
    std::error_code ignored;
    if (name.starts_with('.') || name == "__macosx" || name == "thumbs.db" || name == "desktop.ini")
      entry.disable_recursion_pending();
    else if (entry.depth() > 8 || !fs::is_directory(entry->symlink_status(ignored))) {
      entry.disable_recursion_pending();
      files.push_back(entry->path().lexically_relative(folder));
    }
    if (count(files) > most_files)
      throw InputError(fmt::format("{}: there are over {} files; name the folder of one assignment",
                                   to_utf8(folder), most_files));
  }
  if (error)
    throw InputError(
        fmt::format("{}: cannot list it ({}); name the folder that holds the submissions",
                    to_utf8(folder), error.message()));
  std::ranges::sort(files, {}, [](const fs::path& path) { return path.generic_u8string(); });
  return files;
}

/// The student whose file name, ID or name makes the longest whole part of the path. Null if there
/// is none, or a tie. One as short as the 3 of "week-3" must be all of the path.
const Assigned* owner_of(const fs::path& file, std::span<const Assigned> roll) {
  std::string path = "-";
  for (const fs::path& part : file.parent_path() / file.stem())
    path += slug_of(to_utf8(part)) + "-";
  const std::string whole = to_utf8(file.stem());
  const Assigned* best = nullptr;
  std::size_t longest = 0;
  for (const Assigned& assigned : roll) {
    const Student& student = assigned.student;
    if (!file.has_parent_path() && student.stem == whole) return &assigned;
    std::size_t length = 0;
    for (const std::string& part : {student.stem, slug_of(student.id), slug_of(student.name),
                                    replaced(slug_of(student.name), "-", "")})
      if (part.size() > 2 ? path.find("-" + part + "-") != std::string::npos
                          : path == "-" + part + "-")
        length = std::max(length, part.size());
    if (length >= longest && length > 0) best = length > longest ? &assigned : nullptr;
    longest = std::max(longest, length);
  }
  return best;
}

std::string on_one_line(const std::string& text) {
  return valid_utf8(replaced(replaced(text, "\n  ", " "), "\n", " "));
}

Grade mark_file(Grade grade, const SetWork& work, const fs::path& path, Extent extent) {
  const auto graded = [&](const char* verdict, const std::string& diagnosis) {
    grade.verdict = verdict;
    // The student is told of their own file, not of where the lecturer keeps it.
    grade.diagnosis = on_one_line(replaced(diagnosis, to_utf8(path), to_utf8(path.filename())));
    return grade;
  };
  std::error_code error;
  // A link could lead to the answers, and a pipe might never end.
  if (!fs::is_regular_file(fs::symlink_status(path, error)))
    return graded("unreadable", "This is a link or a special file. Hand in the file itself.");
  const double room =
      1e6 + 40.0 * square(count(work.state.bodies) + count(work.lane.world().system.b)) *
                work.lane.settings.solver[setting::sweeps];
  if (const auto size = static_cast<double>(fs::file_size(path, error)); !error && size > room)
    return graded("too-large",
                  fmt::format("The file has {} MB. Print only the forces after each sweep.",
                              rounded(size / 1e6, 3)));
  try {
    if (trimmed(read_text_file(path)).empty()) return graded("empty", "The file is empty.");
    const Verdict verdict = verify_file(work.lane, work.state, path, extent);
    grade.first_wrong_sweep = verdict.first_wrong_sweep;
    grade.slips = verdict.slips;
    constexpr std::array names{"correct", "unfinished", "wrong", "script-error"};
    return graded(names[static_cast<int>(verdict.kind)], verdict.explanation);
  } catch (const InputError& fault) {
    return graded("unreadable", fault.what());
  } catch (const std::bad_alloc&) {
    return graded("too-large",
                  "Marking it needs too much memory. Print only the forces after each sweep.");
  }
}

/// A line for each, the commonest first.
std::vector<std::string> tally(const std::map<std::string, int>& counts) {
  std::vector<std::pair<std::string, int>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater{}, &std::pair<std::string, int>::second);
  std::vector<std::string> lines;
  lines.reserve(sorted.size());
  for (const auto& [name, times] : sorted) lines.push_back(fmt::format("  {}: {}\n", name, times));
  return lines;
}

}  // namespace

std::vector<Grade> mark_submissions(const fs::path& folder, std::span<const Assigned> roll,
                                    const WorkOf& work_of, Extent extent) {
  const auto shown = [](const fs::path& file) {
    return valid_utf8(replaced(to_utf8(file), "\\", "/"));
  };
  std::multimap<const Assigned*, fs::path> files;
  for (const fs::path& file : files_handed_in(folder)) files.emplace(owner_of(file, roll), file);
  std::map<std::string, int> namesakes;
  for (const Assigned& assigned : roll) ++namesakes[assigned.student.name];

  std::vector<Grade> grades;
  for (const Assigned& assigned : roll) {
    const Student& student = assigned.student;
    const std::string name = namesakes[student.name] > 1
                                 ? fmt::format("{} ({})", student.name, student.id)
                                 : student.name;
    const auto [first, end] = files.equal_range(&assigned);
    if (first == end) grades.push_back({name, "", "missing", {}, "Nothing was handed in."});
    for (auto file = first; file != end; ++file)
      grades.push_back(mark_file({name, shown(file->second), ""}, *work_of(assigned),
                                 folder / file->second, extent));
  }
  for (auto [file, end] = files.equal_range(nullptr); file != end; ++file) {
    const fs::path& path = file->second;
    const std::string name = shown(path.has_parent_path() ? *path.begin() : path.stem());
    grades.push_back(
        roll.empty() ? mark_file({name, shown(path), ""}, *work_of({}), folder / path, extent)
                     : Grade{"",
                             shown(path),
                             "unmatched",
                             {},
                             "Its name fits no one student. Name it after the student's scene."});
  }
  return grades;
}

std::string gradebook_as_csv(std::span<const Grade> grades) {
  std::string text = "student,file,verdict,first_wrong_sweep,diagnosis\n";
  for (const Grade& grade : grades)
    text +=
        fmt::format("{},{},{},{},{}\n", csv_text(grade.student), csv_text(grade.file),
                    grade.verdict, csv_number(grade.first_wrong_sweep), csv_text(grade.diagnosis));
  return text;
}

std::string summarise(std::span<const Grade> grades) {
  std::map<std::string, int> verdicts;
  std::map<std::string, int> slips;
  for (const Grade& grade : grades) {
    ++verdicts[grade.verdict];
    for (const std::string& slip : grade.slips) ++slips[slip];
  }
  return "Verdicts:\n" + joined(tally(verdicts), "") +
         (slips.empty() ? "" : "Slips:\n" + joined(tally(slips), ""));
}

}  // namespace sweeplab
