#include "base/space.hpp"

namespace sweeplab {

// Jacobi's method: each turn about one axis clears the entry between the other two.
Mat3 principal_axes(Mat3 tensor) {
  Mat3 axes = identity3;
  for (int turn = 0; turn < 30; ++turn) {
    const int p = turn % 3;
    const int q = (p + 1) % 3;
    if (std::abs(tensor[p][q]) <= 1e-15 * std::abs(trace(tensor))) continue;
    const double lean = tensor[p][p] - tensor[q][q];
    const double angle =
        elementary::atan2(std::copysign(2.0, lean) * tensor[p][q], std::abs(lean)) / 2;
    const Mat3 r = matrix_of(turn_by(angle * world_axes[(p + 2) % 3]));
    tensor = turned_tensor(transpose(r), tensor);
    axes = axes * r;
  }
  return axes;
}

}  // namespace sweeplab
