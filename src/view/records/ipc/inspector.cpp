#include "base/text.hpp"
#include "physics/methods/ipc/energies/orthogonality.hpp"
#include "view/records/ipc/view.hpp"

namespace sweeplab::ipc {
namespace {

void draw_affine_body(Sheet& sheet, const State& state, int body) {
  const Mat2 a = state.outline_frame_of(body);
  const Vec2 b = state.bodies[body].position;
  const auto cell = [](double value) {
    return fmt::format("{:>8.4f}", std::abs(value) < 5e-5 ? 0 : value);
  };
  sheet.caption("THIS BODY  x = A X + b");
  sheet.card(std::array{fmt::format("A = {} {}", cell(a.x.x), cell(a.y.x)),
                        fmt::format("    {} {}", cell(a.x.y), cell(a.y.y)),
                        fmt::format("b = {} {} m", cell(b.x), cell(b.y)),
                        "‖AᵀA − I‖ = " + rounded(distortion(a), 3)});
}

void draw_energies(Sheet& sheet, const IpcRecord::Moment& iterate) {
  sheet.caption("THE TERMS OF E, in kg m²");
  for (const Term& term : iterate.terms)
    if (term.value != 0)
      sheet.fact(fmt::format("{}{}", term.is_potential ? "h² · " : "", term.name),
                 rounded(term.value));
  sheet.fact("E", rounded(iterate.energy, 6));
}

}  // namespace

void draw_ipc_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  const IpcRecord& record = *shot.record->as<IpcRecord>();
  const Place place = record.clamped(inspector.cursor);
  const int iterate = place.iteration - (place.moves < record.moves_in(place.iteration) ? 1 : 0);

  const auto& bodies = shot.state.world->bodies;
  const auto is_affine = [](const Body& body) { return body.shape && !body.fixed(); };
  int body = shot.chosen_body;
  if (body < 0 || body >= count(bodies) || !is_affine(bodies[body]))
    body = static_cast<int>(std::ranges::find_if(bodies, is_affine) - bodies.begin());
  const bool body_first = body == shot.chosen_body || sheet.is_watched("body");
  if (body < count(bodies) && body_first) draw_affine_body(sheet, shot.state, body);

  const bool searched = place.iteration > 0 && !record.history[place.iteration - 1].profile.empty();
  if (searched && inspector.cursor != solve_end) {
    sheet.caption("THE LINE SEARCH");
    sheet.chart(line_search_chart(record, place, sheet.look().theme), 185);
  }
  if (!record.iterates[iterate].pairs.empty()) {
    sheet.caption(fmt::format("THE BARRIER · {}",
                              capitals(counted(count(record.iterates[iterate].pairs), "pair"))));
    sheet.chart(barrier_chart(record, iterate, sheet.look().theme), 170);
    sheet.fact("reach", with_unit(record.parameters().d_hat, "m", 3));
  }
  if (const auto gap = record.iterates[iterate].min_gap)
    sheet.fact("least gap", with_unit(*gap, "m", 3));
  draw_energies(sheet, record.iterates[iterate]);
  if (body < count(bodies) && !body_first) draw_affine_body(sheet, shot.state, body);
  if (!searched) return;
  sheet.caption(fmt::format("THE HESSIAN · {0} × {0}", 2 * record.blocks));
  sheet.figure([&](Canvas& canvas) {
    draw_hessian_pattern(
        canvas,
        {canvas.area().low, {canvas.area().high.x, canvas.area().low.y + sheet.look().px(190)}},
        record, place.iteration);
    return sheet.look().px(190);
  });
}

}  // namespace sweeplab::ipc
