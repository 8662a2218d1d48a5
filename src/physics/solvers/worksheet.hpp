#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/math.hpp"

namespace sweeplab {

/// A number that a formula refers to as #name.
struct NamedValue {
  std::string_view name;
  double number = 0;
};

/// Vectors side by side, perhaps after a matrix. Heads and words are marked up, as a lesson is.
class WorkedTable {
 public:
  struct Column {
    std::string head;
    std::vector<double> numbers = {};  ///< A NaN is left blank.
    std::vector<std::string> words = {};
    bool in_matrix = false;
    bool is_result = false;  ///< It is hidden while the student works it out.
  };

  static constexpr int most_lines = 12;

  /// A line for each of these rows or, if they are too many, for a few round the one at `wanted`.
  explicit WorkedTable(std::span<const int> rows, int wanted = 0);
  explicit WorkedTable(int rows, int wanted = 0);

  bool is_whole() const { return count(lines) == all_lines; }

  // Each of these is indexed by the rows' own numbers.
  WorkedTable& add(std::string head, const std::function<double(int)>& entry);
  WorkedTable& add(std::string head, std::span<const double> vector);
  WorkedTable& add_words(std::string head, const std::function<std::string(int)>& word);
  /// A square matrix over the table's own rows. It is left out unless they are all listed.
  WorkedTable& add_matrix(std::string name, const std::function<double(int, int)>& entry);
  /// Of the column that was added last.
  WorkedTable& as_result();

  std::vector<int> lines;
  int all_lines = 0;
  std::vector<Column> columns;
  std::string matrix_name;
  std::string corner = "row";
  std::vector<std::string> line_names;  ///< To follow their numbers.
  bool of_freedoms = false;             ///< Its lines are places in v, and not rows.
  int lit_line = -1;
  int lit_column = -1;
};

/// What a solver is lowering, against the step length α.
struct SearchPlot {
  std::string_view objective;
  std::vector<Vec2> curve;
  std::vector<Vec2> trials;
  std::vector<Vec2> ceiling = {};  ///< A trial is accepted below this line.
};

/// The two arguments of the Fischer-Burmeister function, for each row that has them.
struct ComplementarityPlot {
  struct Dot {
    int row = 0;
    Vec2 from;
    Vec2 to;
  };

  std::vector<Dot> dots;
  double sigma = 0;
};

/// A cost function of just two unknowns, and one step over it.
struct CostPlot {
  std::function<double(Vec2)> cost;
  std::array<int, 2> freedoms{};
  Vec2 from;
  Vec2 to;
};

/// What "your turn" asks about a stage.
struct Exercise {
  /// Another answer that a student may well give, and what to say to it.
  struct Reply {
    std::vector<double> answer;
    std::string text;
    bool is_right = false;
  };

  std::string formula;  ///< Shown in place of the stage's own.
  std::string question;
  std::vector<double> answer;
  double tolerance = 0;  ///< Besides that for three digits, since the screen's numbers are rounded.
  std::string hint = {};
  std::vector<Reply> replies = {};
};

/// One stage of an iteration that moves all the rows at once, with its numbers put in.
struct Worksheet {
  std::string name;
  /// LaTeX, in which #name stands for that value. If it is empty, the solver's `Wording` is used.
  std::string formula = {};
  std::vector<NamedValue> values = {};
  std::vector<std::string> notes = {};
  std::optional<WorkedTable> table = {};
  std::vector<double> forces = {};  ///< Afterwards, if they change before the iteration ends.
  bool is_provisional = false;      ///< Those forces are only a trial, or only half worked out.
  std::optional<SearchPlot> search = {};
  std::optional<ComplementarityPlot> complementarity = {};
  std::optional<CostPlot> cost = {};
  std::optional<Exercise> exercise = {};
};

using Worksheets = std::vector<Worksheet>;

/// A number that needs no name, for a worksheet's formula.
std::string in_formula(double number);

/// "row 2", or "rows 0, 1 and 3". A long list is cut short.
std::string name_rows(std::span<const int> rows, std::string_view noun = "row");

}  // namespace sweeplab
