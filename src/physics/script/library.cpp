#include "base/text.hpp"
#include "physics/script/sandbox.hpp"

// The part of Lua's library that a script may call. Each function here takes a time that is charged
// for, and gives the same result on every run.
namespace sweeplab {
namespace {

/// Lua leaves a function by `longjmp` when memory runs out, which would leak a std::string.
int push_text(lua_State* lua, std::string (*make)(lua_State*)) {
  std::array<char, Sandbox::longest_string> letters{};
  const std::size_t length = make(lua).copy(letters.data(), letters.size());
  lua_pushlstring(lua, letters.data(), length);
  return 1;
}

int print_values(lua_State* lua) {
  std::string line;
  for (int i = 1; i <= lua_gettop(lua) && line.size() < 1000; ++i)
    line += (i > 1 ? "  " : "") + describe_lua_value(lua, i);
  Sandbox::of(lua).charge(50 + 50 * lua_gettop(lua));
  Sandbox::of(lua).print(line);
  return 0;
}

int to_text(lua_State* lua) {
  luaL_checkany(lua, 1);
  Sandbox::of(lua).charge(50);
  return push_text(lua, [](lua_State* same) { return describe_lua_value(same, 1); });
}

int type_of(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_pushstring(lua, luaL_typename(lua, 1));
  return 1;
}

int stop(lua_State* lua) {
  Sandbox::of(lua).refuse(lua_isnoneornil(lua, 1) ? "the script called error"
                                                  : describe_lua_value(lua, 1));
}

int insist(lua_State* lua) {
  if (lua_toboolean(lua, 1) != 0) return lua_gettop(lua);
  Sandbox::of(lua).refuse(lua_isnoneornil(lua, 2) ? "an assertion failed"
                                                  : describe_lua_value(lua, 2));
}

int next_in_list(lua_State* lua) {
  const lua_Integer index = luaL_intop(+, luaL_checkinteger(lua, 2), 1);
  if (lua_isuserdata(lua, 1) == 0)
    luaL_checktype(lua, 1, LUA_TTABLE);
  else if (index >= luaL_len(lua, 1))
    return 0;
  lua_pushinteger(lua, index);
  return lua_geti(lua, 1, index) == LUA_TNIL ? 1 : 2;
}

/// A table starts at 1, as in any Lua. The vectors c and b start at 0, so no row is missed.
int list_pairs(lua_State* lua) {
  const bool is_vector = lua_isuserdata(lua, 1) != 0;
  if (!is_vector) luaL_checktype(lua, 1, LUA_TTABLE);
  lua_pushcfunction(lua, next_in_list);
  lua_pushvalue(lua, 1);
  lua_pushinteger(lua, is_vector ? -1 : 0);
  return 3;
}

/// Calls one of Lua's own functions, its upvalue, once its arguments have been paid for.
int call_charged(lua_State* lua) {
  for (int i = 1; i <= lua_gettop(lua); ++i) {
    if (lua_isuserdata(lua, i) != 0)
      Sandbox::of(lua).refuse("c and b are not tables; copy their values into one");
    const auto length = static_cast<double>(lua_rawlen(lua, i));
    // A table with a few far keys can claim any length.
    if (length > 1e6) Sandbox::of(lua).refuse("this table is too long; keep it under a million");
    Sandbox::of(lua).charge(10 + length);
  }
  const int results = lua_tocfunction(lua, lua_upvalueindex(1))(lua);
  Sandbox::of(lua).charge(results);
  return results;
}

/// table.concat may be given a range, which need not lie within the table's length.
int join_range(lua_State* lua) {
  const double range = std::abs(lua_tonumber(lua, 4) - lua_tonumber(lua, 3));
  if (std::isfinite(range)) Sandbox::of(lua).charge(range);
  return call_charged(lua);
}

int format_text(lua_State* lua) {
  const char* const pattern = luaL_checkstring(lua, 1);
  // Both %p and the %s of a table would give an address.
  const std::string_view rest(pattern, static_cast<std::size_t>(lua_rawlen(lua, 1)));
  for (std::size_t at = rest.find('%'); at != rest.npos; at = rest.find('%', at + 1)) {
    at = rest.find_first_not_of("-+ #.0123456789", at + 1);
    if (at == rest.npos) break;
    if (rest[at] == 'p') Sandbox::of(lua).refuse("%p would differ from run to run; use %s");
  }
  for (int i = 2; i <= lua_gettop(lua); ++i) {
    Sandbox::of(lua).charge(100);
    if (lua_type(lua, i) <= LUA_TSTRING) continue;
    lua_pushstring(lua, luaL_typename(lua, i));
    lua_replace(lua, i);
  }
  return call_charged(lua);
}

/// With no seed, Lua's own would take one from the clock.
int seed_random(lua_State* lua) {
  if (lua_gettop(lua) == 0) lua_pushinteger(lua, 0);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, 0);
  return 0;
}

/// Adds some functions of a library to the table on the stack, each behind `through`.
void take_from(lua_State* lua, lua_CFunction open, std::initializer_list<const char*> functions,
               lua_CFunction through) {
  lua_pushcfunction(lua, open);
  lua_call(lua, 0, 1);
  for (const char* function : functions) {
    lua_getfield(lua, -1, function);
    lua_pushcclosure(lua, through, 1);
    lua_setfield(lua, -3, function);
  }
  lua_pop(lua, 1);
}

int push_number(lua_State* lua, double number) {
  lua_pushnumber(lua, number);
  return 1;
}

/// Lua has these only if it was built to be compatible with 5.3, as some systems' copies are.
constexpr auto optional_math = std::to_array<luaL_Reg>({
    {"pow",
     [](lua_State* lua) {
       return push_number(lua, std::pow(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
     }},
    {"log10",
     [](lua_State* lua) { return push_number(lua, std::log10(luaL_checknumber(lua, 1))); }},
    {"cosh", [](lua_State* lua) { return push_number(lua, std::cosh(luaL_checknumber(lua, 1))); }},
    {"sinh", [](lua_State* lua) { return push_number(lua, std::sinh(luaL_checknumber(lua, 1))); }},
    {"tanh", [](lua_State* lua) { return push_number(lua, std::tanh(luaL_checknumber(lua, 1))); }},
    {"ldexp",
     [](lua_State* lua) {
       const auto exponent = std::clamp<lua_Integer>(luaL_checkinteger(lua, 2), -5000, 5000);
       return push_number(lua, std::ldexp(luaL_checknumber(lua, 1), static_cast<int>(exponent)));
     }},
    {"frexp",
     [](lua_State* lua) {
       int exponent = 0;
       lua_pushnumber(lua, std::frexp(luaL_checknumber(lua, 1), &exponent));
       lua_pushinteger(lua, exponent);
       return 2;
     }},
    {nullptr, nullptr},
});

void open_math(lua_State* lua, std::uint64_t seed) {
  lua_pushcfunction(lua, luaopen_math);
  lua_call(lua, 0, 1);
  luaL_setfuncs(lua, optional_math.data(), 0);
  lua_getfield(lua, -1, "atan");
  lua_setfield(lua, -2, "atan2");
  lua_getfield(lua, -1, "randomseed");
  lua_pushvalue(lua, -1);
  lua_pushinteger(lua, static_cast<lua_Integer>(seed));
  lua_call(lua, 1, 0);
  lua_pushcclosure(lua, seed_random, 1);
  lua_setfield(lua, -2, "randomseed");
  lua_setglobal(lua, "math");
}

std::string describe_simple_value(lua_State* lua, int index) {
  if (lua_isinteger(lua, index) != 0) return std::to_string(lua_tointeger(lua, index));
  if (lua_type(lua, index) == LUA_TNUMBER) return all_digits(lua_tonumber(lua, index));
  if (lua_type(lua, index) == LUA_TSTRING)
    return {lua_tostring(lua, index), static_cast<std::size_t>(lua_rawlen(lua, index))};
  if (lua_isboolean(lua, index)) return lua_toboolean(lua, index) != 0 ? "true" : "false";
  return luaL_typename(lua, index);
}

}  // namespace

std::string describe_lua_value(lua_State* lua, int index) {
  constexpr int most_listed = 30;
  const bool is_vector = lua_isuserdata(lua, index) != 0;
  if (!is_vector && !lua_istable(lua, index)) return describe_simple_value(lua, index);
  index = lua_absindex(lua, index);
  const auto length = is_vector ? luaL_len(lua, index) : most_listed + 1;
  std::string text;
  for (int i = 0; i < length; ++i) {
    const bool is_there = lua_geti(lua, index, i) != LUA_TNIL;
    if (is_there)
      text += (text.empty() ? "" : ", ") + (i < most_listed ? describe_simple_value(lua, -1) : "…");
    lua_pop(lua, 1);
    Sandbox::of(lua).charge(50);
    if (i == most_listed || (!is_there && i > 0)) break;
  }
  return "{" + text + "}";
}

void open_library(lua_State* lua, std::uint64_t seed) {
  lua_register(lua, "print", Sandbox::guarded<print_values>);
  lua_register(lua, "tostring", Sandbox::guarded<to_text>);
  lua_register(lua, "error", Sandbox::guarded<stop>);
  lua_register(lua, "assert", Sandbox::guarded<insist>);
  lua_register(lua, "type", type_of);
  lua_register(lua, "ipairs", list_pairs);
  open_math(lua, seed);
  lua_newtable(lua);
  take_from(lua, luaopen_table, {"insert", "remove"}, Sandbox::guarded<call_charged>);
  take_from(lua, luaopen_table, {"concat"}, Sandbox::guarded<join_range>);
  lua_setglobal(lua, "table");
  lua_newtable(lua);
  take_from(lua, luaopen_string, {"format"}, Sandbox::guarded<format_text>);
  // Every string has the whole of that library as its methods, until it is told otherwise. The
  // rest of its metatable stays, since that is how "1.5" + 1 works.
  lua_pushliteral(lua, "");
  lua_getmetatable(lua, -1);
  lua_pushvalue(lua, -3);
  lua_setfield(lua, -2, "__index");
  lua_pop(lua, 2);
  lua_setglobal(lua, "string");
}

}  // namespace sweeplab
