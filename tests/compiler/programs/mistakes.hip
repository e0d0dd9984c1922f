// A ring of puts that makes the mistake named by its argument, or none. Each is marked by its name.
#include <mpi.h>

#include <climits>
#include <cstdio>
#include <cstdlib>
#include <rocshmem/rocshmem.hpp>
#include <string_view>

using namespace rocshmem;

constexpr int kThreads = 8;

// How far each array is overrun.
struct Mistakes {
  int device, stack, shared, dynamic, sum;
};

// Through a pointer, where a compiler sees no bounds.
template <class T> __device__ T *hide(T *volatile array) { return array; }

__global__ void pass_on(int *inbox, int *copy, Mistakes by) {
  __shared__ int staged[kThreads], neighbour[kThreads];
  extern __shared__ int dynamic[];
  int own[kThreads];
  const int lane = static_cast<int>(threadIdx.x);
  own[0] = neighbour[lane] = rocshmem_my_pe();
  __syncthreads();
  hide(own)[lane + by.stack] = neighbour[0];  // stack
  hide(staged)[lane + by.shared] = own[lane]; // shared
  hide(dynamic)[lane + by.dynamic] = lane;    // dynamic
  __syncthreads();
  rocshmem_int_put_wg(inbox, staged, kThreads, (rocshmem_my_pe() + 1) % rocshmem_n_pes());
  rocshmem_barrier_all_wg();
  const int sum = inbox[lane] + dynamic[lane] + by.sum; // sum
  copy[lane + by.device] = sum;                         // device
}

// The blocks first meet, since the end of one is ordered before the start of the next.
// ThreadSanitizer can miss two writes made in the same instant, so many words are written.
__global__ void race() {
  static volatile long words[4096];
  static unsigned arrived;
  for (atomicAdd(&arrived, 1); atomicAdd(&arrived, 0) < gridDim.x;) {
  }
  for (volatile long &word : words)
    word = 1; // race
}

int main(int argc, char **argv) {
  const auto is = [&](std::string_view name) { return argc > 1 && name == argv[1]; };
  if (is("own_mpi"))
    MPI_Init(&argc, &argv);
  rocshmem_init();
  auto *inbox = static_cast<int *>(rocshmem_calloc(kThreads, sizeof(int)));
  int *copy = nullptr;
  int first = -1;
  if (hipMalloc(&copy, kThreads * sizeof(int)) != hipSuccess)
    return 1;
  const Mistakes by{is("device"), is("stack"), is("shared"), is("dynamic"), is("sum") * INT_MAX};
  pass_on<<<1, kThreads, kThreads * sizeof(int)>>>(inbox, copy, by);
  if (hipMemcpy(&first, copy, sizeof first, hipMemcpyDeviceToHost) != hipSuccess)
    return 1;
  printf("PE %d heard from PE %d\n", rocshmem_my_pe(), first);
  for (int i = 0; i < 4 * is("leak"); ++i)
    hide(malloc(100)); // leak
  if (is("race"))
    race<<<2, 1>>>();
  const hipError_t error = hipFree(copy);
  rocshmem_free(inbox);
  rocshmem_finalize();
  if (is("own_mpi"))
    MPI_Finalize();
  return error == hipSuccess ? 0 : 1;
}
