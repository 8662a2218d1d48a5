#pragma once

#include "lab/homework/programs.hpp"

namespace sweeplab {

/// A file that a student hands in.
struct Work {
  std::string name;  ///< Its ending tells a program from what a program printed.
  std::string text;
};

enum class WorkKind { numbers, lua, scene, python, notebook, other_program };
WorkKind kind_of(const Work& work);

struct Marking {
  Extent extent = Extent::whole;
  const Python* python = nullptr;  ///< Without one, no program is run.
};

/// Throws InputError if the work cannot be read, or is not what the task asks for.
Verdict judge(const HomeworkTask& task, const Work& work, const Marking& marking = {});

/// Work that passes: the trace, or the positions. Throws InputError and Diverged.
std::string model_answer(const HomeworkTask& task);

/// The classic slips that can be made in this task, and whose printed numbers would pass.
std::vector<std::string> undetected_slips(const HomeworkTask& task);

}  // namespace sweeplab
