#pragma once

#include <gmock/gmock.h>

#include <optional>

// An empty optional is less than every number, so EXPECT_LT(error, 1e-9) would pass if there were
// no error to measure. These stop that from compiling. Write error.value(), which fails the test
// if it is empty. The build puts this header into every test.
namespace sweeplab {

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

}  // namespace sweeplab

#define SWEEPLAB_REFUSE_OPTIONALS(helper)                         \
  template <class A, class B>                                     \
    requires sweeplab::is_optional<A> || sweeplab::is_optional<B> \
  AssertionResult helper(const char*, const char*, const A&, const B&) = delete

namespace testing::internal {

SWEEPLAB_REFUSE_OPTIONALS(CmpHelperLT);
SWEEPLAB_REFUSE_OPTIONALS(CmpHelperLE);
SWEEPLAB_REFUSE_OPTIONALS(CmpHelperGT);
SWEEPLAB_REFUSE_OPTIONALS(CmpHelperGE);

}  // namespace testing::internal
