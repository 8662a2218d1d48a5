// What the wide loops share. It has no guard, since Highway reads it again for each instruction
// set.
#include <hwy/highway.h>

#include "physics/fast/face_bundles.hpp"

HWY_BEFORE_NAMESPACE();
namespace sweeplab::HWY_NAMESPACE::faces {

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::CappedTag<double, widest_simd> lanes;
constexpr int width = static_cast<int>(hn::MaxLanes(lanes));
using Wide = hn::Vec<decltype(lanes)>;

// Emulated, Highway's Max and Min look for NaN one number at a time, which undoes the page's SIMD.
HWY_INLINE Wide larger(Wide a, Wide b) {
  return HWY_TARGET == HWY_EMU128 ? hn::IfThenElse(b < a, a, b) : hn::Max(a, b);
}
HWY_INLINE Wide smaller(Wide a, Wide b) {
  return HWY_TARGET == HWY_EMU128 ? hn::IfThenElse(a < b, a, b) : hn::Min(a, b);
}

struct WidePair {
  Wide x;
  Wide y;
};
using Flags = hn::Mask<decltype(lanes)>;

HWY_INLINE Wide all(double value) { return hn::Set(lanes, value); }
HWY_INLINE Wide one_if(Flags flags) { return hn::IfThenElseZero(flags, all(1)); }
HWY_INLINE Wide choose(Flags flags, Wide yes, Wide no) { return hn::IfThenElse(flags, yes, no); }
HWY_INLINE WidePair choose(Flags flags, const WidePair& yes, const WidePair& no) {
  return {choose(flags, yes.x, no.x), choose(flags, yes.y, no.y)};
}

// As for Vec2.
HWY_INLINE WidePair operator+(const WidePair& a, const WidePair& b) {
  return {a.x + b.x, a.y + b.y};
}
HWY_INLINE WidePair operator-(const WidePair& a, const WidePair& b) {
  return {a.x - b.x, a.y - b.y};
}
HWY_INLINE WidePair operator-(const WidePair& a) { return {hn::Neg(a.x), hn::Neg(a.y)}; }
HWY_INLINE WidePair operator*(Wide s, const WidePair& a) { return {s * a.x, s * a.y}; }
HWY_INLINE WidePair operator/(const WidePair& a, Wide s) { return {a.x / s, a.y / s}; }
HWY_INLINE Wide dot(const WidePair& a, const WidePair& b) { return a.x * b.x + a.y * b.y; }
HWY_INLINE Wide cross(const WidePair& a, const WidePair& b) { return a.x * b.y - a.y * b.x; }

/// The pairs of every other body, end to end. `pair_of` gives the address of a body's two numbers.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_pairs(Tag tag, const int* which, const auto& pair_of) {
  constexpr int size = static_cast<int>(hn::MaxLanes(Tag()));
  if constexpr (size == 2) {
    return hn::LoadU(tag, pair_of(*which));
  } else {
    return hn::Combine(tag, load_pairs(hn::Half<Tag>(), which + size / 2, pair_of),
                       load_pairs(hn::Half<Tag>(), which, pair_of));
  }
}

template <class Tag>
HWY_INLINE void store_pairs(hn::Vec<Tag> pairs, Tag tag, const int* which, const auto& pair_of) {
  constexpr int size = static_cast<int>(hn::MaxLanes(Tag()));
  if constexpr (size == 2) {
    hn::StoreU(pairs, tag, pair_of(*which));
  } else {
    const hn::Half<Tag> half;
    store_pairs(hn::LowerHalf(half, pairs), half, which, pair_of);
    store_pairs(hn::UpperHalf(half, pairs), half, which + size / 2, pair_of);
  }
}

/// Two numbers of the body that `which` names for each lane.
HWY_INLINE WidePair gather_pairs(const int* which, const auto& pair_of) {
  const Wide even = load_pairs(lanes, which, pair_of);
  const Wide odd = load_pairs(lanes, which + 1, pair_of);
  return {hn::InterleaveLower(lanes, even, odd), hn::InterleaveUpper(lanes, even, odd)};
}

HWY_INLINE void scatter_pairs(const WidePair& pair, const int* which, const auto& pair_of) {
  store_pairs(hn::InterleaveLower(lanes, pair.x, pair.y), lanes, which, pair_of);
  store_pairs(hn::InterleaveUpper(lanes, pair.x, pair.y), lanes, which + 1, pair_of);
}

/// The speed over τ that a normal row asks for, as `SoftRows::tune` has it.
HWY_INLINE Wide target_of(Wide gap, Wide soft_beta, Wide soft_share, const FaceSweep& plan) {
  const Wide tau = hn::Set(lanes, plan.tau);
  const Wide beta = plan.soft ? soft_beta : hn::Zero(lanes);
  const Wide fastest = hn::Set(lanes, plan.push_speed) * (hn::Set(lanes, 1) + soft_share);
  const Wide speed = hn::Neg(hn::IfThenElse(hn::Zero(lanes) < gap, gap, beta * gap)) / tau;
  return smaller(speed, fastest) / tau;
}

}  // namespace sweeplab::HWY_NAMESPACE::faces
HWY_AFTER_NAMESPACE();
