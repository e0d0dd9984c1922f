// Built with -DROCSHMEM_MODULE.
#include <rocshmem/rocshmem.hpp>

__global__ void count_pes(int *count) {
  using namespace rocshmem;
  *count = rocshmem_my_pe() < 0 ? -1 : rocshmem_team_n_pes(ROCSHMEM_TEAM_WORLD);
}

extern "C" void launch(int *count) { count_pes<<<1, 1>>>(count); }
