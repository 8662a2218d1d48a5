#include "base/text.hpp"
#include "figure/details.hpp"
#include "figure/picture.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

std::string speed(double value) { return rounded(std::abs(value) < 1e-9 ? 0 : value, 3); }
std::string twist_text(const Twist& twist) {
  return fmt::format("({}, {}, {})", speed(twist.linear.x), speed(twist.linear.y),
                     speed(twist.angular));
}

void draw_contacts(Widgets& ui, const FfdRecord::BodyRecord& body) {
  constexpr int most_listed = 8;
  ui.note(
      "d is a contact's speed at maximum compression, and q how far this body falls short of it, "
      "in m/s.");
  for (int k = 0; k < std::min(count(body.rows), most_listed); ++k) {
    const ffd::BodyRow& row = body.rows[k];
    ui.fact(fmt::format("d = {}, q = {}", speed(row.d), speed(row.q)),
            row.impulse > 0 ? "active, λ = " + speed(row.impulse) : "not active");
  }
  if (count(body.rows) > most_listed)
    ui.note(fmt::format("and {} more", count(body.rows) - most_listed));
}

}  // namespace

void draw_ffd_inspector(App& app, const Shot& shot) {
  Widgets& ui = app.ui;
  const FfdRecord& record = *shot.inspection->ffd();
  const FfdSettings& settings = shot.inspection->lane->settings.solver.ffd;
  const FfdRecord::BodyRecord* body =
      body_on_show(*shot.inspection, app.session->cursor().place, shot.chosen_body);
  if (body == nullptr) {
    ui.note(record.bodies.empty()
                ? "No body is being pushed in this step."
                : "Step to phase 4, or click a body, to see it resolve its contacts.");
  } else {
    const ffd::Resolution& resolution = body->resolution;
    const Body& info = record.halfway.world->bodies[body->body];
    ui.caption(
        fmt::format("BODY {} · {}", body->body, capitals(counted(count(body->rows), "contact"))));
    ui.figure([&](Canvas& canvas) {
      draw_feasible_velocities(
          canvas,
          {canvas.area().low, {canvas.area().high.x, canvas.area().low.y + ui.look.px(150)}}, *body,
          info.inverse_mass());
      return ui.look.px(150);
    });
    ui.note("The unshaded velocities are feasible.");
    if (resolution.jam != ffd::Jam::none)
      ui.paragraph(
          resolution.jam == ffd::Jam::squeezed
              ? "Jammed (published): no velocity is feasible, so it stops."
              : "Jammed (our rule): the nearest feasible velocity is absurdly far, so it stops.",
          Type::small, ui.theme().alarm);
    ui.fact("u = (vx, vy, ω)", twist_text(resolution.u));
    ui.fact("projection r", twist_text(resolution.r));
    ui.fact(settings.friction_model == FrictionModel::ffd ? "friction δ" : "Coulomb δ",
            twist_text(resolution.delta));
    ui.fact("result u⁺", twist_text(resolution.result()));
    if (body->exact) ui.fact("exact u⁺", twist_text(*body->exact));
    draw_contacts(ui, *body);
  }
  if (record.coupled_error)
    ui.fact("worst error against exact",
            with_unit(*record.coupled_error < 1e-10 ? 0 : *record.coupled_error, "m/s", 3));
  std::vector<std::string> ours;
  for (const auto& [name, used] :
       {std::pair{"the jam rule", settings.jam_rule},
        {"push-out", settings.push_out},
        {"Coulomb friction", settings.friction_model == FrictionModel::coulomb}})
    if (used) ours.emplace_back(name);
  ui.note(ours.empty()
              ? "This is the published method, with none of our additions."
              : fmt::format("Our additions to the published method that are switched on: {}.",
                            joined(ours, ", ")));
}

}  // namespace sweeplab::ui
