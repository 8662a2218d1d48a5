#include "physics/methods/ffd/nearest.hpp"

namespace sweeplab::ffd {
namespace {

constexpr double slack = 1e-9;

/// Less what rounding could explain, which matters when nearly opposite rows meet far away.
double violation_of(std::span<const HalfSpace<InPlane>> spaces, const Shortest<InPlane>& at,
                    int row) {
  return spaces[row].z - dot(spaces[row].a, at.y) -
         1e-14 * (at.weights[0] + at.weights[1] + at.weights[2]);
}

/// The shortest y on the boundaries of the chosen rows, if no weight comes out negative.
bool rest_on(std::span<const HalfSpace<InPlane>> spaces, Shortest<InPlane>& chosen) {
  Gram gram{};
  for (int i = 0; i < chosen.size; ++i) {
    chosen.weights[i] = spaces[chosen.rows[i]].z;
    for (int j = 0; j <= i; ++j)
      gram[i][j] = gram[j][i] = dot(spaces[chosen.rows[i]].a, spaces[chosen.rows[j]].a);
  }
  if (!solve_small(gram, chosen.size, chosen.weights)) return false;
  for (int i = 0; i < chosen.size; ++i) {
    if (chosen.weights[i] < -slack) return false;
    chosen.y += chosen.weights[i] * spaces[chosen.rows[i]].a;
  }
  return true;
}

/// The answer for the rows of `old` and one more, which `old` violates and so must be among them.
std::optional<Shortest<InPlane>> with_row(std::span<const HalfSpace<InPlane>> spaces,
                                          const Shortest<InPlane>& old, int row) {
  for (const unsigned subset : {0U, 1U, 2U, 4U, 3U, 5U, 6U}) {
    if (subset >> static_cast<unsigned>(old.size) != 0) continue;
    Shortest<InPlane> next{{}, 1, {row}, {}};
    for (int i = 0; i < old.size; ++i)
      if ((subset >> static_cast<unsigned>(i) & 1U) != 0) next.rows[next.size++] = old.rows[i];
    const auto satisfied = [&](int k) { return violation_of(spaces, next, k) <= slack; };
    if (rest_on(spaces, next) &&
        std::all_of(old.rows.begin(), old.rows.begin() + old.size, satisfied))
      return next;
  }
  return std::nullopt;
}

}  // namespace

bool solve_small(Gram matrix, int size, std::array<double, 3>& values) {
  const std::array diagonal{matrix[0][0], matrix[1][1], matrix[2][2]};
  double determinant = 1;
  for (int k = 0; k < size; ++k) {
    determinant *= matrix[k][k] / diagonal[k];
    if (!(determinant >= 1e-12)) return false;
    for (int i = k + 1; i < size; ++i) {
      const double factor = matrix[i][k] / matrix[k][k];
      for (int j = k + 1; j < size; ++j) matrix[i][j] -= factor * matrix[k][j];
      values[i] -= factor * values[k];
    }
  }
  for (int k = size - 1; k >= 0; --k) {
    for (int j = k + 1; j < size; ++j) values[k] -= matrix[k][j] * values[j];
    values[k] /= matrix[k][k];
  }
  return true;
}

// The answer rests on at most three rows. Keep such a set, add the row that is violated most, and
// solve those four or fewer by trying their subsets. |y| grows each time, so no set comes back. If
// those few have no common point, neither have all. A round costs O(rows), where trying every
// subset of all the rows would cost O(rows⁴).
std::optional<Shortest<InPlane>> shortest_inside(std::span<const HalfSpace<InPlane>> spaces) {
  constexpr int max_rounds = 200;
  std::optional<Shortest<InPlane>> best = Shortest<InPlane>{};
  for (int round = 0; best && round < max_rounds; ++round) {
    int most_violated = -1;
    double most = slack;
    for (int k = 0; k < count(spaces); ++k)
      if (const double violation = violation_of(spaces, *best, k); violation > most * (1 + 1e-9)) {
        most = violation;
        most_violated = k;
      }
    if (most_violated < 0) return best;
    best = with_row(spaces, *best, most_violated);
  }
  return std::nullopt;
}

}  // namespace sweeplab::ffd
