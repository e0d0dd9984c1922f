// A module with a kernel that calls the library. It is compiled with -DROCSHMEM_MODULE.
#include <rocshmem/rocshmem.hpp>

extern "C" __global__ void greet_next_pe(char times, int *word) {
  using namespace rocshmem;
  rocshmem_int_p(word, times * (rocshmem_my_pe() + 1), (rocshmem_my_pe() + 1) % rocshmem_n_pes());
  rocshmem_quiet();
}
