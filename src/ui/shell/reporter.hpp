#pragma once

#include "app/app.hpp"
#include "base/stopwatch.hpp"
#include "ui/panels/shell.hpp"

namespace sweeplab::ui {

/// Keeps the file that --report names.
class Reporter {
 public:
  explicit Reporter(std::string file) : file_(std::move(file)) {}
  void write(const Shell& shell, App& app);
  /// How long one picture kept the window from looking at its input.
  void note_draw(double seconds);

 private:
  std::string file_;
  Stopwatch clock_;
  long long frames_ = 0;
  double slowest_ = 0;
};

}  // namespace sweeplab::ui
