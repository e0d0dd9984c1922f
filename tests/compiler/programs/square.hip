// A HIP program that does not use the library.
#include <hip/hip_runtime.h>

#include <cstdio>

__device__ __noinline__ int square(int value) { return value * value; }

__global__ void fill(int *squares) {
  __shared__ int staged[8];
  staged[threadIdx.x] = square(static_cast<int>(threadIdx.x));
  __syncthreads();
  squares[threadIdx.x] = staged[threadIdx.x]; // The debugger stops here.
}

int main() {
  int *squares = nullptr;
  int last = 0;
  if (hipMalloc(&squares, 8 * sizeof(int)) != hipSuccess)
    return 1;
  fill<<<1, 8>>>(squares);
  if (hipMemcpy(&last, squares + 7, sizeof last, hipMemcpyDeviceToHost) != hipSuccess)
    return 1;
  printf("7 squared is %d\n", last);
  return hipFree(squares) == hipSuccess ? 0 : 1;
}
