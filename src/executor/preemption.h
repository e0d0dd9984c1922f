/* Ends the turn of a lane that never yields, as one that polls a volatile word does not. A timer's
 * signal interrupts the lane, and the handler yields in its place. */
#pragma once

#include <signal.h>

#include "executor/executor.h"
#include "executor/ranges.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether the running lane is outside the executor, whose state a switch would find half changed.
 */
extern __thread volatile sig_atomic_t rsm_cpu_is_in_kernel;

/* A thread makes these calls around its workgroups of one grid. */
void rsm_cpu_begin_preempting(struct rsm_cpu_range code, const struct rsm_cpu_progress *progress);
void rsm_cpu_end_preempting(void);

#ifdef __cplusplus
}

namespace rocshmem_detail::cpu {

// Each call from a kernel into the executor holds one of these.
class InExecutor {
public:
  InExecutor() : was_in_kernel_(rsm_cpu_is_in_kernel) { set(0); }
  ~InExecutor() { set(was_in_kernel_); }
  InExecutor(const InExecutor &) = delete;
  InExecutor &operator=(const InExecutor &) = delete;

  // The fences keep the executor's accesses on their side of the change, for the signal's handler.
  static void set(sig_atomic_t is_in_kernel) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    rsm_cpu_is_in_kernel = is_in_kernel;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
  }

private:
  sig_atomic_t was_in_kernel_;
};

} // namespace rocshmem_detail::cpu
#endif
