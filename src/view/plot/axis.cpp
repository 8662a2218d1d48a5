#include "view/plot/axis.hpp"

#include "base/round_step.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

Axis log_axis(double low, double high, const AxisWish& wish) {
  if (!(low > 0) || !(high >= low)) std::tie(low, high) = std::pair(1.0, 10.0);
  const int top = static_cast<int>(std::ceil(std::log10(high) - 1e-9));
  const int bottom =
      std::clamp(static_cast<int>(std::floor(std::log10(low) + 1e-9)), top - 20, top - 1);
  const int stride = (top - bottom + wish.most_ticks - 1) / wish.most_ticks;
  Axis axis{true, std::pow(10, bottom), std::pow(10, top), 0, 1, {}};
  for (int power = bottom; power <= top; ++power) {
    const double value = std::pow(10, power);
    if (power % stride == 0)
      axis.ticks.push_back({value, bottom >= -3 && top <= 4 ? rounded(value)
                                   : power == 0             ? "1"
                                                            : "10" + superscript(power)});
    if (3 * (top - bottom) <= wish.most_ticks && power < top)
      for (const double multiple : {2, 5})
        axis.ticks.push_back({multiple * value, rounded(multiple * value)});
  }
  return axis;
}

}  // namespace

double Axis::pixel(double value) const {
  const double share = log ? std::log(std::max(value, low) / low) / std::log(high / low)
                           : (value - low) / (high - low);
  return from_pixel + std::clamp(share, -100.0, 100.0) * (to_pixel - from_pixel);
}

double Axis::value(double pixel) const {
  const double share = (pixel - from_pixel) / (to_pixel - from_pixel);
  return log ? low * std::pow(high / low, share) : low + share * (high - low);
}

Axis make_axis(double low, double high, const AxisWish& wish) {
  if (wish.log) return log_axis(low, high, wish);
  if (!(low <= high)) low = high = 0;
  // A flat line still needs a range, and rounding noise should not be blown up to fill the plot.
  const double least_range = std::max(1e-4 * std::max(std::abs(low), std::abs(high)),
                                      wish.whole_numbers || high == low ? 1 : 1e-12);
  high = std::max(high, low + least_range);
  const double step =
      std::max(round_step((high - low) / wish.most_ticks), wish.whole_numbers ? 1.0 : 0.0);
  if (wish.round_ends) {
    low = step * std::floor(low / step + 1e-3);
    // With few ticks, the next one up could leave half of the plot empty.
    high = std::min(step * std::ceil(high / step - 1e-3), high + 0.25 * (high - low));
  }
  Axis axis{false, low, high, 0, 1, {}};
  const double first = std::ceil(low / step - 1e-9);
  for (int i = 0; i <= wish.most_ticks + 2 && (first + i) * step <= high + 1e-9 * step; ++i)
    axis.ticks.push_back({(first + i) * step, rounded((first + i) * step, 6)});
  return axis;
}

}  // namespace sweeplab
