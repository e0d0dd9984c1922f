// All-to-all in which only the senders know the lengths. Every size counts bytes.
//
//   rocshmem_[ctx_]alltoallvmem_packed_wg
//
//   source_bytes, source_displs   The caller sends source_bytes[j] bytes to member j, from
//                                 source + source_displs[j].
//   dest, capacity                The blocks arrive here in the order of their senders' ranks, with
//                                 no gap between them.
//   dest_bytes, dest_displs       The call fills these with each block's length and offset.
//
// The four arrays have an entry for each member, and need not be symmetric. If any member's blocks
// exceed its capacity, the call fails on all members and no dest changes. The two arrays are still
// filled, and so tell the capacity that is needed. No block of `dest` may overlap one of `source`.
// There are also rocshmem_alltoallvmem_packed_on_stream and rocshmem_alltoallvmem_packed_grid.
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
//   in a kernel   rocshmem_detail::alltoallv_packed           src/coll/alltoallv.hpp
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/collectives.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__device__ int rocshmem_alltoallvmem_packed_wg(rocshmem_team_t team, void *dest, size_t capacity, size_t dest_bytes[], size_t dest_displs[], const void *source, const size_t source_bytes[], const size_t source_displs[]);
__device__ int rocshmem_ctx_alltoallvmem_packed_wg(rocshmem_ctx_t ctx, rocshmem_team_t team, void *dest, size_t capacity, size_t dest_bytes[], size_t dest_displs[], const void *source, const size_t source_bytes[], const size_t source_displs[]);

} // namespace rocshmem
