// Barrier and sync: return when every member has called.
//
//   rocshmem_{barrier_all|sync_all|barrier}[_wave|_wg]()   on the world team
//   rocshmem_ctx_{barrier|sync}[_wave|_wg](ctx, team)      on `team`, in a kernel
//   rocshmem_{barrier|team_sync}(team)                     on `team`, on the host
//
// On return, every member's earlier stores are visible and its earlier puts are complete. OpenSHMEM
// promises the second only for a barrier, but in this library a sync is the same call. One thread's
// barrier also covers what the other threads of its workgroup issued before a __syncthreads().
// Members may call in different scopes.
//
// A host barrier does not wait for kernels or streams, and ignores ROCSHMEM_TEAM_INVALID.
//
// Every member of the team calls, in the same order, and a team runs one collective at a time. On
// each PE the caller is one thread (no suffix), all lanes of one wave (_wave), or all threads of
// one workgroup (_wg). To run several collectives at once, split off a copy of the team for each.
// Host calls pair only with the other members' host calls, never with kernels or streams. `team`
// decides who takes part, whichever team `ctx` belongs to.
//
// In a call that moves data, all members give the same scope, count and root. `dest` is symmetric,
// and `source` is symmetric or registered with rocshmem_buffer_register, but an _on_stream or _grid
// call takes any memory that the device can reach, at any alignment.
//
// No PE's buffers are touched before that PE has called. On return, `dest` is complete and `source`
// may be reused, so calls need no barrier between them. A call with an int result returns 0, or
// prints the cause and returns non-zero. Bad input to any other call ends the job, as do members
// that disagree.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::barrier                    src/coll/barrier.hpp
//   on the host   rocshmem_internal_barrier                   src/api/shmem/collectives.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/collectives.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__host__ __device__ void rocshmem_barrier_all();
__host__ __device__ void rocshmem_sync_all();
__device__ void rocshmem_barrier();
__device__ void rocshmem_ctx_barrier(rocshmem_ctx_t ctx, rocshmem_team_t team);
__device__ void rocshmem_ctx_sync(rocshmem_ctx_t ctx, rocshmem_team_t team);
__device__ void rocshmem_barrier_all_wave();
__device__ void rocshmem_sync_all_wave();
__device__ void rocshmem_barrier_wave();
__device__ void rocshmem_ctx_barrier_wave(rocshmem_ctx_t ctx, rocshmem_team_t team);
__device__ void rocshmem_ctx_sync_wave(rocshmem_ctx_t ctx, rocshmem_team_t team);
__device__ void rocshmem_barrier_all_wg();
__device__ void rocshmem_sync_all_wg();
__device__ void rocshmem_barrier_wg();
__device__ void rocshmem_ctx_barrier_wg(rocshmem_ctx_t ctx, rocshmem_team_t team);
__device__ void rocshmem_ctx_sync_wg(rocshmem_ctx_t ctx, rocshmem_team_t team);
__host__ void rocshmem_barrier(rocshmem_team_t team);
__host__ void rocshmem_team_sync(rocshmem_team_t team);

} // namespace rocshmem
