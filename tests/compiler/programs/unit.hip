// A translation unit with a kernel of its own, which adds the number of PEs to a word of PE 0.
#include <rocshmem/rocshmem.hpp>

namespace {

__global__ void count_pes(int *count) {
  rocshmem::rocshmem_int_atomic_add(
      count, rocshmem::rocshmem_team_n_pes(rocshmem::ROCSHMEM_TEAM_WORLD), 0);
  rocshmem::rocshmem_quiet();
}

} // namespace

#ifndef UNIT
#define UNIT plugin
#endif

extern "C" void UNIT(int *count) { count_pes<<<1, 1>>>(count); }
