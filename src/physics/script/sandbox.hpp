#pragma once

#include <exception>
#include <functional>
#include <lua.hpp>

#include "base/stopwatch.hpp"
#include "physics/script/script.hpp"

namespace sweeplab {

/// A Lua interpreter for a script that anyone may have written. It starts with no globals at all,
/// and is given only those of library.cpp. Its instructions and its memory are counted.
class Sandbox {
 public:
  using Printer = std::function<void(std::string_view)>;
  static constexpr std::size_t longest_string = 10'000;

  /// Compiles the script, which must outlive this. Throws ScriptFault.
  Sandbox(const Script& script, std::uint64_t seed, Printer printer);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  /// Runs it once. Its globals stay for the next run. Throws ScriptFault and Cancelled.
  void run(int sweep, double instructions);
  /// For setting globals between runs.
  lua_State* lua() const { return state_.get(); }

  // The rest is for the functions that a script calls.

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }
  /// Counts work that Lua's instructions do not. Throws ScriptFault once there has been too much.
  void charge(double instructions);
  /// Does work of our own, in a run or between two, whose time is not the script's fault.
  void excusing(const std::function<void()>& work);
  void print(std::string_view line);
  /// The line that the script is at.
  int line() const;
  [[noreturn]] void refuse(const std::string& reason) const;

  /// Lua is C, and no exception may pass through it. So one that `work` throws is kept while Lua
  /// unwinds in its own way, and `run` throws it again. A script has no `pcall` to stop that.
  /// Lua's way runs no destructors, so the caller must hold nothing that has one.
  template <class Work>
  void guard(const Work& work) {
    try {
      return work();
    } catch (const std::exception&) {
      thrown_ = std::current_exception();
    }
    lua_pushnil(thread_);
    lua_error(thread_);
  }

  /// `Function`, with the whole of it under guard.
  template <lua_CFunction Function>
  static int guarded(lua_State* lua) {
    int results = 0;
    of(lua).guard([&] { results = Function(lua); });
    return results;
  }

 private:
  static void* allocate(void* self, void* block, std::size_t old_size, std::size_t new_size);
  int resume(int& results);
  void take_stock();
  [[noreturn]] void refuse_as_lua_does(lua_State* lua, int status) const;

  const Script& script_;
  Printer printer_;
  bool running_ = false;
  int sweep_ = 0;
  int lines_printed_ = 0;
  double allowed_ = 0;
  double spent_ = 0;
  double charged_before_ = 0;
  std::size_t bytes_ = 0;
  Stopwatch since_stocktaking_;
  double seconds_excused_ = 0;
  double seconds_since_yield_ = 0;
  double slowness_ = 0;
  std::exception_ptr thrown_;
  lua_State* thread_ = nullptr;
  // Last, since closing it counts bytes.
  std::unique_ptr<lua_State, decltype(&lua_close)> state_;
};

/// Makes the globals that are not about the rows: `math`, `print` and a few more.
void open_library(lua_State* lua, std::uint64_t seed);

/// A value as `print` shows it. A table or a function is only named, since addresses never repeat.
std::string describe_lua_value(lua_State* lua, int index);

}  // namespace sweeplab
