// Device contexts: make a context for the ctx_ calls of a kernel.
//
//   team      Calls on the context take `pe` as a rank in this team. wg_ctx_create uses the world.
//   options   Is ignored.
//   ctx       Receives the context. It may be __shared__, or each thread's own variable.
//
// All threads of a workgroup call, with equal `team`, and the call ends with a workgroup barrier.
// Every thread gets 0, or for an invalid team -1 and ROCSHMEM_CTX_INVALID. Contexts never run out,
// because they share the PE's network queues in turn. rocshmem_wg_ctx_destroy is in
// rocshmem_queries.hpp, and the host's contexts are in rocshmem_host.h.
//
// These calls are local: no other PE takes part.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::create_context             src/team/team.hpp
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/queries.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__device__ int rocshmem_wg_ctx_create(int64_t options, rocshmem_ctx_t *ctx);
__device__ int rocshmem_wg_team_create_ctx(rocshmem_team_t team, long options, rocshmem_ctx_t *ctx);

} // namespace rocshmem
