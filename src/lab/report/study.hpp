#pragma once

#include "base/progress.hpp"
#include "lab/report/tables.hpp"
#include "lab/session/scene.hpp"

namespace sweeplab {

/// A path and the values to give it.
struct Variation {
  std::string path;
  std::vector<std::string> values;
};
/// From "PATH=V1,V2,…". Throws InputError, which calls the place where it was typed `source`.
Variation parse_variation(std::string_view text, std::string_view source = "--vary");

struct StudyPlan {
  std::vector<Variation> variations;
  int lane = 0;
  double tolerance = 0.01;
  std::optional<int> frames;
  std::string_view source = "--vary";  ///< What errors call the variations.
};

struct StudyLine {
  std::vector<std::string> values;
  const Method* method = nullptr;
  std::optional<int> sweeps_needed;
  Metrics worst;
  std::vector<std::optional<double>> probed;  ///< For each of the study's `probe_columns`.
  std::string failure;                        ///< Set if the run diverged.
  std::vector<Trouble> troubles;
  std::string ignored;  ///< As the lane has it.
};

struct Study {
  StudyPlan plan;
  MetricColumns columns;         ///< None unless frames were run.
  std::vector<StudyLine> lines;  ///< The last variation changes fastest.
  /// Two for each probe, if frames were run: its largest size, and its period.
  struct ProbeColumn {
    std::string name;
    std::string title;
    std::string unit;
  };
  std::vector<ProbeColumn> probe_columns = {};
  std::string of_methods = {};  ///< Set if the runs would not all have the same default method.

  /// The method of every run, or null if they differ.
  const Method* only_method() const;
  /// Why runs have no `sweeps_needed`, in a sentence for each cause.
  std::vector<std::string> why_no_count() const;

  struct Remark {
    std::string text;
    bool is_failure = false;
  };
  /// The keys that its methods ignore, and the troubles of its runs. Once a few runs have had the
  /// same kind of trouble, the rest are only counted.
  std::vector<Remark> remarks() const;
};
std::vector<Study::ProbeColumn> probe_columns_of(std::span<const Probe> probes);

/// Every combination is checked before any is run. Throws InputError.
Study run_study(const Document& document, const StudyPlan& plan, const Progress& progress = {});
std::string study_csv(const Study& study);

/// The least-squares slope of log y against log x, over the points where both are positive.
std::optional<double> fitted_slope(std::span<const Vec2> points);

}  // namespace sweeplab
