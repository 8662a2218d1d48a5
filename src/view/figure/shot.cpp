#include "view/figure/shot.hpp"

#include "base/text.hpp"
#include "physics/methods/ffd/record.hpp"

namespace sweeplab {
namespace {

constexpr auto overlay_names = std::to_array<std::pair<std::string_view, bool Overlays::*>>(
    {{"contacts", &Overlays::contacts},
     {"forces", &Overlays::forces},
     {"cones", &Overlays::cones},
     {"penetration", &Overlays::penetration},
     {"trails", &Overlays::trails},
     {"velocities", &Overlays::velocities},
     {"free_body", &Overlays::free_body},
     {"see_through", &Overlays::see_through},
     {"axes", &Overlays::axes}});

std::string error_text(double error, const World& world, std::string_view name) {
  const std::string number = error < 1e-7                  ? "0"
                             : error >= 0.1 && error < 100 ? fmt::format("{:.2f}", error)
                                                           : rounded(error, 2);
  return fmt::format("{} {}{}", name, number, world.content == Content::matrix ? "" : " N");
}

/// Part way through a sweep, the distance to the nearest answer is that of the last whole one.
std::string error_on_show(const Shot& shot) {
  if (shot.record == nullptr || !shot.has_rows() || !shot.exact().has_answer()) return {};
  if (shot.trees() != nullptr && shot.rows.c.empty()) return {};
  const Record& record = *shot.record;
  // Before the first update, the error is only the size of the answer.
  if (shot.place.iteration == 0 && record.iterations() > 0 &&
      shot.setup->world().content == Content::objects)
    return "not solved yet";
  const RecordedSolve& solve = shot.solve();
  const bool nearest = solve.error_kind == ErrorKind::nearest;
  const bool midway = shot.place.moves < record.moves_in(shot.place.iteration);
  const int done = std::min(solve.iterations,
                            shot.place.iteration - solve.earlier_iterations - (midway ? 1 : 0));
  const std::optional<double> error =
      nearest ? record.sample_in(solve, done).error : shot.exact().error_of(shot.rows.c);
  if (!error) return {};
  return fmt::format("{}{}", shot.shows_other_rows() ? fmt::format("{}: ", solve.name) : "",
                     error_text(*error, shot.setup->world(), nearest ? "to nearest c*" : "error"));
}

/// Part way through a solve, that of the last iterate.
std::optional<double> gap_on_show(const Shot& shot, const LaneFrame& frame) {
  if (shot.record == nullptr) return frame.metrics.min_gap;
  const bool unfinished = shot.place.moves < shot.record->moves_in(shot.place.iteration);
  const auto own =
      shot.record->value_of({"min_gap", {}, shot.place.iteration - (unfinished ? 1 : 0)});
  return own ? own : frame.metrics.min_gap;
}

std::string status_of(const Shot& shot, const LaneFrame& frame) {
  const World& world = shot.setup->world();
  if (!world.joints.empty() && frame.metrics.frame > 0)
    return "joint gap " +
           with_unit(std::round(1e7 * frame.metrics.pin_gap.value_or(0)) / 1e7, "m", 2);
  if (world.can_stretch() && with_rows(*shot.setup->method) != nullptr && frame.metrics.frame > 0)
    return "stretch " +
           with_unit(std::round(1e5 * frame.metrics.stretch.value_or(0)) / 1e3, "%", 3);
  // A lone soft body's gap is only the size of its own cells.
  if (const auto gap = gap_on_show(shot, frame); gap && world.objects.size() > 1)
    return "gap " + with_unit(*gap, "m", 2);
  if (shot.holds_weight && !shot.stepping && world.is_column()) return "at rest";
  if (std::string error = error_on_show(shot);
      !error.empty() &&
      (world.content != Content::objects || frame.metrics.frame == 0 || shot.stepping))
    return error;
  if (!world.moves()) return {};
  if (world.content == Content::delassus_column)
    return "sag " + with_unit(frame.metrics.sag.value_or(0), "m", 2);
  return world.has_shapes()
             ? "overlap " +
                   with_unit(std::round(1e5 * frame.metrics.overlap.value_or(0)) / 1e5, "m", 2)
             : "";
}

/// Moves the shot to the cursor's place in the recorded solve.
void show_record(Shot& shot, const Record& record, int lane, const Session& session,
                 const StageView& view) {
  const Place wanted = session.place_in(lane);
  shot.record = &record;
  shot.place = record.clamped(wanted);
  // At the end of a solve the bodies are shown where the frame began, like the frame's numbers.
  if (shot.state.world->content == Content::objects)
    shot.state = wanted == solve_end ? record.before : record.bodies_at(shot.place);
  else if (record.before.bodies.size() != shot.state.bodies.size())
    shot.state = record.before;

  if (record.forces() == nullptr) {
    if (const auto* ffd = record.as<ffd::FfdRecord>();
        ffd != nullptr && shot.state.is_in_space() &&
        shot.place.iteration == ffd::FfdRecord::resolution_phase && !ffd->bodies.empty())
      shot.solved_body = ffd->bodies[shot.place.moves - 1].body;
    if (wanted == solve_end)
      shot.place = solve_start;
    else
      shot.frame_marks = {};
    return;
  }

  if (wanted == solve_end) shot.place = record.clamped({record.solving_iterations(), Place::all});
  shot.rows = record.rows_at(shot.place);
  if (const int body = shot.rows.body.value_or(-1); body >= 0 && wanted != solve_end)
    shot.solved_body = body;
  const bool in_step =
      lane == session.focus || session.scene().lanes[session.focus]->method->goes_by_rows();
  if (shot.rows.update && in_step && wanted != solve_end &&
      wanted.iteration <= record.iterations()) {
    shot.current_row = shot.rows.update->row;
    if (view.hide_update)
      shot.rows.c[shot.current_row] = shot.rows.update->before;
    else if (shot.rows.partner && shot.rows.problem->is_conical(shot.current_row))
      shot.rows.c[shot.rows.partner->row] = shot.rows.partner->after;  // The two move as one.
  }
}

/// Whether the bodies are at rest, while c* has more to do than hold them.
bool only_holds_weight(const LaneFrame& frame, const Record* latest) {
  const RecordedSolve* rows = forces_of(latest);
  return frame.poise == Poise::at_rest && rows != nullptr && rows->shares &&
         std::abs(rows->shares->correction) > 0.005 * std::abs(rows->shares->weight);
}

/// The error at the end of the solve, as a share of what it is with no forces.
std::optional<double> error_left(const Record& record) {
  const Sample& last = record.samples[record.solving_iterations()];
  const double whole = record.solves[0].error_of_no_forces.value_or(0);
  if (!last.error || whole == 0) return std::nullopt;
  // In free fall the exact forces are all but zero, and a share of them means nothing.
  constexpr double unnoticeable_acceleration = 1e-5;  // A millionth of gravity.
  if (last.velocity_error.value_or(infinity) < unnoticeable_acceleration * record.setup->settings.h)
    return 0;
  return *last.error / whole;
}

/// The line under a lane, and whether it tells of a failure. `latest` may lag a little behind play.
std::pair<std::string, bool> warning_of(const Shot& shot, const LaneFrame& frame,
                                        const Record* latest, Place wanted) {
  if (!frame.failure.empty())
    return {fmt::format("diverged at frame {}", frame.metrics.frame + 1), true};
  if (const Trouble* trouble = most_pressing(frame.watchdog.troubles());
      trouble != nullptr && trouble->is_failure())
    return {trouble->headline(), true};
  const Record* shown = shot.record;
  if (shown != nullptr && shown->clamped(wanted) < shown->clamped({shown->solving_iterations()}))
    return {};

  for (int k = 1; shown != nullptr && k < count(shown->solves); ++k)
    if (const RecordedSolve& later = shown->solves[k]; !later.warning.empty())
      return {fmt::format("the {} is {}", later.name, later.warning), true};

  const Method& method = *shot.setup->method;
  if (shot.holds_weight)
    return {fmt::format("It holds its weight: the rest of c* would undo the {}",
                        shot.state.world->can_overlap() ? "overlap" : "stretch"),
            false};
  // Sweeps never finish, and need not: what they leave is made up in the next step.
  if (frame.poise != Poise::strained && method.goes_by_rows()) return {};
  const std::string& warning = shown != nullptr ? shown->warning : frame.warning;
  const bool unfinished = shown != nullptr ? shown->unfinished : frame.unfinished;
  // A solver that was given less than its usual budget has not failed by running out of it.
  const bool failed =
      !warning.empty() && frame.poise == Poise::strained &&
      (with_rows(method) == nullptr || method.style == SolveStyle::one_shot ||
       shot.setup->settings.solver[setting::sweeps] >= method.defaults[setting::sweeps]);
  if (method.goes_by_rows())  // Some never try to converge.
    if (const auto excuse = method.advise(*shot.setup, TroubleKind::unfinished))
      return {unfinished ? *excuse : "", false};
  if (const auto left = forces_of(latest) != nullptr ? error_left(*latest) : std::nullopt;
      left && !shot.hides_exact && (method.goes_by_rows() || !warning.empty())) {
    if (*left <= tolerances::nearly_solved) return {};
    return {fmt::format("{}: forces off by {}%", failed ? "not converged" : "unfinished",
                        rounded(100 * *left, *left < 1 ? 2 : 3)),
            failed};
  }
  return {unfinished ? "unfinished" : warning, failed};
}

/// What a method does by its nature, and that a student might take for physics. A frame goes by too
/// quickly to read, so one that was solved again is named for a second.
std::string remark_on(const Shot& shot, const LaneFrame& frame) {
  if (shot.record != nullptr && !shot.record->retries.empty())
    return fmt::format("this step was solved again: {}", wording_of(shot.record->retries[0]).brief);
  if (shot.has_rows() && shot.rows.solve == shot.record->forces() &&
      shot.record->solve_named(solve_name::bounce) != nullptr)
    return "a bounce follows, in a solve of its own";
  const auto& last = frame.last_retried;
  if (last && (frame.metrics.frame - last->frame) * shot.setup->dt <= 1)
    return fmt::format("frame {} was solved again: {}", last->frame, wording_of(last->cause).brief);
  const Trouble* trouble = most_pressing(frame.watchdog.troubles());
  return trouble != nullptr && !trouble->is_failure() ? trouble->headline() : "";
}

}  // namespace

Overlays Overlays::named(std::span<const std::string> names) {
  Overlays overlays;
  for (const auto& [name, shown] : overlay_names)
    overlays.*shown = std::ranges::count(names, name) > 0;
  return overlays;
}

std::vector<std::string> Overlays::names() const {
  std::vector<std::string> names;
  for (const auto& [name, shown] : overlay_names)
    if (this->*shown) names.emplace_back(name);
  return names;
}

std::vector<ContactMark> Shot::marks() const {
  if (has_rows()) return contact_marks(*rows.problem, record->contacts, rows.c);
  return {frame_marks.begin(), frame_marks.end()};
}

bool Shot::has_phases() const {
  if (!has_rows() || !record->before.world->moves() || shows_other_rows() || trees() != nullptr)
    return false;
  const Settings& given = record->setup->settings.solver;
  return row_solver_of(*record->setup->method) != nullptr &&
         given[setting::correction] == Correction::baumgarte &&
         !given[setting::geometric_stiffness];
}

std::vector<double> Shot::tensions(std::span<const double> c) const {
  if (c.size() != rows.c.size()) return {};
  const World& world = *record->before.world;
  std::vector<double> of_links(world.links.size());
  for (const Block& block : rows.problem->blocks)
    if (block.source.kind == Source::Kind::link && block.source.which == 0)
      of_links[block.source.index] = c[block.first];
  if (trees() == nullptr) return of_links;

  std::vector<Push> pushes;
  trees()->add_reactions(record->before, c, pushes);
  for (const Push& push : pushes) {
    const std::optional<int> index = index_with_id(world.links, push.tie);
    if (push.kind != Push::Kind::link || !index) continue;
    const Link& link = world.links[*index];
    const Vec3 inwards = record->before.to_world(link.a, link.anchor_a) - push.at;
    if (push.body == world.bodies[link.b].id) of_links[*index] = dot(push.force, unit(inwards));
  }
  return of_links;
}

double Shot::largest_tension() const {
  if (!has_rows() || shows_other_rows() || state.world->links.empty()) return 0;
  return std::max({max_abs(tensions(rows.c)), max_abs(tensions(forces().final_c)),
                   max_abs(tensions(forces().reference.c))});
}

StageView opening_view(const Scene& scene, const Camera& camera) {
  const Section view = scene.section().section("view");
  std::vector<std::string> shown;
  for (const Value& name : view["show"].items) shown.push_back(name.text);
  StageView opening{camera, view.flag("overlaid"), Overlays::named(shown)};
  opening.prelude = prelude_of(view, scene.lanes[0]->world());
  return opening;
}

Shot take_shot(const Session& session, int lane, const StageView& view, const Theme& theme) {
  const LaneFrame& frame = session.frame().lanes[lane];
  const Cursor& cursor = session.cursor();
  Shot shot{.setup = session.scene().lanes[lane].get(),
            .colour = theme.lanes[lane],
            .state = frame.state,
            .place = cursor.place,
            .frame_marks = frame.marks};

  // A record of other settings is kept for a moment, so that nothing flickers while a slider moves.
  // A column's is kept while it plays, too, since its rows never change.
  const Record* record = session.record(lane);
  const Content content = frame.state.world->content;
  // Before the solve there are no forces to show.
  if (view.prelude.shown != Prelude::none && content == Content::objects && lane == session.focus) {
    shot.frame_marks = {};
    shot.labels_masses = false;
    return shot;
  }
  if (record != nullptr && record->setup->world().content == content &&
      (content != Content::objects || (record->frame == cursor.frame && !session.playing())))
    show_record(shot, *record, lane, session, view);

  if (lane == session.focus)
    std::tie(shot.hovered_row, shot.chosen_body) = std::pair(view.hovered_row, view.chosen_body);
  shot.stepping = cursor.place != solve_end;
  shot.hides_exact = view.hide_exact;
  shot.holds_weight = !view.hide_exact && only_holds_weight(frame, record);
  shot.sees_through = view.overlays.see_through || view.overlays.marks_contacts() ||
                      shot.current_row >= 0 || shot.hovered_row >= 0 || shot.solved_body >= 0;
  shot.tab = view.tab;
  if (shot.has_phases()) shot.phase = view.phase;
  shot.labels_masses = view.marks.empty() && shot.state.world->joints.empty() &&
                       shot.groups().empty() && !view.overlays.forces && !view.overlays.cones &&
                       !view.overlays.velocities && !view.overlays.free_body &&
                       shot.phase == StepPhase::none &&
                       (shot.has_rows() || shot.record == nullptr || shot.place == solve_start);
  // Before the solve, there is no error to speak of.
  if (shot.phase != StepPhase::none && shot.phase < StepPhase::solve) return shot;
  shot.status = status_of(shot, frame);
  if (frame.metrics.frame > 0 && (shot.state.world->can_stretch() || shot.names_rows()) &&
      shot.stepping)
    shot.error = error_on_show(shot);
  std::tie(shot.warning, shot.alarming) = warning_of(shot, frame, record, session.place_in(lane));
  if (view.for_print && !shot.alarming) shot.warning.clear();
  if (!view.for_print && !view.hide_exact) shot.remark = remark_on(shot, frame);
  return shot;
}

Shot recorded_shot(const Session& session, const StageView& view, const Theme& theme) {
  Shot shot = take_shot(session, session.focus, view, theme);
  const Record* record = session.record(session.focus);
  if (record == nullptr) return shot;
  shot.setup = record->setup.get();
  if (shot.record != nullptr) return shot;
  shot.record = record;
  shot.state = record->before;
  shot.place = record->clamped(solve_end);
  if (record->forces() != nullptr) shot.place = record->clamped({record->solving_iterations()});
  if (record->forces() != nullptr) shot.rows = record->rows_at(shot.place);
  if (shot.has_phases()) shot.phase = view.phase;
  return shot;
}

}  // namespace sweeplab
