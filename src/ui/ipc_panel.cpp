#include "base/text.hpp"
#include "figure/details.hpp"
#include "ipc/orthogonality.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

void draw_affine_body(Widgets& ui, const State& state, int body) {
  const Mat2 a = state.frame_of(body);
  const Vec2 b = state.bodies[body].position;
  const auto cell = [](double value) {
    return fmt::format("{:>8.4f}", std::abs(value) < 5e-5 ? 0 : value);
  };
  ui.caption("THIS BODY  x = A X + b");
  ui.card(std::array{fmt::format("A = {} {}", cell(a.x.x), cell(a.y.x)),
                     fmt::format("    {} {}", cell(a.x.y), cell(a.y.y)),
                     fmt::format("b = {} {} m", cell(b.x), cell(b.y)),
                     "‖AᵀA − I‖ = " + rounded(ipc::distortion(a), 3)},
          {});
}

void draw_energies(Widgets& ui, const ipc::Energies& energies) {
  ui.caption("THE TERMS OF E, in kg m²");
  const std::array<std::pair<const char*, double>, 6> terms{{{"inertia", energies.inertia},
                                                             {"h² · springs", energies.springs},
                                                             {"h² · shape", energies.shape},
                                                             {"h² · barrier", energies.contact},
                                                             {"h² · friction", energies.friction},
                                                             {"h² · mouse", energies.mouse}}};
  for (const auto& [name, value] : terms)
    if (value != 0) ui.fact(name, rounded(value));
  ui.fact("E", rounded(energies.total(), 6));
}

}  // namespace

void draw_small_chart(Widgets& ui, const Chart& chart, double height) {
  ui.figure([&](Canvas& canvas) {
    const Bounds area{canvas.area().low,
                      {canvas.area().high.x, canvas.area().low.y + ui.look.px(height)}};
    canvas.fill(area, ui.theme().paper);
    draw_chart(canvas, area.grown(-ui.look.px(6)), chart, Widgets::pointer());
    return area.size().y;
  });
}

void draw_ipc_inspector(App& app, const Shot& shot) {
  Widgets& ui = app.ui;
  const Inspection& inspection = *shot.inspection;
  const IpcRecord& record = *inspection.ipc();
  const Place place = inspection.clamped(app.session->cursor().place);
  const int iterate =
      place.iteration - (place.moves < inspection.moves_in(place.iteration) ? 1 : 0);

  const auto& bodies = shot.state.world->bodies;
  const auto is_affine = [](const Body& body) { return body.shape && !body.fixed(); };
  int body = shot.chosen_body;
  if (body < 0 || body >= count(bodies) || !is_affine(bodies[body]))
    body = static_cast<int>(std::ranges::find_if(bodies, is_affine) - bodies.begin());
  const bool body_first = body == shot.chosen_body || ui.watched == "body";
  if (body < count(bodies) && body_first) draw_affine_body(ui, shot.state, body);

  const bool searched =
      place.iteration > 0 && !record.iterations[place.iteration - 1].profile.empty();
  if (searched && app.session->cursor().place != solve_end) {
    ui.caption("THE LINE SEARCH");
    draw_small_chart(ui, line_search_chart(inspection, place, ui.theme()), 185);
  }
  if (!record.iterates[iterate].pairs.empty()) {
    ui.caption(fmt::format("THE BARRIER · {}",
                           capitals(counted(count(record.iterates[iterate].pairs), "pair"))));
    draw_small_chart(ui, barrier_chart(inspection, iterate, ui.theme()), 170);
    ui.fact("reach", with_unit(inspection.lane->ipc.d_hat, "m", 3));
  }
  if (record.iterates[iterate].min_gap)
    ui.fact("least gap", with_unit(*record.iterates[iterate].min_gap, "m", 3));
  draw_energies(ui, record.iterates[iterate].energies);
  if (body < count(bodies) && !body_first) draw_affine_body(ui, shot.state, body);
  if (!searched) return;
  ui.caption(fmt::format("THE HESSIAN · {0} × {0}", 2 * record.blocks));
  ui.figure([&](Canvas& canvas) {
    draw_hessian_pattern(
        canvas, {canvas.area().low, {canvas.area().high.x, canvas.area().low.y + ui.look.px(190)}},
        record, place.iteration);
    return ui.look.px(190);
  });
}

}  // namespace sweeplab::ui
