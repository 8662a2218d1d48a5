#include "base/elementary.hpp"

#include <array>
#include <cstdint>
#include <numbers>

#include "base/math.hpp"

namespace sweeplab::elementary {
namespace {

/// A number of about 32 digits: a double, and what rounding it left out.
struct Wide {
  double high = 0;
  double low = 0;
};

constexpr Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// Dekker's product. Halves of 26 bits multiply without rounding.
constexpr Wide exact_product(double a, double b) {
  const auto halves = [](double x) {
    const double scaled = x * (0x1p27 + 1);
    const double high = scaled - (scaled - x);
    return Wide{high, x - high};
  };
  const Wide p = halves(a);
  const Wide q = halves(b);
  const double product = a * b;
  return {product, p.high * q.high - product + p.high * q.low + p.low * q.high + p.low * q.low};
}

constexpr Wide operator-(Wide a) { return {-a.high, -a.low}; }
constexpr Wide operator+(Wide a, Wide b) {
  const Wide sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}
constexpr Wide operator*(Wide a, Wide b) {
  const Wide product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}
constexpr Wide operator/(Wide a, Wide b) {
  const double first = a.high / b.high;
  return exact_sum(first, (a + -(b * Wide{first})).high / b.high);
}

/// A turn is cut into 128 steps of π/64, which is given here to 48 digits.
constexpr int steps = 128;
constexpr Wide step{0x1.921fb54442d18p-5, 0x1.1a62633145c07p-59};
constexpr double rest_of_step = -0x1.f1976b7ed8fbcp-115;

/// The sine of each whole step: by its Taylor series in the first quarter, and then by symmetry.
constexpr std::array<Wide, steps> sines = [] {
  std::array<Wide, steps> table{};
  for (int k = 1; k <= steps / 4; ++k) {
    const Wide x = step * Wide{1.0 * k};
    Wide sum;
    Wide term = x;
    for (int power = 1; power < 40; power += 2) {
      sum = sum + term;
      term = -(term * x * x) / Wide{(power + 1.0) * (power + 2.0)};
    }
    table[k] = table[steps / 2 - k] = k == steps / 4 ? Wide{1} : sum;
    table[steps / 2 + k] = table[steps - k] = -table[k];
  }
  return table;
}();

Wide sine_of_steps(std::int64_t k) { return sines[static_cast<std::uint64_t>(k) % steps]; }

std::int64_t nearest_steps(double radians) {
  return static_cast<std::int64_t>(radians * (1 / step.high) + std::copysign(0.5, radians));
}

/// 1/3 + z/5 + z²/7 + …, which both atan and atanh need.
double odd_reciprocals(double z, int terms) {
  static constexpr auto reciprocals = [] {
    std::array<double, 12> table{};
    for (int n = 0; n < count(table); ++n) table[n] = 1.0 / (2 * n + 3);
    return table;
  }();
  double sum = 0;
  for (int n = terms - 1; n >= 0; --n) sum = reciprocals[n] + z * sum;
  return sum;
}

}  // namespace

// The angle is k whole steps and a rest r. With S and C the sine and cosine of those steps,
//
//     sin = S + C r + [S (cos r − 1) + C (sin r − r)]
//
// The bracket is under a thousandth of the whole, so only the first two terms need to be wide. The
// cosine is the same sum, a quarter of a turn on.
SineCosine sine_cosine(double radians) {
  if (std::abs(radians) < 0x1p-100) return {radians, 1};  // Its powers could underflow.
  if (!std::isfinite(radians)) return {std::nan(""), std::nan("")};
  if (std::abs(radians) > 0x1p44) radians = std::fmod(radians, 2 * pi);  // fmod never rounds.

  const std::int64_t k = nearest_steps(radians);
  Wide r{radians};
  if (k != 0) {
    const auto whole = static_cast<double>(k);
    const Wide most = exact_product(whole, step.high);
    r = exact_sum(radians - most.high, -most.low) + -exact_product(whole, step.low);
    r.low -= whole * rest_of_step;
  }
  const double z = r.high * r.high;
  const double cosine_rest =
      z * (-1.0 / 2 + z * (1.0 / 24 + z * (-1.0 / 720 + z * (1.0 / 40320)))) - r.high * r.low;
  const double sine_rest =
      r.low + r.high * z * (-1.0 / 6 + z * (1.0 / 120 + z * (-1.0 / 5040 + z * (1.0 / 362880))));
  if (k == 0) return {r.high + sine_rest, 1 + cosine_rest};  // The same, with S = 0 and C = 1.
  const auto turned = [&](Wide s, Wide c) {
    const Wide along = exact_product(c.high, r.high);
    const Wide sum = exact_sum(s.high, along.high);
    return sum.high + (sum.low + along.low + s.low + c.low * r.high + c.high * sine_rest +
                       s.high * cosine_rest);
  };
  const Wide s = sine_of_steps(k);
  const Wide c = sine_of_steps(k + steps / 4);
  return {turned(s, c), turned(c, -s)};
}

// Turning the point back by the nearest whole step leaves a small slope t, and
// atan t = t − t³/3 + t⁵/5 − …
double atan2(double y, double x) {
  // The C standard fixes these answers, which are multiples of π/4.
  if (y == 0 || x == 0 || !std::isfinite(x) || !std::isfinite(y)) return std::atan2(y, x);
  if (x > 0 && std::abs(y) < 0x1p-60 * x) return y / x;
  const int exponent = std::ilogb(std::max(std::abs(x), std::abs(y)));
  const double across = std::ldexp(x, -exponent);
  const double up = std::ldexp(std::abs(y), -exponent);

  const double slope = std::min(up, std::abs(across)) / std::max(up, std::abs(across));
  double rough = slope * (pi / 4 + 0.27 * (1 - slope));  // Within a tenth of a step.
  if (up > std::abs(across)) rough = pi / 2 - rough;
  const std::int64_t k = nearest_steps(x < 0 ? pi - rough : rough);
  const Wide s = sine_of_steps(k);
  const Wide c = sine_of_steps(k + steps / 4);
  const Wide t = (Wide{up} * c + -(Wide{across} * s)) / (Wide{across} * c + Wide{up} * s);
  const double z = t.high * t.high;
  const Wide angle =
      step * Wide{static_cast<double>(k)} + t + Wide{-t.high * z * odd_reciprocals(-z, 6)};
  return std::copysign(angle.high, y);
}

// x = 2ⁿ m with m near 1, and log m = 2 (s + s³/3 + s⁵/5 + …) where s = (m − 1) / (m + 1).
double log(double x) {
  if (!(x > 0) || std::isinf(x)) return std::log(x);  // Infinite, or not a number.
  constexpr Wide log_two{std::numbers::ln2, 0x1.abc9e3b39803fp-56};
  int n = 0;
  double m = std::frexp(x, &n);
  if (m < std::numbers::sqrt2 / 2) {
    m *= 2;
    --n;
  }
  const Wide s = Wide{m - 1} / exact_sum(m, 1);
  const double z = s.high * s.high;
  const double rest = s.low + z * (s.low + s.high * odd_reciprocals(z, 12));
  return (log_two * Wide{1.0 * n} + Wide{2 * s.high, 2 * rest}).high;
}

// With x = n ln 2 + r and |r| ≤ ½ ln 2, it is 2ⁿ times a short Taylor series in r.
double exp(double x) {
  const double n = std::round(x / std::numbers::ln2);
  const double r = x - n * std::numbers::ln2;
  double sum = 1;
  for (int k = 14; k > 0; --k) sum = 1 + sum * r / k;
  return std::ldexp(sum, static_cast<int>(n));
}

}  // namespace sweeplab::elementary
