// Besides the loops that call give_way, a fibre may pause at two kinds of place. Neither is ever
// reached with a lock held, or while a static variable is being made.
#include <cstdlib>
#include <new>

#include "base/cancel.hpp"

// NOLINTBEGIN(*-reserved-identifier,*-identifier-naming,*-new-delete-overloads): not our names.

// Each stage of a large job starts by asking for a large block. The first write to each of its
// pages can be slow, so that is done here, with pauses, rather than in one long copy.
void* operator new(std::size_t bytes) {
  constexpr std::size_t large = 32768;
  constexpr std::size_t page = 4096;
  void* const block = std::malloc(bytes > 0 ? bytes : 1);
  if (block == nullptr) throw std::bad_alloc();
  if (bytes < large) return block;
  sweeplab::give_way();
  const bool in_a_job = sweeplab::cancel_flag != nullptr;
  for (std::size_t at = 0; in_a_job && at < bytes; at += page) {
    static_cast<volatile char*>(block)[at] = 0;
    sweeplab::give_way(50);
  }
  return block;
}

// Eigen's factorisations have no callback, so the compiler puts this call into each function of the
// files that use them: see cmake/platform.cmake.
extern "C" void __cyg_profile_func_enter_bare() { sweeplab::give_way(100); }

// NOLINTEND(*-reserved-identifier,*-identifier-naming,*-new-delete-overloads)
