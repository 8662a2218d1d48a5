#pragma once

#include "physics/reference/reference.hpp"

namespace sweeplab {

inline constexpr int max_enumerated_rows = 16;

/// Every answer lies on some choice of which rows hold, so trying them all finds every answer,
/// whatever the matrix. The status is unknown if there are too many rows.
Reference enumerate_supports(Problem problem);

}  // namespace sweeplab
