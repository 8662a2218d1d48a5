#pragma once

#include <array>

#include "physics/settings/setting.hpp"

namespace sweeplab {

enum class Order { forward, reverse, symmetric, random, colored };
enum class Clamp { total, increment };
enum class Correction { baumgarte, split, ngs };
enum class SpringModel { newmark, implicit_euler };
enum class RestitutionModel { limited, newton, poisson };
enum class Coordinates { bodies, joints };
enum class ConeShape : char {
  box,      ///< |c₁|, |c₂| ≤ μ c_n. Each row is limited alone, as in the plane.
  exact,    ///< The disc |c_t| ≤ μ c_n.
  polygon,  ///< Inside that disc, with a corner on t₁.
};
enum class Gyroscopic { implicit, explicit_euler, off };

inline constexpr int max_sweeps = 1'000'000;

/// The settings that several methods have. A method's own are in its folder.
namespace setting {

// When a setting matters. They are defined in world/relevance.cpp, since solvers know no world.
bool if_it_moves(const World& world, const Settings& given);
bool if_it_can_overlap(const World& world, const Settings& given);
bool if_it_has_free_shapes(const World& world, const Settings& given);
bool if_it_looks_ahead(const World& world, const Settings& given);
bool if_it_has_ties(const World& world, const Settings& given);
bool if_it_bounces(const World& world, const Settings& given);
bool if_it_has_cones(const World& world, const Settings& given);
bool if_it_tumbles(const World& world, const Settings& given);
/// With no links or joints, there is nothing for joint coordinates to do.
bool is_in_joint_coordinates(const World& world, const Settings& given);

// clang-format off
inline constexpr Setting<int> sweeps{8, {
    .key = "sweeps", .label = "sweeps K", .help = "The iteration budget of one solve.",
    .most = max_sweeps, .slider = {0, 1000, true}, .place_on_panel = 1}};

inline constexpr Setting<double> beta{0.2, {
    .key = "beta", .label = "Baumgarte β",
    .help = "The share of the position error to remove in a step; unstable above 2.",
    .most = 2.5, .place_on_panel = 2, .matters = if_it_moves}};

inline constexpr Setting<int> substeps{1, {
    .key = "substeps", .label = "substeps", .help = "Whole steps in each frame.",
    .least = 1, .most = 1000, .slider = {1, 32}, .matters = if_it_moves}};

inline constexpr Setting<bool> warm_start{false, {
    .key = "warm_start", .label = "warm start",
    .help = "Start from the last step's forces instead of from zero.",
    .place_on_panel = 4, .matters = if_it_moves}};

inline constexpr std::array orders{
    Choice{"forward", Order::forward}, Choice{"reverse", Order::reverse},
    Choice{"symmetric", Order::symmetric}, Choice{"random", Order::random},
    Choice{"colored", Order::colored}};
inline constexpr Setting<Order> order{Order::forward, {
    .key = "order", .label = "order",
    .help = "The order of the rows; symmetric turns round after each sweep, and colored takes rows that share no body together.",
    .choices = orders, .place_on_panel = 3}};

inline constexpr Setting<int> seed{0, {
    .key = "seed", .label = "seed", .help = "For the random order.", .most = 2e9, .slider = {0, 100},
    .matters = [](const World&, const Settings& given) { return given[order] == Order::random; }}};

inline constexpr Setting<double> omega{1, {
    .key = "omega", .label = "relaxation ω",
    .help = "Scales each update: over 1 is SOR, and under 1 damps Jacobi.",
    .least = 0.001, .most = 4, .slider = {0.1, 2.2}}};

inline constexpr std::array clamps{
    Choice{"total", Clamp::total}, Choice{"increment", Clamp::increment}};
inline constexpr Setting<Clamp> clamp{Clamp::total, {
    .key = "clamp", .label = "clamp",
    .help = "What is projected; clamping the increment is the classic mistake.", .choices = clamps}};

inline constexpr Setting<double> slop{0, {
    .key = "slop", .label = "slop", .unit = "m", .help = "Overlap that β leaves alone.",
    .slider = {0, 0.05}, .matters = if_it_can_overlap}};

inline constexpr Setting<bool> speculative{true, {
    .key = "speculative", .label = "speculative contacts",
    .help = "Look a step ahead for contacts; without this, fast bodies tunnel.",
    .matters = if_it_has_free_shapes}};

inline constexpr Setting<int> retries{32, {
    .key = "retries", .label = "retries",
    .help = "How often a step may be solved again with the contacts that it missed. Most game engines have 0.",
    .most = 1000, .slider = {0, 32}, .matters = if_it_looks_ahead}};

inline constexpr Setting<double> softness{1e-6, {
    .key = "softness", .label = "softness",
    .help = "Each row yields like a spring, with R = softness · diag A.",
    .least = 1e-12, .most = 1000, .slider = {1e-9, 1, true}}};

inline constexpr Setting<double> bounce_threshold{1, {
    .key = "bounce_threshold", .label = "bounce threshold", .unit = "m/s",
    .help = "Slower contacts do not bounce, which lets bodies come to rest.", .slider = {0, 3},
    .matters = if_it_bounces}};

inline constexpr std::array restitution_models{
    Choice{"limited", RestitutionModel::limited}, Choice{"newton", RestitutionModel::newton},
    Choice{"poisson", RestitutionModel::poisson}};
inline constexpr Setting<RestitutionModel> restitution_model{RestitutionModel::limited, {
    .key = "restitution_model", .label = "restitution model",
    .help = "Newton's rule is about speeds, and can add energy. Poisson's is about impulses. limited is Newton's, scaled down wherever it would give back too much.",
    .choices = restitution_models, .short_label = "bounce rule", .matters = if_it_bounces}};

inline constexpr std::array kinds_of_coordinates{
    Choice{"bodies", Coordinates::bodies}, Choice{"joints", Coordinates::joints}};
inline constexpr Setting<Coordinates> coordinates{Coordinates::bodies, {
    .key = "coordinates", .label = "coordinates",
    .help = "What the unknowns are: each body's velocity, or each joint's speed. In joint coordinates a chain cannot stretch, and substeps is 4 unless it is given.",
    .choices = kinds_of_coordinates, .matters = if_it_has_ties}};
inline constexpr int usual_substeps_for_joints = 4;

inline constexpr std::array corrections{
    Choice{"baumgarte", Correction::baumgarte}, Choice{"split", Correction::split},
    Choice{"ngs", Correction::ngs}};
inline constexpr Setting<Correction> correction{Correction::baumgarte, {
    .key = "correction", .label = "correction",
    .help = "How position error is removed: as speed, by a second solve, or by sweeps that move the bodies.",
    .choices = corrections, .matters = if_it_moves}};

inline constexpr Setting<int> position_sweeps{3, {
    .key = "position_sweeps", .label = "position sweeps", .help = "For the ngs correction.",
    .most = max_sweeps, .slider = {0, 20},
    .matters = [](const World&, const Settings& given) { return given[correction] == Correction::ngs; }}};

inline constexpr Setting<bool> geometric_stiffness{false, {
    .key = "geometric_stiffness", .label = "geometric stiffness",
    .help = "Lets the solve know that a taut link resists sideways motion. It damps a little.",
    .matters = if_it_has_ties}};

inline constexpr Setting<double> push_speed{3, {
    .key = "push_speed", .label = "push speed", .unit = "m/s",
    .help = "The fastest that a joint is pushed back inside its limits. Some methods push overlaps out at this speed too.",
    .slider = {0, 10}}};
inline constexpr std::array spring_models{
    Choice{"newmark", SpringModel::newmark}, Choice{"implicit-euler", SpringModel::implicit_euler}};
inline constexpr Setting<SpringModel> spring_model{SpringModel::newmark, {
    .key = "spring_model", .label = "spring model",
    .help = "Newmark's rule keeps a spring swinging, and implicit Euler damps it.",
    .choices = spring_models}};
inline constexpr std::array cone_shapes{
    Choice{"exact", ConeShape::exact}, Choice{"box", ConeShape::box}, Choice{"polygon", ConeShape::polygon}};
inline constexpr Setting<ConeShape> friction_cone{ConeShape::exact, {
    .key = "friction_cone", .label = "friction cone",
    .help = "What limits a contact's two friction forces in 3D: a disc, a square round it, or a polygon inside it.",
    .choices = cone_shapes, .place_on_panel = 5, .matters = if_it_has_cones}};

inline constexpr Setting<int> cone_sides{4, {
    .key = "cone_sides", .label = "cone sides",
    .help = "An even number: the corners of the polygon, or the directions that ffd tries friction in.",
    .least = 4, .most = 64, .multiple_of = 2, .slider = {4, 16}, .place_on_panel = 5,
    .matters = [](const World& world, const Settings& given) {
      return if_it_has_cones(world, given) && given[friction_cone] == ConeShape::polygon; }}};

inline constexpr std::array gyroscopic_rules{
    Choice{"implicit", Gyroscopic::implicit}, Choice{"explicit", Gyroscopic::explicit_euler},
    Choice{"off", Gyroscopic::off}};
inline constexpr Setting<Gyroscopic> gyroscopic{Gyroscopic::implicit, {
    .key = "gyroscopic", .label = "gyroscopic term",
    .help = "How a tumbling body's spin changes by itself in 3D. implicit keeps its energy, explicit adds some, and off leaves the spin alone.",
    .choices = gyroscopic_rules, .short_label = "gyroscopic", .matters = if_it_tumbles}};

// clang-format on

}  // namespace setting

}  // namespace sweeplab
