#pragma once

#include "lab/homework/work.hpp"
#include "lab/marking/owners.hpp"

namespace sweeplab {

/// What became of one file.
struct FileMark {
  enum class Kind {
    correct,
    unfinished,
    wrong,
    script_error,
    not_run,
    unreadable,
    empty,
    too_large,
    unmatched
  };

  std::string path;
  Kind kind = Kind::unreadable;
  Verdict verdict = {};  ///< Its explanation is on one line.
};

struct StudentMarks {
  std::vector<FileMark> files;  ///< The one that counts comes first.
  bool may_own_unmatched_file = false;

  /// 1 or 0. Nothing if the lecturer still has something to do.
  std::optional<double> share() const;
  std::string feedback() const;
};

struct ClassMarks {
  std::vector<Student> students;
  std::vector<StudentMarks> marks;  ///< One for each student.
  std::vector<FileMark> unmatched;
};

/// What a student was set. Several threads may call it at once.
using TaskOf = std::function<std::shared_ptr<const HomeworkTask>(int student)>;

/// Marks each file as its owner's. With no students, the files' own names make the class. No file
/// can stop the others. Throws whatever `task_of` throws.
ClassMarks mark_class(std::span<const HandedIn> files, std::vector<Student> students,
                      const TaskOf& task_of, const Marking& marking);

/// A line for each file, and for each student who has none.
std::string marks_as_csv(const ClassMarks& marked);
/// For the lecturer: how many had each verdict, and how many made each slip.
std::string summarise(const ClassMarks& marked);

}  // namespace sweeplab
