// Course sites and file:// allow no threads. So each Thread is a fibre, with a stack of its own,
// that runs for a few milliseconds whenever the browser has nothing else to do.
#include <emscripten/emscripten.h>
#include <emscripten/fiber.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <utility>

#include "base/cancel.hpp"
#include "platform/parallel.hpp"
#include "platform/threads.hpp"
#include "platform/web/page.hpp"

int sweeplab::usable_threads() { return 1; }

namespace sweeplab::platform {
namespace {

constexpr double seconds_a_turn = 0.008;
constexpr std::size_t stack_bytes = std::size_t{2} << 20U;
constexpr std::size_t saved_locals_bytes = std::size_t{256} << 10U;

double now() { return emscripten_get_now() / 1000; }

struct Fibre {
  emscripten_fiber_t context{};
  std::unique_ptr<void, decltype(&std::free)> stack{nullptr, std::free};
  alignas(16) std::array<char, saved_locals_bytes> saved_locals{};
  std::function<void()> body;
  Fibre* resumed_by = nullptr;
  const Signal* awaited = nullptr;
  bool finished = false;

  bool can_run() const { return awaited == nullptr && !finished; }
};

std::deque<Fibre*> fibres;  // In the order of their turns.
Fibre* running = nullptr;   // Null while the window's own code runs.
double end_of_turn = 0;

Fibre& window_fibre() {
  static Fibre fibre;
  if (fibre.context.stack_base == nullptr)
    emscripten_fiber_init_from_current_context(&fibre.context, fibre.saved_locals.data(),
                                               saved_locals_bytes);
  return fibre;
}

/// Runs a fibre until it suspends itself.
void resume(Fibre& fibre) {
  Fibre* const caller = std::exchange(running, &fibre);
  fibre.resumed_by = caller != nullptr ? caller : &window_fibre();
  const auto own = std::pair(std::exchange(cancel_flag, nullptr), turns.seconds_away);
  emscripten_fiber_swap(&fibre.resumed_by->context, &fibre.context);
  std::tie(cancel_flag, turns.seconds_away) = own;
  running = caller;
}

void suspend() {
  const std::atomic<bool>* const own_flag = cancel_flag;
  const double own_time = now() - turns.seconds_away;
  emscripten_fiber_swap(&running->context, &running->resumed_by->context);
  cancel_flag = own_flag;
  turns.seconds_away = now() - own_time;
}

/// The runtime keeps one record of the exceptions in flight, so no fibre pauses amid one.
void look_at_clock() {
  if (running != nullptr && now() > end_of_turn && std::uncaught_exceptions() == 0 &&
      !std::current_exception())
    suspend();
}

/// Gives the first fibre that can run a turn, and sends it to the back. False if there is none.
bool give_a_turn(double until) {
  const auto next = std::ranges::find_if(fibres, &Fibre::can_run);
  if (next == fibres.end()) return false;
  Fibre* const fibre = *next;
  std::rotate(next, next + 1, fibres.end());
  end_of_turn = std::min(until, now() + seconds_a_turn);
  resume(*fibre);
  return true;
}

}  // namespace

extern "C" EMSCRIPTEN_KEEPALIVE void sweeplab_run_jobs() {
  const double until = now() + seconds_a_turn;
  while (give_a_turn(until))
    if (now() > until) return page_schedule_jobs();
}

struct Thread::Native : Fibre {};

Thread::Thread(std::function<void()> body) : native_(std::make_unique<Native>()) {
  const auto enter = [](void*) {
    running->body();
    running->finished = true;
    suspend();
  };
  native_->body = std::move(body);
  native_->stack.reset(std::aligned_alloc(16, stack_bytes));
  if (!native_->stack) throw std::bad_alloc();
  emscripten_fiber_init(&native_->context, enter, nullptr, native_->stack.get(), stack_bytes,
                        native_->saved_locals.data(), saved_locals_bytes);
  fibres.push_front(native_.get());
  turns.look_at_clock = look_at_clock;
  page_schedule_jobs();
}

Thread::~Thread() {
  std::erase(fibres, native_.get());
  while (!native_->finished) resume(*native_);
}

struct Signal::Native {};

Signal::Signal() = default;
Signal::~Signal() = default;

// A fibre that has just been given work goes first, since the user is waiting for it.
void Signal::notify() {
  for (auto at = fibres.begin(); at != fibres.end(); ++at)
    if ((*at)->awaited == this) {
      (*at)->awaited = nullptr;
      std::rotate(fibres.begin(), at, at + 1);
    }
  page_schedule_jobs();
}

bool Signal::wait(std::unique_lock<std::mutex>& lock, const std::function<bool()>& ready,
                  double seconds) {
  const double until = now() + seconds;
  for (bool worth_waiting = true; worth_waiting && !ready() && now() < until;) {
    lock.unlock();
    if (running == nullptr) {
      worth_waiting = give_a_turn(until);
    } else {
      running->awaited = std::isfinite(seconds) ? nullptr : this;
      suspend();
    }
    lock.lock();
  }
  return ready();
}

}  // namespace sweeplab::platform
