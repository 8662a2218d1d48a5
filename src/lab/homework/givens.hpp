#pragma once

#include "lab/homework/model_solve.hpp"

// The numbers that a student's function is given. A starter and `--run` take them from here, so
// that the function sees the same in both.
namespace sweeplab {

/// A program gets all of A, zeros too.
inline constexpr int most_given_rows = 300;

struct Given {
  enum class Shape { scalar, vector, matrix };
  enum class Type { real, whole, index };

  std::string_view name;
  std::string_view meaning;
  Shape shape = Shape::scalar;
  std::vector<std::vector<double>> rows;  ///< One, unless it is a matrix.
  Type type = Type::real;
};

/// One system to call a student's function on.
struct Call {
  std::string_view function;
  std::vector<Given> givens;
  int rounds = 0;  ///< The sweeps, frames or iterations.
};

/// Throws InputError unless each row has a lower and an upper limit, which is all that a program is
/// told.
void require_flat_limits(const Problem& problem);

/// Throws InputError if the system is too large, or its limits are not flat.
Call call_for(const ModelSolve& solve);
/// For a trajectory or iterates. Throws InputError unless the scene is a plain chain, or springs
/// on which Newton takes whole steps.
Call call_for(const HomeworkTask& task);

}  // namespace sweeplab
