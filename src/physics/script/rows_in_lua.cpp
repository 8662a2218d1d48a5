#include "physics/script/rows_in_lua.hpp"

#include <cstdlib>
#include <utility>

#include "base/text.hpp"

namespace sweeplab {
namespace {

constexpr int most_values_kept = 8;
constexpr double cost_of_a_call = 5;

/// No-break spaces keep the name with its value.
std::string equation(std::string_view name, double value) {
  return replaced(
      fmt::format("{} = {}", name, std::isfinite(value) ? few_digits(value) : rounded(value)), " ",
      "\u00a0");
}

}  // namespace

template <RowsInLua::Member Function>
int RowsInLua::call(lua_State* lua) {
  return (static_cast<RowsInLua*>(lua_touserdata(lua, lua_upvalueindex(1)))->*Function)(lua);
}

template <RowsInLua::Member Function>
void RowsInLua::push(lua_State* lua) {
  lua_pushlightuserdata(lua, this);
  lua_pushcclosure(lua, Sandbox::guarded<call<Function>>, 1);
}

template <RowsInLua::Member Read, RowsInLua::Member Write>
void RowsInLua::push_vector(lua_State* lua) {
  lua_newuserdatauv(lua, 0, 0);
  lua_createtable(lua, 0, 3);
  push<Read>(lua);
  lua_setfield(lua, -2, "__index");
  push<Write>(lua);
  lua_setfield(lua, -2, "__newindex");
  push<&RowsInLua::get_length>(lua);
  lua_setfield(lua, -2, "__len");
  lua_setmetatable(lua, -2);
}

RowsInLua::RowsInLua(Sandbox& sandbox, const Solve& solve)
    : sandbox_(sandbox),
      solve_(solve),
      cost_of_w_(solve.problem.sweep_cost() / (4.0 * std::max(1, solve.problem.size()))) {
  lua_State* const lua = sandbox.lua();
  push_vector<&RowsInLua::get_b, &RowsInLua::set_b>(lua);
  lua_setglobal(lua, "b");
  push<&RowsInLua::get_a>(lua);
  lua_setglobal(lua, "A");
  push<&RowsInLua::get_w>(lua);
  lua_setglobal(lua, "w");
  push<&RowsInLua::get_lower>(lua);
  lua_setglobal(lua, "lower");
  push<&RowsInLua::get_upper>(lua);
  lua_setglobal(lua, "upper");
  lua_pushinteger(lua, solve.problem.size());
  lua_setglobal(lua, "n");

  // c stands behind the globals, so that "c = new", which would change no force, can be refused.
  lua_pushglobaltable(lua);
  lua_createtable(lua, 0, 2);
  lua_createtable(lua, 0, 1);
  push_vector<&RowsInLua::get_c, &RowsInLua::set_c>(lua);
  lua_setfield(lua, -2, "c");
  lua_setfield(lua, -2, "__index");
  push<&RowsInLua::set_global>(lua);
  lua_setfield(lua, -2, "__newindex");
  lua_setmetatable(lua, -2);
  lua_pop(lua, 1);
}

void RowsInLua::begin_sweep(int k) {
  lua_State* const lua = sandbox_.lua();
  lua_pushglobaltable(lua);
  lua_pushliteral(lua, "k");
  lua_pushinteger(lua, k);
  lua_rawset(lua, -3);
  lua_pop(lua, 1);
  moves_left_ = 20'000 + 20 * solve_.problem.size();
  keeps_moves_ = solve_.recorder != nullptr && solve_.recorder->keeps_workings();
  readings_.clear();
  read_more_ = has_moved_ = false;
}

int RowsInLua::row_at(lua_State* lua, int argument, const char* written) const {
  int is_whole = 0;
  const lua_Integer i =
      lua_type(lua, argument) == LUA_TNUMBER ? lua_tointegerx(lua, argument, &is_whole) : 0;
  if (is_whole != 0 && i >= 0 && i < solve_.problem.size()) return static_cast<int>(i);
  std::string index = lua_isnone(lua, argument) ? "nil" : describe_lua_value(lua, argument);
  if (lua_type(lua, argument) == LUA_TSTRING) index = in_quotes(index);
  sandbox_.refuse(fmt::format("there is no {}; an index is a whole number from 0 to n − 1 = {}",
                              fmt::format(fmt::runtime(written), index),
                              solve_.problem.size() - 1));
}

int RowsInLua::give(lua_State* lua, double value, const char* written, int i, int j) {
  sandbox_.charge(cost_of_a_call);
  lua_pushnumber(lua, value);
  if (keeps_moves_) keep({i, j, written, value});
  return 1;
}

void RowsInLua::keep(const Reading& reading) {
  const auto is_same = [&](const Reading& kept) {
    return kept.i == reading.i && kept.j == reading.j && kept.written == reading.written;
  };
  if (std::ranges::any_of(readings_, is_same)) return;
  if (count(readings_) == most_values_kept) {
    readings_.erase(readings_.begin());
    read_more_ = true;
  }
  readings_.push_back(reading);
}

int RowsInLua::get_c(lua_State* lua) {
  const int i = row_at(lua, 2, "c[{}]");
  return give(lua, solve_.problem.c[i], "c[{}]", i);
}

int RowsInLua::get_b(lua_State* lua) {
  const int i = row_at(lua, 2, "b[{}]");
  return give(lua, solve_.problem.rows[i].b, "b[{}]", i);
}

int RowsInLua::get_a(lua_State* lua) {
  const int i = row_at(lua, 1, "A({}, …)");
  const int j = row_at(lua, 2, "A(…, {})");
  return give(lua, solve_.problem.entry(i, j), "A({}, {})", i, j);
}

int RowsInLua::get_w(lua_State* lua) {
  const int i = row_at(lua, 1, "w({})");
  sandbox_.charge(cost_of_w_);
  return give(lua, solve_.problem.residual(i), "w({})", i);
}

int RowsInLua::get_lower(lua_State* lua) {
  const int i = row_at(lua, 1, "lower({})");
  return give(lua, solve_.problem.limits(i).lower, "lower({})", i);
}

int RowsInLua::get_upper(lua_State* lua) {
  const int i = row_at(lua, 1, "upper({})");
  return give(lua, solve_.problem.limits(i).upper, "upper({})", i);
}

int RowsInLua::get_length(lua_State* lua) {
  lua_pushinteger(lua, solve_.problem.size());
  return 1;
}

int RowsInLua::set_b(lua_State* /*lua*/) {
  sandbox_.refuse("b cannot be changed; copy its values into a table of your own");
}

int RowsInLua::set_global(lua_State* lua) {
  if (lua_type(lua, 2) == LUA_TSTRING && std::string_view(lua_tostring(lua, 2)) == "c")
    sandbox_.refuse("c cannot be replaced whole; set each c[i] in a loop");
  lua_rawset(lua, 1);
  return 0;
}

int RowsInLua::set_c(lua_State* lua) {
  const int i = row_at(lua, 2, "c[{}]");
  if (lua_type(lua, 3) != LUA_TNUMBER)
    sandbox_.refuse(fmt::format("c[{}] was set to {}{}; set it to a number", i,
                                lua_isnil(lua, 3) ? "" : "a ", luaL_typename(lua, 3)));
  const double force = lua_tonumber(lua, 3);
  if (!std::isfinite(force))
    sandbox_.refuse(fmt::format(
        "c[{}] was set to {}; look for a division by zero, or forces that grow without bound", i,
        std::isnan(force) ? "NaN, which is not a number" : "infinity"));
  if (--moves_left_ < 0)
    sandbox_.refuse("one sweep sets the forces too many times; look for a loop that never ends");
  sandbox_.charge(cost_of_a_call + cost_of_w_);

  Problem& problem = solve_.problem;
  const RowUpdate update{i, problem.c[i], problem.residual(i), force, problem.limits(i), force};
  problem.set_force(i, force);
  has_moved_ = true;
  if (solve_.recorder != nullptr) {
    const Move move{.update = update,
                    .working = keeps_moves_ ? worked(working_of(lua, update)) : nullptr};
    sandbox_.excusing([&] { solve_.recorder->moved(move); });
  }
  return 0;
}

void RowsInLua::end_sweep() {
  if (solve_.recorder == nullptr) return;
  if (!has_moved_ && keeps_moves_)
    solve_.recorder->moved(
        {.working = worked({.formula = R"(c \text{ is unchanged})",
                            .notes = {"The script set no force in this sweep."}})});
  sandbox_.excusing([&] { solve_.recorder->iteration_done(solve_.problem, {}); });
}

Working RowsInLua::working_of(lua_State* lua, const RowUpdate& update) {
  Working working{.formula = "c_#i : #before → #after",
                  .values = {{"before", update.before}, {"after", update.after}},
                  .line = sandbox_.line()};
  std::vector<std::string> read;
  for (const auto& [i, j, written, value] : std::exchange(readings_, {}))
    read.push_back(equation(fmt::format(fmt::runtime(written), i, j), value));
  working.notes.push_back(
      read.empty()
          ? fmt::format("Line {} set it, from the script's own variables.", working.line)
          : fmt::format("Line {} set it. The script {}read {}.", working.line,
                        std::exchange(read_more_, false) ? "last " : "", joined(read, ",  ")));

  std::vector<std::string> locals;
  lua_Debug place{};
  if (lua_getstack(lua, 1, &place) != 0)
    for (int local = 1; const char* name = lua_getlocal(lua, &place, local); ++local) {
      // Lua's own are in brackets.
      if (name[0] != '(' && lua_type(lua, -1) == LUA_TNUMBER)
        locals.push_back(equation(std::string_view(name).substr(0, 20), lua_tonumber(lua, -1)));
      lua_pop(lua, 1);
    }
  if (count(locals) > most_values_kept)
    locals.erase(locals.begin(), locals.end() - most_values_kept);
  if (!locals.empty())
    working.notes.push_back(fmt::format("Its locals: {}.", joined(locals, ",  ")));

  if (const double limit = update.limits.project(update.after); limit != update.after)
    working.notes.push_back(
        fmt::format("This is past the row's limit of {} N.", few_digits(limit)));
  return working;
}

}  // namespace sweeplab
