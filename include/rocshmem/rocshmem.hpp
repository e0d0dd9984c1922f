// The whole rocSHMEM interface, for C++ and HIP. Everything is in namespace rocshmem.
//
// Where to find a call
//   Search this folder for its name. rocshmem_host.h declares start-up, memory, teams and most
//   stream calls. Macros make the calls that come in many types and scopes, from the lists in
//   calls/. The headers in reference/ spell out each of those declarations under its documentation.
//
// Terms
//   PE          One process of the job, with its GPU. PEs are numbered from 0.
//   team        A set of PEs, its members. A member's number in the team is its rank.
//   symmetric   Memory of which every PE has a copy: the heap of rocshmem_malloc, and buffers from
//               rocshmem_buffer_register_symmetric. A PE names another PE's copy by its own pointer
//               and that PE's number. A __device__ variable is not symmetric.
//
// Parts of a name
//   TYPENAME    The element type, such as float, int64 (int64_t) or ulong (unsigned long). The
//               calls with "mem" in their names take void pointers, and count bytes.
//   ctx_        Adds a context as the first parameter. `pe` is then a rank in the context's team.
//   no suffix   One thread calls, also in divergent code. Each caller makes its own operation.
//   _wave       All lanes of a wave call, with equal arguments. The wave may be partial.
//   _wg         All threads of a workgroup (a HIP block) call, with equal arguments. A blocking
//               call ends with a workgroup barrier, but only a collective starts with one.
//   _grid       All threads of a kernel call; see rocshmem_grid.hpp.
//   _on_stream  The host enqueues the call on a HIP stream.
//
// Errors
//   A call that returns a status returns ROCSHMEM_SUCCESS (0), or prints the cause, changes nothing
//   and returns non-zero. Bad input to any other call prints the cause and ends the job.
#pragma once

#include <rocshmem/rocshmem_host.h>

#include <rocshmem/rocshmem_AMO.hpp>
#include <rocshmem/rocshmem_COLL.hpp>
#include <rocshmem/rocshmem_P2P_SYNC.hpp>
#include <rocshmem/rocshmem_RMA.hpp>
#include <rocshmem/rocshmem_SIG_OP.hpp>
#include <rocshmem/rocshmem_TILE.hpp>
#include <rocshmem/rocshmem_grid.hpp>
#include <rocshmem/rocshmem_launch.hpp>
#include <rocshmem/rocshmem_legacy.h>
#include <rocshmem/rocshmem_queries.hpp>
