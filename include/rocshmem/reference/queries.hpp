// Queries: PE numbers, team sizes and peers' addresses. Any thread may ask.
//
//   my_pe, n_pes             Return the caller's PE number, from 0, and the number of PEs in the
//                            job. Outside a job, the host gets -1 and one warning.
//   ctx_my_pe, ctx_n_pes     Return the caller's rank in the context's team, and that team's size.
//   team_my_pe, team_n_pes   Return the caller's rank in `team` and its size, or -1 for an invalid
//                            team.
//   team_translate_pe        Returns the rank in `dest_team` of the PE whose rank in `src_team` is
//                            `src_pe`, or -1 if that PE is not in both teams.
//   ptr                      Returns an address at which kernels can load and store world PE `pe`'s
//                            copy of `dest`. Returns null if `dest` is not symmetric, or if only a
//                            network reaches that PE.
//   query_thread             Sets `*provided` to ROCSHMEM_THREAD_MULTIPLE on the host, and to
//                            ROCSHMEM_THREAD_WG_FUNNELED in a kernel, as rocSHMEM does. On both
//                            sides, any thread may call the library.
//
// These calls are local: no other PE takes part.
//
// Implementation (in a kernel, one template serves threads, waves and workgroups)
//   in a kernel   rocshmem_detail::my_pe                      src/team/team.hpp
//   in a kernel   rocshmem_detail::n_pes                      src/team/team.hpp
//   in a kernel   rocshmem_detail::team_my_pe                 src/team/team.hpp
//   in a kernel   rocshmem_detail::team_n_pes                 src/team/team.hpp
//   in a kernel   rocshmem_detail::translate_pe               src/team/team.hpp
//   in a kernel   rocshmem_detail::pointer                    src/rma/rma.hpp
//   in a kernel   rocshmem_detail::query_thread               src/api/shmem/device.hpp
//   on the host   rocshmem_internal_my_pe                     src/api/shmem/teams.c
//   on the host   rocshmem_internal_n_pes                     src/api/shmem/teams.c
//   on the host   rocshmem_internal_team_my_pe                src/api/shmem/teams.c
//   on the host   rocshmem_internal_team_n_pes                src/api/shmem/teams.c
//   on the host   rocshmem_internal_translate_pe              src/api/shmem/teams.c
//   on the host   rocshmem_internal_pointer                   src/api/shmem/rma.c
//   on the host   rocshmem_internal_query_thread              src/api/shmem/queries.c
//
// This file is for reading and searching. Programs include rocshmem.hpp, which also
// explains the terms. The file is generated from include/rocshmem/calls/queries.h.
// To change it, edit that list and run `python3 scripts/generate_reference.py`.
#pragma once

#include <rocshmem/rocshmem.hpp>

namespace rocshmem {

__host__ __device__ int rocshmem_my_pe();
__host__ __device__ int rocshmem_n_pes();
__host__ __device__ int rocshmem_ctx_my_pe(rocshmem_ctx_t ctx);
__host__ __device__ int rocshmem_ctx_n_pes(rocshmem_ctx_t ctx);
__host__ __device__ int rocshmem_team_my_pe(rocshmem_team_t team);
__host__ __device__ int rocshmem_team_n_pes(rocshmem_team_t team);
__host__ __device__ int rocshmem_team_translate_pe(rocshmem_team_t src_team, int src_pe, rocshmem_team_t dest_team);
__host__ __device__ void *rocshmem_ptr(const void *dest, int pe);
__host__ __device__ void rocshmem_query_thread(int *provided);

} // namespace rocshmem
