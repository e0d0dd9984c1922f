/* A slow timer counts the thread's CPU time, and so costs a kernel that yields next to nothing.
 * Once it has caught a lane that keeps others waiting, a quick timer runs for the rest of the grid.
 */
#include "executor/preemption.h"

#include <errno.h>
#include <time.h>

#include "platform/cpu/interrupted_code.h"

/* A debugger passes this signal on in silence. */
enum { TICK = SIGVTALRM, SLOW_TICK_NS = 10000000, QUICK_TICK_NS = 200000 };

/* ThreadSanitizer holds a signal back until its own code runs, where no switch is safe. */
__attribute__((weak, visibility("default"))) void __tsan_init(void);

__thread volatile sig_atomic_t rsm_cpu_is_in_kernel;

static _Thread_local struct {
  bool has_timers, is_quick;
  timer_t slow, quick;
  const struct rsm_cpu_progress *progress;
  uint64_t seen_turns;
  /* The kernel's own code. A lane in any other, such as the C library's, may hold a lock. */
  struct rsm_cpu_range code;
} own;

static void set_period(timer_t timer, long nanoseconds) {
  timer_settime(timer, 0, &(struct itimerspec){{0, nanoseconds}, {0, nanoseconds}}, NULL);
}

static void on_tick(int number, siginfo_t *info, void *context) {
  (void)number, (void)info;
  if (!rsm_cpu_is_in_kernel ||
      rsm_interrupted_code(context) - (uintptr_t)own.code.base >= own.code.bytes)
    return;
  const int error = errno;
  if (own.seen_turns == own.progress->turns) {
    if (own.progress->ready > 0 && !own.is_quick) {
      own.is_quick = true;
      set_period(own.quick, QUICK_TICK_NS);
    }
    rocshmem_cpu_yield();
  } else {
    own.seen_turns = own.progress->turns;
  }
  errno = error;
}

/* The handler returns only when its lane's turn comes again, so it must not block the signal. */
static void handle_ticks(void) {
  const struct sigaction action = {.sa_sigaction = on_tick,
                                   .sa_flags = SA_SIGINFO | SA_NODEFER | SA_RESTART};
  sigaction(TICK, &action, NULL);
}

static void make_timers(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, handle_ticks);
  struct sigevent event = {
      .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TICK, ._sigev_un._tid = gettid()};
  if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &own.slow) != 0 ||
      timer_create(CLOCK_MONOTONIC, &event, &own.quick) != 0)
    rocshmem_cpu_fail("the CPU executor", "cannot make a thread's timers. Raise `ulimit -i`.");
  set_period(own.slow, SLOW_TICK_NS);
  own.has_timers = true;
}

/* A stream's thread also runs the program's host functions, which the signal must not interrupt. */
static void mask_ticks(int how) {
  sigset_t ticks;
  sigemptyset(&ticks);
  sigaddset(&ticks, TICK);
  pthread_sigmask(how, &ticks, NULL);
}

void rsm_cpu_begin_preempting(struct rsm_cpu_range code, const struct rsm_cpu_progress *progress) {
  if (__tsan_init)
    return;
  if (!own.has_timers)
    make_timers();
  own.progress = progress;
  own.seen_turns = UINT64_MAX;
  own.code = code;
  mask_ticks(SIG_UNBLOCK);
}

void rsm_cpu_end_preempting(void) {
  mask_ticks(SIG_BLOCK);
  if (own.is_quick)
    set_period(own.quick, 0);
  own.is_quick = false;
}
