#pragma once

#include "view/slides/slide.hpp"

namespace sweeplab {

/// Where a slide's panes go. One that it does not have is empty.
struct SlideLayout {
  Bounds picture;
  Bounds plot;
  Bounds sheet;
  bool side_by_side = false;  ///< Of the pane that is pointed at and the others.
  Bounds divider;             ///< The line between them.

  Bounds& operator[](Pane pane) {
    return pane == Pane::picture ? picture : pane == Pane::plot ? plot : sheet;
  }
};

/// The pane that is pointed at gets `share` of the area. The picture comes first, above or on the
/// left of the others.
SlideLayout lay_out_slide(const Slide& slide, const Bounds& area, double share, bool tall_picture);

/// A sheet, drawn as large as it can be.
struct FittedSheet {
  Canvas canvas;
  double zoom = 1;
  double height = 0;  ///< More than the area's, if even the least zoom is too much.
};
FittedSheet fit_sheet(const Look& look, const Bounds& area, Sheet::Options options,
                      double greatest_zoom, const std::function<void(Sheet&)>& write);

}  // namespace sweeplab
