#include "base/text.hpp"
#include "physics/constraints/jacobian.hpp"
#include "physics/methods/ffd/settings.hpp"
#include "view/records/ffd/view.hpp"

namespace sweeplab::ffd {
namespace {

using ContactRow = BodyRow<InSpace>;

/// The parts of a twist that a world has, by `part_of`'s numbers, with their names.
struct TwistParts {
  explicit TwistParts(const World& world) {
    if (!world.is_in_space()) return;
    places = {0, 1, 2, 3, 4, 5};
    names = {"x", "y", "z", "spin x", "spin y", "spin z"};
  }

  std::vector<int> places{0, 1, 5};
  std::vector<std::string> names{"x", "y", "spin"};
};

double unless_noise(double speed) { return std::abs(speed) < 1e-9 ? 0 : speed; }

/// A line for each contact, which starts with one of its two rows of J.
NumberTable table_of_contacts(const FfdRecord::BodyRecord& body, const Theme& theme,
                              Twist3 ContactRow::* which, const World& world) {
  constexpr int most_listed = 8;
  NumberTable table{.matrix_name = which == &ContactRow::normal ? "$J_n$" : "$J_t$",
                    .corner = "contact",
                    .row_heads = {}};
  for (int k = 0; k < std::min(count(body.rows), most_listed); ++k)
    table.row_heads.push_back(std::to_string(k));
  if (world.is_in_space()) return table;  // There is no room for six columns of J.
  const TwistParts parts(world);
  table.add_matrix(theme, parts.names, [&](int k, int j) {
    return unless_noise(part_of(body.rows[k].*which, parts.places[j]));
  });
  return table;
}

void write_contacts(Sheet& sheet, const FfdRecord::BodyRecord& body, const World& world) {
  const Body& own = world.bodies[body.body];
  const bool pushes_out =
      std::ranges::any_of(body.rows, [](const ContactRow& row) { return row.bias > 1e-9; });
  sheet.card(
      std::array<std::string, 3>{R"(\text{minimise } &\tfrac12 Δv_n^T M Δv_n)",
                                 R"(\text{such that } &J_n Δv_n ≥ \text{need})",
                                 R"(\text{so } &Δv_n = M^{-1} ∑ J_n^T λ)"},
      std::array{fmt::format(
          R"(A contact's need is its common speed $\bar v$, less $J_n v^*${}. Here $m$ = {}{}.)",
          pushes_out ? ", plus a speed that pushes out its overlap" : "", with_unit(own.mass, "kg"),
          world.is_in_space() ? "" : " and $I$ = " + with_unit(own.inertia, "kg m²"))});
  NumberTable table = table_of_contacts(body, sheet.look().theme, &ContactRow::normal, world);
  const auto add = [&](const char* head, const std::function<double(const ContactRow&)>& value) {
    table.add_vector(head, [&](int k) { return unless_noise(value(body.rows[k])); });
  };
  add(R"($\bar v$)", &ContactRow::common_speed);
  add("$J_n v^*$", [](const ContactRow& row) { return row.common_speed - row.shortfall; });
  add("need", [](const ContactRow& row) { return row.shortfall + row.bias; });
  add("$λ$", &ContactRow::impulse);
  add("$J_n Δv_n$",
      [&](const ContactRow& row) { return dot(row.normal, body.resolution.normal_change); });
  sheet.table(table);
  if (table.row_heads.size() < body.rows.size()) sheet.note("These are the first few contacts.");
}

void write_friction(Sheet& sheet, const FfdRecord& record, const FfdRecord::BodyRecord& body) {
  const Resolution<InSpace>& resolution = body.resolution;
  const FrictionModel model = record.setup->settings.solver[setting::friction_model];
  const bool is_coulomb = model == FrictionModel::coulomb;
  sheet.caption("THE SECOND PROGRAM: FRICTION");
  const World& world = *record.halfway.world;
  if (!world.is_in_space())
    sheet.figure(sheet.is_slide() ? 220 : 170, [&](Canvas& canvas, const Bounds& area) {
      draw_friction_limits(canvas, area, body, model);
    });
  sheet.card(
      std::array<std::string, 3>{is_coulomb ? R"(\text{minimise } &\text{the energy of sliding})"
                                            : R"(\text{minimise } &\text{the kinetic energy})",
                                 is_coulomb ? R"(\text{such that } &|λ_t| ≤ μ λ)"
                                            : R"(\text{such that } &|J_t Δv_t| ≤ μ J_n Δv_n)",
                                 R"(\text{where } &Δv_t = M^{-1} ∑ J_t^T λ_t)"});
  NumberTable table = table_of_contacts(body, sheet.look().theme, &ContactRow::tangent, world);
  const auto add = [&](const char* head, const std::function<double(const ContactRow&)>& value) {
    table.add_vector(head, [&](int k) { return unless_noise(value(body.rows[k])); });
  };
  // In space, each of these is a size.
  const auto signed_or_size = [&](Vec2 both) {
    return world.is_in_space() ? length(both) : both.x;
  };
  const auto along_tangents = [](const ContactRow& row, const Twist3& velocity) {
    return Vec2{dot(row.tangent, velocity), dot(second_tangent(row), velocity)};
  };
  add("sliding", [&](const ContactRow& row) {
    return signed_or_size(along_tangents(row, resolution.projected()) - row.common_sliding);
  });
  add("$μ$", &ContactRow::mu);
  add("limit", [&](const ContactRow& row) {
    return row.mu *
           (is_coulomb ? row.impulse : std::max(0.0, dot(row.normal, resolution.normal_change)));
  });
  if (is_coulomb)
    add("$λ_t$", [&](const ContactRow& row) { return signed_or_size(row.friction_impulse); });
  add("$J_t Δv_t$", [&](const ContactRow& row) {
    return signed_or_size(along_tangents(row, resolution.friction_change));
  });
  sheet.table(table);
}

void write_feasible_set(Sheet& sheet, const FfdRecord& record, const FfdRecord::BodyRecord& body) {
  if (!sheet.is_slide()) sheet.caption("THE FIRST PROGRAM: CONTACT");
  sheet.figure(sheet.is_slide() ? 270 : 210, [&](Canvas& canvas, const Bounds& area) {
    draw_feasible_velocities(canvas, area, body);
  });
  sheet.note(
      record.halfway.is_in_space()
          ? "This is a slice through the body's six velocities, which are scaled by its mass and "
            "inertia. Its contacts forbid those that are shaded."
          : R"(Each point is a velocity of this body, with its spin multiplied by $\sqrt{I / m}$. Its contacts forbid those that are shaded.)");
  if (body.resolution.jam != Jam::none)
    sheet.paragraph(
        body.resolution.jam == Jam::squeezed
            ? "Jammed (published): no velocity is feasible, so it stops."
            : "Jammed (our rule): the nearest feasible velocity is absurdly far, so it stops.",
        Type::small, sheet.look().theme.alarm);
}

void write_velocities(Sheet& sheet, const FfdRecord::BodyRecord& body, const World& world) {
  if (!sheet.is_slide()) sheet.caption("THE VELOCITY");
  const TwistParts parts(world);
  NumberTable table{.row_heads = parts.names};
  const auto add = [&](const char* head, const Twist3& twist) {
    table.add_vector(head, [&](int i) { return unless_noise(part_of(twist, parts.places[i])); });
  };
  add("$v^*$", body.resolution.tentative);
  add("$Δv_n$", body.resolution.normal_change);
  add("$Δv_t$", body.resolution.friction_change);
  add("$v^+$", body.resolution.result());
  if (body.exact) add("exact", *body.exact);
  sheet.table(table);
}

void write_additions(Sheet& sheet, const FfdRecord& record) {
  const Settings& settings = record.setup->settings.solver;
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

}  // namespace

void draw_ffd_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  const FfdRecord& record = *shot.record->as<FfdRecord>();
  const FfdRecord::BodyRecord* body = body_on_show(record, inspector.cursor(), shot.chosen_body);
  sheet.part({"system", "feasible", "velocities", "contacts", "friction"}, [&] {
    if (body != nullptr)
      sheet.caption(
          fmt::format("BODY {} · {}", body->body, capitals(counted(count(body->rows), "contact"))));
    else
      sheet.note(record.bodies.empty()
                     ? "No body is being pushed in this step."
                     : "Step to phase 4, or click a body, to see it resolve its contacts.");
  });
  if (body != nullptr) {
    sheet.part({"system", "feasible"}, [&] { write_feasible_set(sheet, record, *body); });
    sheet.part({"system", "contacts"},
               [&] { write_contacts(sheet, *body, *record.halfway.world); });
    if (body->resolution.jam == Jam::none &&
        std::ranges::any_of(body->rows, [](const ContactRow& row) { return row.mu > 0; }))
      sheet.part({"system", "friction"}, [&] { write_friction(sheet, record, *body); });
    sheet.part({"system", "velocities"},
               [&] { write_velocities(sheet, *body, *record.halfway.world); });
  }
  sheet.part({"system"}, [&] { write_additions(sheet, record); });
}

}  // namespace sweeplab::ffd
