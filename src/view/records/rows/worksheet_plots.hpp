#pragma once

#include "physics/solvers/worksheet.hpp"
#include "view/plot/chart.hpp"

namespace sweeplab {

/// The merit or the cost along a search direction, with the step lengths that were tried.
Chart search_chart(const SearchPlot& plot, const Theme& theme);

/// The contours of the Fischer-Burmeister function, and each row's place among them.
Chart complementarity_chart(const ComplementarityPlot& plot, const Theme& theme);

/// The contours of a cost, and the `steps` over it, of which so many have been made. `names` are
/// those of its two unknowns.
Chart cost_contours_chart(std::span<const CostPlot* const> steps, int made,
                          const std::array<std::string, 2>& names, const Theme& theme);

}  // namespace sweeplab
