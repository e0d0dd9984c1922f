// Locks: mutual exclusion among all threads of all PEs, granted in the order of asking.
//
//   lock         A symmetric long that starts as 0 on every PE, and that only these calls touch.
//
//   set_lock     Waits for the lock and takes it.
//   test_lock    Takes a free lock and returns 0, or returns 1 at once if the lock is held.
//   clear_lock   Completes the holder's earlier operations, and then releases the lock.
//
// At most one lane of a wave may hold or wait for a lock. On AMD GPUs a waiting lane stops its
// whole wave, so the holder could never release it.
//
// One thread makes each call, on the host or in a kernel, and the other PEs take no part. Bad input
// ends the job with a message.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::set_lock                   src/rma/wait.hpp
//   in a kernel   rocshmem_detail::test_lock                  src/rma/wait.hpp
//   in a kernel   rocshmem_detail::clear_lock                 src/rma/wait.hpp
//   on the host   rocshmem_internal_set_lock                  src/api/shmem/rma.c
//   on the host   rocshmem_internal_test_lock                 src/api/shmem/rma.c
//   on the host   rocshmem_internal_clear_lock                src/api/shmem/rma.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/atomics.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__host__ __device__ void rocshmem_set_lock(long *lock);
__host__ __device__ int rocshmem_test_lock(long *lock);
__host__ __device__ void rocshmem_clear_lock(long *lock);

} // namespace rocshmem
