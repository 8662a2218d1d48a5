#include "base/text.hpp"
#include "view/records/ipc/view.hpp"

namespace sweeplab::ipc {

void draw_search(Canvas& canvas, const Viewport& viewport, const Shot& shot) {
  const Look& look = canvas.look;
  const IpcRecord& record = *shot.record->as<IpcRecord>();
  const int k = shot.place.iteration;
  const bool accepted = k == 0 || shot.place.moves == shot.record->moves_in(k);
  for (const IpcRecord::PairMark& pair : record.iterates[accepted ? k : k - 1].pairs) {
    const Vec2 at = viewport.pixel(pair.point);
    canvas.dot(at, std::max(viewport.scale * record.parameters().d_hat, look.px(6)),
               look.theme.cursor.faded(0.4));
    canvas.line(at, viewport.pixel(pair.point - pair.d * pair.normal), look.theme.alarm,
                look.stroke(2));
  }
  if (k == 0 || record.iterates[k].state.bodies.empty()) return;

  // The direction δ, scaled up if it is too small to see.
  const Mesh mesh(record.iterates[k - 1].state);
  const std::vector<Vec2> from = mesh.vertices_in(record.iterates[k - 1].state);
  const std::vector<Vec2> to = mesh.vertices_in(record.history[k - 1].full_step);
  const Search& search = record.history[k - 1].search;
  const double longest = search.step_norm * shot.setup->settings.h * viewport.scale;
  const double zoom =
      longest > 1e-9 ? std::max(1.0, std::pow(10, std::floor(std::log10(look.px(110) / longest))))
                     : 1;
  const int stride = 1 + count(from) / 150;
  for (int v = 0; v < count(from); v += stride) {
    const auto along = [&](double alpha) {
      return viewport.pixel(from[v] + (zoom * alpha) * (to[v] - from[v]));
    };
    canvas.arrow(along(0), along(1), look.theme.ink.faded(0.75), look.stroke(1.2));
    if (search.ccd_bound < 1 && zoom == 1 && from[v] != to[v])
      canvas.dot(along(search.ccd_bound), look.stroke(2.6), look.theme.alarm);
  }
  const std::string key = zoom > 1               ? fmt::format("arrows: δ × {}", rounded(zoom))
                          : search.ccd_bound < 1 ? "arrows: δ; red: CCD bound"
                                                 : "arrows: δ";
  canvas.text({viewport.area.high.x, viewport.area.low.y + look.px(10)}, key, Type::small,
              look.theme.faint, Align::right);
}

}  // namespace sweeplab::ipc
