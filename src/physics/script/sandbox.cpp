#include "physics/script/sandbox.hpp"

#include <cstdlib>
#include <utility>

#include "base/text.hpp"

namespace sweeplab {
namespace {

constexpr int instructions_between_stocktakings = 1000;
constexpr double seconds_between_yields = 0.002;
constexpr std::size_t most_bytes = std::size_t{64} << 20U;
constexpr int most_lines_printed = 1000;

/// Fit for a terminal and for one line of a table.
std::string printable(std::string_view text) {
  return without_controls(valid_utf8(text.substr(0, 1000)));
}

/// What to do about one of Lua's own messages.
std::string_view cure_for(std::string_view message) {
  constexpr auto cures = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"function value (global", "A, w, lower and upper take round brackets, as in A(i, j)"},
       {"userdata value (global", "c and b take square brackets, as in c[i]"},
       {"global 'pairs'",
        "its order would differ from run to run, so use ipairs or a counted loop"},
       {"method '", "a string has only the method format"},
       {"nil value (global",
        "a script sees n, k, c, b, A, w, lower, upper, math and print, so check the name or give "
        "it a value first"},
       {"nil value", "give it a value first"},
       {"stack overflow", "a function calls itself without end"},
       {"near '!'", "Lua writes ~= for \"not equal\""},
       {"near '+'", "Lua has no +=, so write x = x + y"},
       {"near ':'", "Lua writes for i = 0, n - 1 do … end, and if … then … end"},
       {"near '#'", "a comment starts with --"}});
  for (const auto& [sign, cure] : cures)
    if (message.find(sign) != std::string_view::npos) return cure;
  return {};
}

}  // namespace

Sandbox::Sandbox(const Script& script, std::uint64_t seed, Printer printer)
    : script_(script),
      printer_(std::move(printer)),
      state_(lua_newstate(allocate, this), lua_close) {
  if (!state_) throw std::bad_alloc();
  *static_cast<Sandbox**>(lua_getextraspace(lua())) = this;
  // A thread's stack is left as it was after an error, so that the line can be read from it.
  thread_ = lua_newthread(lua());
  const lua_Hook hook = [](lua_State* running, lua_Debug*) {
    Sandbox& sandbox = of(running);
    sandbox.guard([&] { sandbox.take_stock(); });
    if (sandbox.seconds_since_yield_ > seconds_between_yields) lua_yield(running, 0);
  };
  lua_sethook(thread_, hook, LUA_MASKCOUNT, instructions_between_stocktakings);
  open_library(lua(), seed);
  // "t" takes text alone. Bytecode could break out of the interpreter.
  const int status = luaL_loadbufferx(lua(), script.text.data(), script.text.size(), "=", "t");
  if (status != LUA_OK) refuse_as_lua_does(lua(), status);
}

void Sandbox::run(int sweep, double instructions) {
  throw_if_cancelled(10);
  sweep_ = sweep;
  allowed_ = instructions;
  charged_before_ -= std::exchange(spent_, 0);
  lua_pushvalue(lua(), -1);
  lua_xmove(lua(), thread_, 1);
  int results = 0;
  int status = resume(results);
  for (; status == LUA_YIELD; status = resume(results)) {
    seconds_since_yield_ = 0;
    throw_if_cancelled();
  }
  if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  if (status != LUA_OK) refuse_as_lua_does(thread_, status);
  lua_pop(thread_, results);
}

// A job cannot pause inside Lua's interpreter. So the script yields now and then, and the job
// pauses in `run`.
int Sandbox::resume(int& results) {
  const auto look_at_clock = turns.look_at_clock;  // Null, and shared, where there are threads.
  if (look_at_clock != nullptr) turns.look_at_clock = nullptr;
  running_ = true;
  const int status = lua_resume(thread_, nullptr, 0, &results);
  running_ = false;
  if (look_at_clock != nullptr) turns.look_at_clock = look_at_clock;
  return status;
}

void* Sandbox::allocate(void* self, void* block, std::size_t old_size, std::size_t new_size) {
  Sandbox& sandbox = *static_cast<Sandbox*>(self);
  // For a new block, Lua gives its type in place of a size.
  const bool is_string = block == nullptr && old_size == LUA_TSTRING;
  const std::size_t held = block != nullptr ? old_size : 0;
  if (new_size == 0) {
    sandbox.bytes_ -= held;
    std::free(block);
    return nullptr;
  }
  const bool too_much = new_size > most_bytes || sandbox.bytes_ - held + new_size > most_bytes ||
                        (is_string && new_size > longest_string + 64) ||
                        sandbox.spent_ > 2 * sandbox.allowed_;
  // Between runs nothing would catch the error, and only a little is ever asked for.
  if (too_much && new_size > held && sandbox.running_) {
    // Lua answers by collecting all its garbage, and trying once more.
    sandbox.spent_ += static_cast<double>(sandbox.bytes_) / 16;
    return nullptr;
  }
  void* const moved = std::realloc(block, new_size);
  if (moved != nullptr) sandbox.bytes_ = sandbox.bytes_ - held + new_size;
  sandbox.spent_ += static_cast<double>(new_size) / 16;
  return moved;
}

void Sandbox::charge(double instructions) {
  spent_ += instructions;
  if (spent_ > allowed_)
    refuse(fmt::format(
        "sweep {} has not ended after {} million instructions; look for a loop that never ends",
        sweep_, rounded(allowed_ / 1e6, 3)));
}

void Sandbox::excusing(const std::function<void()>& work) {
  const Stopwatch watch;
  work();
  seconds_excused_ += watch.seconds();
}

void Sandbox::take_stock() {
  charge(instructions_between_stocktakings);
  const double seconds = since_stocktaking_.lap();
  seconds_since_yield_ += seconds;

  // One instruction can be made to move a whole stack, or to search a table whose keys all collide.
  // Only the clock shows that. A busy machine makes a few stretches slow, and this makes most.
  const double work = spent_ - std::exchange(charged_before_, spent_);
  const double excess = seconds - std::exchange(seconds_excused_, 0) - 1e-6 * work;
  slowness_ = std::max(0.0, slowness_ + std::min(excess, 0.05));
  if (slowness_ > 0.5)
    refuse("each instruction here moves a great many values; use plain loops and tables");
  throw_if_cancelled();
}

void Sandbox::print(std::string_view line) {
  if (lines_printed_ > most_lines_printed) return;
  const bool is_last = ++lines_printed_ > most_lines_printed;
  excusing([&] { printer_(is_last ? "… and more, which is not shown" : printable(line)); });
}

int Sandbox::line() const {
  lua_Debug place{};
  for (int level = 0; level < 3 && lua_getstack(thread_, level, &place) != 0; ++level)
    if (lua_getinfo(thread_, "l", &place) != 0 && place.currentline > 0) return place.currentline;
  return 1;
}

void Sandbox::refuse(const std::string& reason) const {
  throw ScriptFault(script_, line(), sweep_, printable(reason));
}

void Sandbox::refuse_as_lua_does(lua_State* lua, int status) const {
  if (status == LUA_ERRMEM)
    refuse(fmt::format("this needs too much memory; a script has {} MB, and a string {} bytes",
                       most_bytes >> 20U, longest_string));
  // Lua begins with ":3: ". Once the script runs, its stack gives the line as well.
  std::string message = describe_lua_value(lua, -1);
  int at_line = line();
  if (const std::size_t end = message.find(": "); message.starts_with(':') && end < 10) {
    if (sweep_ == 0)
      at_line = static_cast<int>(parse_number(message.substr(1, end - 1)).value_or(1));
    // What is missing at the end is blamed on the last line that has anything.
    const std::string_view text = script_.text;
    at_line = std::min(at_line, count(split(text.substr(0, text.find_last_not_of(" \t\n")), '\n')));
    message.erase(0, end + 2);
  }
  if (const std::string_view cure = cure_for(message); !cure.empty())
    message += fmt::format("; {}", cure);
  throw ScriptFault(script_, at_line, sweep_, printable(message));
}

}  // namespace sweeplab
