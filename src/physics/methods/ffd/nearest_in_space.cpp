#include <algorithm>

#include "physics/methods/ffd/nearest.hpp"

namespace sweeplab::ffd {
namespace {

/// The active rows, with orthonormal axes for their span: a_j = Σ parts[j][i] · axes[i], for i ≤ j.
class ActiveSpan {
 public:
  /// A row, as Σ shares[j] · a_j + rest, where `rest` is at right angles to them all.
  struct Split {
    std::array<double, 6> parts{};
    std::array<double, 6> shares{};
    Twist3 rest;
  };

  Split split(const Twist3& a) const {
    Split result{{}, {}, a};
    for (int i = 0; i < size_; ++i) {
      result.parts[i] = dot(axes_[i], result.rest);
      result.rest = result.rest - result.parts[i] * axes_[i];
    }
    for (int j = size_ - 1; j >= 0; --j) {
      result.shares[j] = result.parts[j];
      for (int k = j + 1; k < size_; ++k) result.shares[j] -= parts_[k][j] * result.shares[k];
      result.shares[j] /= parts_[j][j];
    }
    return result;
  }

  void add(const Split& row) {
    parts_[size_] = row.parts;
    parts_[size_][size_] = std::sqrt(dot(row.rest, row.rest));
    axes_[size_] = (1 / parts_[size_][size_]) * row.rest;
    ++size_;
  }

  void keep_first(int size) { size_ = size; }

 private:
  int size_ = 0;
  std::array<Twist3, 6> axes_;
  std::array<std::array<double, 6>, 6> parts_{};
};

void drop_active_row(int place, std::span<const HalfSpace<InSpace>> spaces, Shortest<InSpace>& at,
                     ActiveSpan& span) {
  span.keep_first(place);
  --at.size;
  for (int j = place; j < at.size; ++j) {
    at.rows[j] = at.rows[j + 1];
    at.weights[j] = at.weights[j + 1];
    span.add(span.split(spaces[at.rows[j]].a));
  }
}

/// Moves y until row p is met, without leaving the active rows. False if that cannot be done.
bool meet_row(int p, std::span<const HalfSpace<InSpace>> spaces, Shortest<InSpace>& at,
              ActiveSpan& span) {
  double weight = 0;
  for (int drops = 0; drops <= 6; ++drops) {
    const ActiveSpan::Split row = span.split(spaces[p].a);
    const double room = dot(row.rest, row.rest);
    const double full =
        room < 1e-12 || at.size == 6 ? infinity : (spaces[p].z - dot(spaces[p].a, at.y)) / room;
    double step = full;
    int leaving = -1;  // The row whose weight would reach zero first.
    for (int j = 0; j < at.size; ++j)
      if (row.shares[j] > 1e-12 && at.weights[j] / row.shares[j] < step) {
        step = at.weights[j] / row.shares[j];
        leaving = j;
      }
    if (step == infinity) return false;
    if (full < infinity) at.y += step * row.rest;
    for (int j = 0; j < at.size; ++j) at.weights[j] -= step * row.shares[j];
    weight += step;
    if (leaving < 0) {
      at.rows[at.size] = p;
      at.weights[at.size++] = weight;
      span.add(row);
      return true;
    }
    drop_active_row(leaving, spaces, at, span);
  }
  return false;
}

}  // namespace

// Goldfarb and Idnani's dual active-set method, as the pe engine uses it. With six unknowns there
// are too many subsets to try, as the plane does. It starts at y = 0, which is the shortest of all,
// and takes in the most violated row. On the way it lets go of any row whose weight falls to zero.
// So y is always the shortest for the active rows, and it only ever grows.
std::optional<Shortest<InSpace>> shortest_inside(std::span<const HalfSpace<InSpace>> spaces) {
  constexpr int most_rounds = 200;
  Shortest<InSpace> at;
  ActiveSpan span;
  for (int round = 0; round < most_rounds; ++round) {
    int most_violated = -1;
    double most = 1e-9 * std::max(1.0, std::sqrt(dot(at.y, at.y)));
    for (int k = 0; k < count(spaces); ++k)
      if (const double violation = spaces[k].z - dot(spaces[k].a, at.y);
          violation > most * (1 + 1e-9)) {
        most = violation;
        most_violated = k;
      }
    if (most_violated < 0) return at;
    if (!meet_row(most_violated, spaces, at, span)) break;
  }
  return std::nullopt;
}

}  // namespace sweeplab::ffd
