#pragma once

#include <functional>

namespace sweeplab {

/// One for each processor, unless SWEEPLAB_THREADS asks for another number. One in the page.
int usable_threads();

/// Calls `job` with 0 to `jobs` − 1, on up to `threads` threads, of which the caller's is one. Each
/// job must write only to what is its own. Cancelling the caller cancels them all. If any throw,
/// this throws what the first of them did, as a plain loop would.
void for_each_in_parallel(int jobs, const std::function<void(int)>& job,
                          int threads = usable_threads());

}  // namespace sweeplab
