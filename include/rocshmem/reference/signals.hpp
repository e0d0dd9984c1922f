// Signals without data: update a signal on any PE, and read or wait for the caller's own.
//
//   signal_add, signal_set   Atomically add or store `signal` at `sig_addr` on `pe`. The update
//                            arrives after the earlier puts of the caller's wave to that PE, and is
//                            certain to be complete after rocshmem_quiet or a barrier.
//   signal_fetch             Returns the caller's own `*sig_addr`. The _wave and _wg forms give
//                            every thread the same value.
//   signal_wait_until        Waits until the caller's own `*sig_addr` compares with `cmp_value` as
//                            `cmp` says, and returns the value that did. `cmp` is one of
//                            ROCSHMEM_CMP_{EQ|NE|GT|GE|LT|LE}.
//
// After a fetch or a wait has seen an update, plain loads see the data that was put with it.
//
// A signal is a symmetric uint64_t that a sender sets or adds to, and a receiver waits on. A call
// with no suffix is made by one thread, a _wave call by all lanes of a wave, and a _wg call by all
// threads of a workgroup, with equal arguments. `pe` is a world PE, or in a ctx_ call a rank in the
// context's team. Bad input ends the job with a message.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::signal                     src/rma/rma.hpp
//   in a kernel   rocshmem_detail::signal_fetch               src/rma/rma.hpp
//   in a kernel   rocshmem_detail::wait_on_words              src/rma/wait.hpp
//   on the host   rocshmem_internal_signal                    src/api/shmem/rma.c
//   on the host   rocshmem_internal_signal_fetch              src/api/shmem/rma.c
//   on the host   rocshmem_internal_wait_on_words             src/api/shmem/rma.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/signals.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__host__ __device__ void rocshmem_signal_add(uint64_t *sig_addr, uint64_t signal, int pe);
__host__ __device__ void rocshmem_ctx_signal_add(rocshmem_ctx_t ctx, uint64_t *sig_addr, uint64_t signal, int pe);
__host__ __device__ void rocshmem_signal_set(uint64_t *sig_addr, uint64_t signal, int pe);
__host__ __device__ void rocshmem_ctx_signal_set(rocshmem_ctx_t ctx, uint64_t *sig_addr, uint64_t signal, int pe);
__host__ __device__ uint64_t rocshmem_signal_fetch(const uint64_t *sig_addr);
__device__ uint64_t rocshmem_signal_fetch_wave(const uint64_t *sig_addr);
__device__ uint64_t rocshmem_signal_fetch_wg(const uint64_t *sig_addr);
__host__ __device__ uint64_t rocshmem_signal_wait_until(uint64_t *sig_addr, int cmp, uint64_t cmp_value);

} // namespace rocshmem
