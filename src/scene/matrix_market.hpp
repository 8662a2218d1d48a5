#pragma once

#include <string_view>
#include <vector>

namespace sweeplab {

using DenseRows = std::vector<std::vector<double>>;

bool is_matrix_market(std::string_view text);

/// A real matrix, as coordinates or as an array, and general, symmetric or skew-symmetric.
/// `name` is for errors. Throws InputError.
DenseRows read_matrix_market(std::string_view text, std::string_view name);

}  // namespace sweeplab
