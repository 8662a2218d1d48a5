#pragma once

namespace sweeplab {

/// The most doubles that a vector register may hold. Arrays are padded to a multiple of it.
inline constexpr int widest_simd = 8;
constexpr int padded(int size) { return (size + widest_simd - 1) / widest_simd * widest_simd; }

}  // namespace sweeplab
