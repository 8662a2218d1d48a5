#pragma once

#include "lab/homework/python.hpp"
#include "lab/homework/verdict.hpp"
#include "physics/script/script.hpp"

// Judging code, as against what code printed. It is always tried on hidden systems too.
namespace sweeplab {

struct ProgramResult {
  int passed = 0;
  int systems = 0;
  Verdict verdict;  ///< Of the first system that failed, if any did.
};

/// Both throw InputError if the task has nothing for such code to do.
ProgramResult judge_script(const HomeworkTask& task, const Script& script);
ProgramResult judge_python(const HomeworkTask& task, const Python& python, const PythonFile& file);

}  // namespace sweeplab
