#pragma once

#include <filesystem>

#include "lab/homework/task.hpp"

namespace sweeplab {

enum class Language { python, notebook, matlab };
/// By a file's ending. Throws InputError.
Language language_of(const std::filesystem::path& path);

bool has_starter(const HomeworkTask& task);

/// A program with the task's numbers, a part for the student to fill in, and a few lines that print
/// what `verify` reads. Throws InputError if the task has none.
std::string starter_for(const HomeworkTask& task, Language language);

}  // namespace sweeplab
