#include "physics/methods/registry.hpp"

#include <stdexcept>

#include "base/text.hpp"
#include "physics/methods/avbd/method.hpp"
#include "physics/methods/ffd/method.hpp"
#include "physics/methods/impulse/method.hpp"
#include "physics/methods/ipc/method.hpp"
#include "physics/methods/position_newton/method.hpp"
#include "physics/methods/soft_step/method.hpp"
#include "physics/methods/tgs/method.hpp"
#include "physics/methods/xpbd/method.hpp"
#include "physics/script/script.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

using Methods = std::vector<std::shared_ptr<const Method>>;

Methods built_in_methods() {
  Methods methods;
  for (const RowSolver* solver : solvers::all) methods.push_back(impulse_method(*solver));
  methods.push_back(tgs_method());
  methods.push_back(ffd::method());
  methods.push_back(ipc::method());
  methods.push_back(soft_step_method());
  methods.push_back(xpbd_method());
  methods.push_back(pbd_method());
  methods.push_back(avbd_method());
  methods.push_back(position_newton_method());
  methods.push_back(impulse_method(solvers::script));
  return methods;
}

struct Registered {
  Methods methods;
  bool closed = false;
};

Registered& registered() {
  static Registered others;
  return others;
}

}  // namespace

std::span<const std::shared_ptr<const Method>> all_methods() {
  static const Methods all = [] {
    registered().closed = true;
    Methods methods = built_in_methods();
    methods.insert(methods.end(), registered().methods.begin(), registered().methods.end());
    return methods;
  }();
  return all;
}

void register_method(std::shared_ptr<const Method> method) {
  if (registered().closed)
    throw std::logic_error(
        fmt::format("{} was registered after the methods were listed", method->name));
  registered().methods.push_back(std::move(method));
}

const Method& method_named(std::string_view name) {
  for (const auto& method : all_methods())
    if (method->name == name || method->alias == name) return *method;
  throw std::logic_error(fmt::format("no method is called {}", name));
}

const Method& usual_method(const World& world, std::span<const AnySetting* const> wanted) {
  const auto ignored_by = [&](const Method& method) {
    return count(method.ignored_keys(world)) +
           std::ranges::count_if(wanted, [&](const AnySetting* one) { return !method.uses(*one); });
  };
  const Method* best = &method_named(!world.has(Form::node) ? "pgs"
                                     : world.has_ties()     ? "xpbd"
                                                            : "ipc");
  // Only a scene that asks for joint coordinates names that setting.
  const Coordinates coordinates = std::ranges::count(wanted, &setting::coordinates) > 0
                                      ? Coordinates::joints
                                      : Coordinates::bodies;
  const auto consider = [&](const Method& other) {
    if (ignored_by(*best) > 0 && ignored_by(other) < ignored_by(*best) &&
        why_not_with(other, world, Settings().set(setting::coordinates, coordinates)).empty())
      best = &other;
  };
  for (const char* name : {"direct", "soft-step", "xpbd", "convex-newton"})
    consider(method_named(name));
  for (const auto& method : all_methods()) consider(*method);
  return *best;
}

const SettingList& all_settings() {
  static const SettingList all = [] {
    SettingList list;
    for (const auto& method : all_methods())
      for (const AnySetting* setting : method->settings) {
        const auto same = std::ranges::find(list, setting->key, &AnySetting::key);
        if (same == list.end())
          list.push_back(setting);
        else if (*same != setting)
          throw std::logic_error(fmt::format("two settings are called {}", setting->key));
      }
    return list;
  }();
  return all;
}

const AnySetting* setting_named(std::string_view key) {
  const auto found = std::ranges::find(all_settings(), key, &AnySetting::key);
  return found == all_settings().end() ? nullptr : *found;
}

}  // namespace sweeplab
