#include "base/text.hpp"
#include "physics/methods/ffd/settings.hpp"
#include "view/records/ffd/view.hpp"

namespace sweeplab::ffd {
namespace {

std::string speed(double value) { return rounded(std::abs(value) < 1e-9 ? 0 : value, 3); }
std::string twist_text(const Twist& twist) {
  return fmt::format("({}, {}, {})", speed(twist.linear.x), speed(twist.linear.y),
                     speed(twist.angular));
}

void draw_contacts(Sheet& sheet, const FfdRecord::BodyRecord& body) {
  constexpr int most_listed = 8;
  sheet.note(
      "d is a contact's speed at maximum compression, and q how far this body falls short of it, "
      "in m/s.");
  for (int k = 0; k < std::min(count(body.rows), most_listed); ++k) {
    const BodyRow& row = body.rows[k];
    sheet.fact(fmt::format("d = {}, q = {}", speed(row.d), speed(row.q)),
               row.impulse > 0 ? "active, λ = " + speed(row.impulse) : "not active");
  }
  if (count(body.rows) > most_listed)
    sheet.note(fmt::format("and {} more", count(body.rows) - most_listed));
}

}  // namespace

void draw_ffd_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  const FfdRecord& record = *shot.record->as<FfdRecord>();
  const Settings& settings = record.setup->settings.solver;
  const FfdRecord::BodyRecord* body = body_on_show(record, inspector.cursor, shot.chosen_body);
  if (body == nullptr) {
    sheet.note(record.bodies.empty()
                   ? "No body is being pushed in this step."
                   : "Step to phase 4, or click a body, to see it resolve its contacts.");
  } else {
    const Resolution& resolution = body->resolution;
    const Body& info = record.halfway.world->bodies[body->body];
    sheet.caption(
        fmt::format("BODY {} · {}", body->body, capitals(counted(count(body->rows), "contact"))));
    sheet.figure([&](Canvas& canvas) {
      draw_feasible_velocities(
          canvas,
          {canvas.area().low, {canvas.area().high.x, canvas.area().low.y + sheet.look().px(150)}},
          *body, info.inverse_mass());
      return sheet.look().px(150);
    });
    sheet.note("The unshaded velocities are feasible.");
    if (resolution.jam != Jam::none)
      sheet.paragraph(
          resolution.jam == Jam::squeezed
              ? "Jammed (published): no velocity is feasible, so it stops."
              : "Jammed (our rule): the nearest feasible velocity is absurdly far, so it stops.",
          Type::small, sheet.look().theme.alarm);
    sheet.fact("u = (vx, vy, ω)", twist_text(resolution.u));
    sheet.fact("projection r", twist_text(resolution.r));
    sheet.fact(settings[setting::friction_model] == FrictionModel::ffd ? "friction δ" : "Coulomb δ",
               twist_text(resolution.delta));
    sheet.fact("result u⁺", twist_text(resolution.result()));
    if (body->exact) sheet.fact("exact u⁺", twist_text(*body->exact));
    draw_contacts(sheet, *body);
  }
  if (record.coupled_error)
    sheet.fact("worst error against exact",
               with_unit(*record.coupled_error < 1e-10 ? 0 : *record.coupled_error, "m/s", 3));
  std::vector<std::string> ours;
  for (const auto& [name, used] :
       {std::pair{"the jam rule", settings[setting::jam_rule]},
        {"push-out", settings[setting::push_out]},
        {"Coulomb friction", settings[setting::friction_model] == FrictionModel::coulomb}})
    if (used) ours.emplace_back(name);
  sheet.note(
      ours.empty()
          ? "This is the published method as the pe engine has it, with none of our additions."
          : fmt::format("Our additions to the published method that are switched on: {}.",
                        joined(ours, ", ")));
}

}  // namespace sweeplab::ffd
