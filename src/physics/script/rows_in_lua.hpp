#pragma once

#include "physics/script/sandbox.hpp"

namespace sweeplab {

/// Gives a script the problem: n, k, c[i], b[i], A(i, j), w(i), lower(i) and upper(i).
class RowsInLua {
 public:
  RowsInLua(Sandbox& sandbox, const Solve& solve);
  RowsInLua(const RowsInLua&) = delete;
  RowsInLua& operator=(const RowsInLua&) = delete;

  void begin_sweep(int k);
  void end_sweep();

 private:
  struct Reading {
    int i = 0;
    int j = 0;
    std::string_view written;
    double value = 0;
  };

  using Member = int (RowsInLua::*)(lua_State*);
  template <Member Function>
  static int call(lua_State* lua);

  template <Member Function>
  void push(lua_State* lua);
  template <Member Read, Member Write>
  void push_vector(lua_State* lua);

  int get_c(lua_State* lua);
  int set_c(lua_State* lua);
  int get_b(lua_State* lua);
  int set_b(lua_State* lua);
  int get_a(lua_State* lua);
  int get_w(lua_State* lua);
  int get_lower(lua_State* lua);
  int get_upper(lua_State* lua);
  int get_length(lua_State* lua);
  int set_global(lua_State* lua);

  /// `written` is how the script names the value, with {} for the index.
  int row_at(lua_State* lua, int argument, const char* written) const;
  int give(lua_State* lua, double value, const char* written, int i, int j = 0);
  void keep(const Reading& reading);
  /// What the script read, and its locals, as it set a force.
  Working working_of(lua_State* lua, const RowUpdate& update);

  Sandbox& sandbox_;
  const Solve& solve_;
  bool keeps_moves_ = false;
  const double cost_of_w_;
  int moves_left_ = 0;
  std::vector<Reading> readings_;  // The last few since a force was set.
  bool read_more_ = false;
  bool has_moved_ = false;
};

}  // namespace sweeplab
