#pragma once

#include <optional>

#include "physics/problem/problem.hpp"

namespace sweeplab {

/// All the forces x that move the bodies as one exact answer c* does. They are a convex set:
/// A x = A c*, each x_i is within its limits, and it is at the same limit as c*_i wherever its w is
/// not zero. Without round cones, that is a polytope.
class AnswerSet {
 public:
  /// The problem's forces are c*.
  explicit AnswerSet(const Problem& solved);

  /// The least max|c − x|. It is quickest if c is near the last one. Nothing if rounding defeats
  /// the search.
  std::optional<double> distance_to(std::span<const double> c);
  /// No more than that distance, for almost no work.
  double least_distance_to(std::span<const double> c) const;
  /// Multiply-adds so far.
  double cost() const { return cost_; }

 private:
  /// A point or a direction: x, and then t.
  using Point = std::vector<double>;
  /// One inequality: sign · x_row + on_next · x_{row+1} + μ x_normal + on_t · t ≥ floor. If on_t is
  /// 1, sign · c_row is added to the floor.
  struct Wall {
    int row = 0;
    double sign = 0;
    double on_t = 0;
    double floor = 0;
    int normal = 0;
    double mu = 0;
    double on_next = 0;

    double rise(const Point& along) const {
      return sign * along[row] + mu * along[normal] + on_t * along.back() +
             on_next * along[row + 1];
    }
    double room(const Point& at, std::span<const double> c) const {
      return rise(at) - floor - (on_t > 0 ? sign * c[row] : 0);
    }
  };
  /// One of the walls that meet at the present corner.
  struct Side {
    int wall = 0;
    Point edge;        // Leaves this wall at unit rate, and stays on the others.
    double price = 0;  // How fast the objective rises along the edge.
  };
  std::optional<double> descend(std::span<const double> c);
  /// Adds a wall wherever this point is outside a cone. False if it is inside them all.
  bool cut_off(const Point& at, double slack);
  /// Of the cuts, keeps only those that meet at the corner.
  void drop_idle_cuts();
  std::optional<int> side_to_leave(const Wall& wall) const;
  void exchange(int side, int wall);

  Point answer_;  // c*, with t = 0.
  double scale_ = 0;
  struct Cone {
    Block block;
    RowCondition friction;
  };
  std::vector<Cone> cones_;
  std::vector<Wall> walls_;
  int lasting_walls_ = 0;  // The rest are cuts.
  std::vector<Side> first_corner_;
  std::vector<Side> corner_;
  double cost_ = 0;
  int exchanges_ = 0;  // Since the first corner.
};

}  // namespace sweeplab
