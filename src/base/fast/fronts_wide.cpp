#include <utility>

#include "base/cancel.hpp"
#include "base/fast/fronts.hpp"
#include "base/math.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/fast/fronts_wide.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sweeplab::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, widest_simd> lanes;
constexpr int width = static_cast<int>(hn::MaxLanes(lanes));
using Wide = hn::Vec<decltype(lanes)>;

constexpr int group = 4;    // Columns that are worked on together.
constexpr int batch = 128;  // Pivots that are applied together.

/// Some rows of a group stay in registers while a batch of pivots is applied to them.
template <int Vectors>
HWY_INLINE void update_tile(double* tile, const double* columns, const double* weights, int pivots,
                            std::ptrdiff_t stride, bool blank) {
  // Without the braces, GCC for Arm makes a constructor that lacks the instruction set.
  std::array<std::array<Wide, Vectors>, group> sums{};
  for (int c = 0; c < group; ++c)
    for (int v = 0; v < Vectors; ++v)
      sums[c][v] = blank ? hn::Zero(lanes) : hn::LoadU(lanes, tile + c * stride + v * width);
  for (int k = 0; k < pivots; ++k, columns += stride, weights += group)
    for (int c = 0; c < group; ++c)
      for (int v = 0; v < Vectors; ++v)
        sums[c][v] -= hn::LoadU(lanes, columns + v * width) * hn::Set(lanes, weights[c]);
  for (int c = 0; c < group; ++c)
    for (int v = 0; v < Vectors; ++v) hn::StoreU(sums[c][v], lanes, tile + c * stride + v * width);
}

/// Applies the pivots to the group of columns that starts at `first`, in one triangle.
void update_group(double* own, const double* other, int size, int first,
                  std::span<const double> pivots, bool is_read) {
  const std::ptrdiff_t stride = padded(size);
  std::array<double, std::size_t{group} * batch> weights;
  for (int done = 0; done < count(pivots); done += batch) {
    const int now = std::min(batch, count(pivots) - done);
    for (int k = 0; k < now; ++k)
      for (int c = 0; c < group; ++c)
        weights[group * k + c] = pivots[done + k] * other[(done + k) * stride + first + c];
    double* const tiles = own + first * stride;
    const double* const columns = own + done * stride;
    const bool blank = done == 0 && !is_read;
    int i = first / width * width;
    for (; i + width < size; i += 2 * width)
      update_tile<2>(tiles + i, columns + i, weights.data(), now, stride, blank);
    if (i < size) update_tile<1>(tiles + i, columns + i, weights.data(), now, stride, blank);
  }
}

/// Divides column k by its pivot, and applies it to the rest of its group. `across` is the other
/// triangle's column k, on the group's rows.
HWY_INLINE void use_pivot(double* own, int size, int k, double pivot,
                          const std::array<double, group>& across) {
  const std::ptrdiff_t stride = padded(size);
  const double inverse = 1 / pivot;
  for (int i = k / width * width; i < size; i += width) {
    double* const at = own + k * stride + i;
    const Wide scaled = hn::LoadU(lanes, at) * hn::Set(lanes, inverse);
    hn::StoreU(scaled, lanes, at);
    for (int c = k % group + 1; c < group; ++c) {
      double* const later = at + (c - k % group) * stride;
      const Wide weight = hn::Set(lanes, pivot * (across[c] * inverse));
      hn::StoreU(hn::LoadU(lanes, later) - scaled * weight, lanes, later);
    }
  }
}

}  // namespace

bool eliminate_wide(const Triangles& matrix, std::span<double> pivots) {
  const auto [lower, upper, size] = matrix;
  const std::ptrdiff_t stride = padded(size);
  for (int first = 0; first < size; first += group) {
    const std::span<const double> earlier = pivots.first(std::min(first, count(pivots)));
    if (size > 64) give_way(count(earlier) * (size - first) / 16);
    update_group(lower, upper, size, first, earlier, first < count(pivots));
    if (upper != lower) update_group(upper, lower, size, first, earlier, first < count(pivots));

    for (int k = first; k < std::min(first + group, count(pivots)); ++k) {
      pivots[k] = lower[k * stride + k];
      if (pivots[k] == 0) return false;
      std::array<double, group> of_lower;
      std::array<double, group> of_upper;
      std::copy_n(lower + k * stride + first, group, of_lower.begin());
      std::copy_n(upper + k * stride + first, group, of_upper.begin());
      use_pivot(lower, size, k, pivots[k], of_upper);
      if (upper != lower) use_pivot(upper, size, k, pivots[k], of_lower);
    }
  }
  return true;
}

void clear_wide(double* triangle, int size, int columns) {
  const std::ptrdiff_t stride = padded(size);
  // Told that this is zero, the compiler would call memset for each short column.
  const Wide zero = hn::Set(lanes, 0.0 * size);
  for (int first = 0; first < columns; first += group)
    for (int i = first / widest_simd * widest_simd; i < stride; i += width)
      for (int c = first; c < first + group; ++c)
        hn::StoreU(zero, lanes, triangle + c * stride + i);
}

// It goes along the rows, since a load that overlaps part of the last store must wait for it.
void add_wide(const Transfer& transfer, int begin, int end) {
  constexpr int columns_in_cache = 32;
  const auto [from, from_size, runs, to, to_size] = transfer;
  const std::ptrdiff_t from_stride = padded(from_size);
  const std::ptrdiff_t to_stride = padded(to_size);
  for (int across = 0; across < count(runs) && runs[across].to < end; ++across)
    for (int first = std::max(0, begin - runs[across].to),
             last = std::min(runs[across].length, end - runs[across].to);
         first < last; first += columns_in_cache) {
      const int columns = std::min(columns_in_cache, last - first);
      const double* const source = from + (runs[across].from + first) * from_stride;
      double* const target = to + (runs[across].to + first) * to_stride;
      for (int down = across; down < count(runs); ++down) {
        const RowRun run = runs[down];
        for (int i = down == across ? first : 0; i < run.length; i += width) {
          const auto wanted = hn::FirstN(lanes, std::min(width, run.length - i));
          const int reach = down == across ? std::min(columns, i + width - first) : columns;
          for (int c = 0; c < reach; ++c) {
            double* const at = target + c * to_stride + run.to + i;
            const Wide old = hn::LoadU(lanes, at);
            const Wide more = hn::LoadU(lanes, source + c * from_stride + run.from + i);
            hn::StoreU(hn::IfThenElse(wanted, old + more, old), lanes, at);
          }
        }
      }
    }
}

void fill_wide(const Panel& panel, const double* triangle) {
  const std::ptrdiff_t stride = padded(panel.size);
  for (int j = 0; j < panel.width; ++j)
    for (int i = j / widest_simd * widest_simd; i < stride; i += width) {
      const Wide entries = hn::LoadU(lanes, triangle + j * stride + i);
      hn::StoreU(i > j ? entries
                       : hn::IfThenZeroElse(hn::FirstN(lanes, std::min(width, j + 1 - i)), entries),
                 lanes, panel.columns + j * stride + i);
    }
}

void forwards_wide(const Panel& panel, double* x) {
  const std::ptrdiff_t stride = padded(panel.size);
  for (int j = 0; j < panel.width; ++j) {
    const Wide known = hn::Set(lanes, x[j]);
    for (int i = j / widest_simd * widest_simd; i < stride; i += width)
      hn::StoreU(hn::LoadU(lanes, x + i) - known * hn::LoadU(lanes, panel.columns + j * stride + i),
                 lanes, x + i);
  }
}

// Whatever the width, a product is eight running sums, which are then added in one order.
void backwards_wide(const Panel& panel, double* x) {
  const std::ptrdiff_t stride = padded(panel.size);
  for (int j = panel.width - 1; j >= 0; --j) {
    std::array<Wide, widest_simd / width> sums{};
    sums.fill(hn::Zero(lanes));
    for (int i = j / widest_simd * widest_simd; i < stride; i += widest_simd)
      for (int v = 0; v < count(sums); ++v)
        sums[v] += hn::LoadU(lanes, x + i + v * width) *
                   hn::LoadU(lanes, panel.columns + j * stride + i + v * width);
    std::array<double, widest_simd> s;
    for (int v = 0; v < count(sums); ++v) hn::StoreU(sums[v], lanes, &s[v * width]);
    x[j] -= ((s[0] + s[4]) + (s[2] + s[6])) + ((s[1] + s[5]) + (s[3] + s[7]));
  }
}

bool update_wide(const Panel& panel, double* pivots, double* x, double& weight) {
  const std::ptrdiff_t stride = padded(panel.size);
  for (int j = 0; j < panel.width; ++j) {
    const double own = std::exchange(x[j], 0);
    if (own == 0) continue;
    const double pivot = pivots[j] + weight * own * own;
    if (!(pivot / pivots[j] > 1e-8)) return false;
    const Wide gain = hn::Set(lanes, weight * own / pivot);
    weight *= std::exchange(pivots[j], pivot) / pivot;
    for (int i = j / widest_simd * widest_simd; i < stride; i += width) {
      double* const at = panel.columns + j * stride + i;
      const Wide rest = hn::LoadU(lanes, x + i) - hn::Set(lanes, own) * hn::LoadU(lanes, at);
      hn::StoreU(rest, lanes, x + i);
      hn::StoreU(hn::LoadU(lanes, at) + gain * rest, lanes, at);
    }
  }
  return true;
}

void multiple_wide(std::span<double> x, double factor, std::span<const double> more) {
  int i = 0;
  for (; i + width <= count(x); i += width)
    hn::StoreU(hn::LoadU(lanes, &x[i]) + hn::Set(lanes, factor) * hn::LoadU(lanes, &more[i]), lanes,
               &x[i]);
  for (; i < count(x); ++i) x[i] += factor * more[i];
}

}  // namespace sweeplab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sweeplab {

HWY_EXPORT(eliminate_wide);
HWY_EXPORT(clear_wide);
HWY_EXPORT(add_wide);
HWY_EXPORT(fill_wide);
HWY_EXPORT(forwards_wide);
HWY_EXPORT(backwards_wide);
HWY_EXPORT(update_wide);
HWY_EXPORT(multiple_wide);

bool eliminate(const Triangles& matrix, std::span<double> pivots) {
  return HWY_DYNAMIC_DISPATCH(eliminate_wide)(matrix, pivots);
}

void clear_columns(double* triangle, int size, int columns) {
  HWY_DYNAMIC_DISPATCH(clear_wide)(triangle, size, columns);
}

void add_columns(const Transfer& transfer, int begin, int end) {
  HWY_DYNAMIC_DISPATCH(add_wide)(transfer, begin, end);
}

void fill_panel(const Panel& panel, const double* triangle) {
  HWY_DYNAMIC_DISPATCH(fill_wide)(panel, triangle);
}

void substitute_forwards(const Panel& panel, double* x) {
  HWY_DYNAMIC_DISPATCH(forwards_wide)(panel, x);
}

void substitute_backwards(const Panel& panel, double* x) {
  HWY_DYNAMIC_DISPATCH(backwards_wide)(panel, x);
}

bool update_panel(const Panel& panel, double* pivots, double* x, double& weight) {
  return HWY_DYNAMIC_DISPATCH(update_wide)(panel, pivots, x, weight);
}

void add_multiple(std::span<double> x, double factor, std::span<const double> more) {
  HWY_DYNAMIC_DISPATCH(multiple_wide)(x, factor, more);
}

}  // namespace sweeplab
#endif
