#include "platform/parallel.hpp"

#include <atomic>
#include <deque>
#include <vector>

#include "base/cancel.hpp"
#include "platform/threads.hpp"

namespace sweeplab {

void for_each_in_parallel(int jobs, const std::function<void(int)>& job, int threads) {
  std::vector<std::exception_ptr> errors(jobs);
  std::atomic<int> next = 0;
  const auto work = [&] {
    for (int i = next++; i < jobs; i = next++) {
      try {
        job(i);
      } catch (...) {
        errors[i] = std::current_exception();
        next = jobs;  // Every earlier job has been started, and runs to its end.
      }
    }
  };
  {
    std::deque<platform::Thread> helpers;
    for (int i = 1; i < std::min(threads, jobs); ++i)
      helpers.emplace_back([&, flag = cancel_flag] {
        cancel_flag = flag;
        work();
      });
    work();
  }
  for (const std::exception_ptr& error : errors)
    if (error) std::rethrow_exception(error);
}

}  // namespace sweeplab
