#pragma once

#include "lab/homework/givens.hpp"
#include "platform/process.hpp"

namespace sweeplab {

struct PythonFile {
  std::string name;
  std::string text;
  bool is_notebook = false;
};

/// What a student's code gave on some systems, taken in order.
struct ProgramRun {
  struct Fault {
    std::string message;  ///< With the student's line.
    int round = 0;        ///< 0 if their function was never called.
  };
  std::vector<Iterates> done;
  std::optional<Fault> fault = {};  ///< In the system after those.
  std::string remark = {};
};

/// The lecturer's Python, to run students' code with. Several threads may use it at once.
class Python {
 public:
  struct Options {
    std::string program;  ///< If this is empty, the first of the usual names that has NumPy.
    bool is_confined = true;
    /// Kept out of sight, even if they are in a folder that Python needs.
    std::vector<std::filesystem::path> secrets = {};
  };
  /// Throws InputError if there is no such Python, or if it cannot be confined here.
  explicit Python(const Options& options);

  /// Throws InputError if a notebook is damaged.
  ProgramRun run(const PythonFile& file, std::span<const Call> calls) const;

 private:
  std::optional<platform::Ending> start(const PythonFile& file, std::span<const Call> calls) const;

  std::string executable_;
  std::vector<std::string> packages_;
  std::optional<platform::Confinement> confinement_;
};

}  // namespace sweeplab
