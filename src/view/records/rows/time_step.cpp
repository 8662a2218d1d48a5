#include "base/text.hpp"
#include "physics/constraints/jacobian.hpp"
#include "view/figure/velocities.hpp"
#include "view/records/rows/system_figure.hpp"

namespace sweeplab {
namespace {

struct PhaseWording {
  std::string_view title;
  std::string_view formula;
};

constexpr auto phase_wordings = std::to_array<PhaseWording>({
    {"BEFORE THE STEP", ""},
    {"THE TENTATIVE VELOCITY", "v^* = v + h g"},
    {"THE JACOBIAN", R"(\frac{\text{d}C}{\text{d}t} = J v)"},
    {"WHAT THE ROWS NEED", R"(b = -\frac{J v^*}{h} - \frac{β C}{h^2})"},
    {"THE SOLVE", R"(w = A c - b, \quad A = J M^{-1} J^T)"},
    {"THE CORRECTION", "v^+ = v^* + h M^{-1} J^T c"},
    {"THE MOVE", "x^+ = x + h v^+"},
});

/// A line for each coordinate.
void write_coordinates(Sheet& sheet, const Shot& shot) {
  const State& state = shot.record->before;
  const double h = shot.setup->settings.h;
  const auto freedoms = degrees_of_freedom(*state.world);
  const std::vector<StepVelocities> velocities = velocities_of(shot);
  NumberTable table{.row_heads = unknowns_of(shot).names()};
  table.row_heads.resize(std::min(count(freedoms), most_listed_rows));
  using OfBody = std::function<Twist3(int body, const StepVelocities&)>;
  const auto add = [&](const char* head, const OfBody& value) {
    table.add_vector(head, [&](int i) {
      const auto [body, which] = freedoms[i];
      return part_of(value(body, velocities[body]), which);
    });
  };
  // In space, a body's turn is shown as its rotation vector.
  const auto place_in = [](const State& when, int body) {
    return Twist3{when.position_of(body), when.is_in_space()
                                              ? rotation_vector_of(when.orientation_of(body))
                                              : Vec3{0, 0, when.bodies[body].angle}};
  };
  const auto place = [&](int body, const StepVelocities&) { return place_in(state, body); };
  using V = const StepVelocities&;
  if (shot.phase == StepPhase::start) {
    add("position $x$", place);
    add("velocity $v$", [](auto, V v) { return v.start; });
  } else if (shot.phase == StepPhase::tentative) {
    add("$v$", [](auto, V v) { return v.start; });
    add("$h g$", [](auto, V v) { return v.tentative - v.start; });
    add("$v^*$", [](auto, V v) { return v.tentative; });
  } else if (shot.phase == StepPhase::correction) {
    add("$v^*$", [](auto, V v) { return v.tentative; });
    add("change", [](auto, V v) { return v.corrected - v.tentative; });
    add("$v^+$", [](auto, V v) { return v.corrected; });
  } else {
    add("$x$", place);
    add("$h v^+$", [&](auto, V v) { return h * v.corrected; });
    State moved;
    moved.copy_bodies(state);
    for (int body = 0; body < count(velocities); ++body)
      moved.shift(body, h * velocities[body].corrected);
    add("$x^+$", [&](int body, V) { return place_in(moved, body); });
  }
  sheet.table(table);
  if (count(freedoms) > most_listed_rows)
    sheet.note(fmt::format("These are the first of {} coordinates.", freedoms.size()));
  if (state.is_in_space() && shot.phase == StepPhase::tentative)
    sheet.note("In 3D, the change of spin includes the gyroscopic term.");
  if (state.is_in_space() && shot.phase == StepPhase::move)
    sheet.note(
        "The three angles are a rotation vector. Turns follow each other, and do not simply add.");
  if (shot.phase >= StepPhase::correction &&
      shot.record->solve_named(solve_name::bounce) != nullptr)
    sheet.note("After the move, this step's bounce changes $v^+$ again.");
}

void write_needs(Sheet& sheet, const Shot& shot) {
  const Problem& problem = *shot.rows.problem;
  std::vector<Twist3> tentative;
  for (const StepVelocities& body : velocities_of(shot)) tentative.push_back(body.tentative);
  const int rows = std::min(problem.size(), most_listed_rows);
  const int first = window_start(shot.current_row, rows, problem.size());
  NumberTable table = table_of_rows(shot, first, rows);
  table.add_vector("$J v^*$",
                   [&](int i) { return rigid_rows(problem).row(first + i).times(tentative); });
  table.add_vector("$C$", [&](int i) { return shot.describe(first + i).position_error; });
  table.add_vector("$b$", [&](int i) { return problem.rows[first + i].b; });
  sheet.table(table);
  if (!shot.record->contacts.empty())
    sheet.note("A contact that is apart may close its whole gap, so it has 1 in place of $β$.");
  for (int i = first; i < first + rows; ++i)
    if (shot.describe(i).drive.kind != Drive::Kind::rigid)
      return sheet.note(
          "A motor asks for its own speed, and a spring for what its law gives, in place of $β "
          "C$.");
}

}  // namespace

void write_phase(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  std::vector<Sheet::Button> numbers;
  for (int i = 1; i < count(phase_wordings) && !sheet.is_slide(); ++i) {
    const auto phase = static_cast<StepPhase>(i + 1);
    numbers.push_back({fmt::format("phase/{}", i), std::to_string(i), "Show this part of the step.",
                       [&view = inspector.view, phase] { view.phase = phase; },
                       phase == shot.phase});
  }
  const auto& [title, formula] = phase_wordings[static_cast<int>(shot.phase) - 1];
  sheet.caption(title, numbers);
  // A lesson gives the formula in its own words, when it is ready to.
  if (!formula.empty() && !sheet.is_slide()) sheet.card(std::array{std::string(formula)});
  if (shot.phase == StepPhase::jacobian || shot.phase == StepPhase::solve)
    write_system(sheet, shot,
                 shot.phase == StepPhase::solve ? SystemTab::matrix : SystemTab::jacobian,
                 inspector);
  else if (shot.phase == StepPhase::needs)
    write_needs(sheet, shot);
  else
    write_coordinates(sheet, shot);
}

}  // namespace sweeplab
