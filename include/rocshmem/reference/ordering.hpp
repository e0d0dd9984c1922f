// Fence and quiet: order or complete the operations that were issued on a context.
//
//   fence()              Earlier puts, signals and atomics reach each PE before later ones do.
//                        They may still be in flight when the fence returns.
//   fence(pe)            Does the same for the operations that go to `pe`.
//   quiet()              Returns when all earlier operations are complete, _nbi gets included.
//   pe_quiet             Does the same for the `npes` PEs that `target_pes` lists.
//   threadfence_system   Calls __threadfence_system().
//
// Any thread may call these, also in divergent code. One thread's call also covers what the other
// threads of its workgroup issued before a __syncthreads(). A signal or an atomic needs no fence to
// follow the earlier puts of its own wave to the same PE.
//
// One PE makes these calls, and the other PE takes no part. A call with no suffix is made by one
// thread, a _wave call by all lanes of a wave, and a _wg call by all threads of a workgroup, with
// equal arguments. `pe` is a world PE, or in a ctx_ call a rank in the context's team. It may be
// the caller. Bad input ends the job with a message.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::fence                      src/rma/rma.hpp
//   in a kernel   rocshmem_detail::fence_peer                 src/rma/rma.hpp
//   in a kernel   rocshmem_detail::quiet                      src/rma/rma.hpp
//   in a kernel   rocshmem_detail::quiet_peers                src/rma/rma.hpp
//   in a kernel   rocshmem_detail::fence_system               src/api/shmem/device.hpp
//   on the host   rocshmem_internal_fence                     src/api/shmem/rma.c
//   on the host   rocshmem_internal_quiet                     src/api/shmem/rma.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/rma.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__host__ __device__ void rocshmem_fence();
__host__ __device__ void rocshmem_ctx_fence(rocshmem_ctx_t ctx);
__device__ void rocshmem_fence(int pe);
__device__ void rocshmem_ctx_fence(rocshmem_ctx_t ctx, int pe);
__host__ __device__ void rocshmem_quiet();
__host__ __device__ void rocshmem_ctx_quiet(rocshmem_ctx_t ctx);
__device__ void rocshmem_pe_quiet(const int *target_pes, size_t npes);
__device__ void rocshmem_ctx_pe_quiet(rocshmem_ctx_t ctx, const int *target_pes, size_t npes);
__device__ void rocshmem_threadfence_system();
__device__ void rocshmem_ctx_threadfence_system(rocshmem_ctx_t ctx);

} // namespace rocshmem
