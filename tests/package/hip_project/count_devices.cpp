#include <hip/hip_runtime_api.h>

#include <cstdio>

#if defined(__CUDACC__) || defined(RSM_CPU_TRANSLATED)
#error "hip::host must leave a source to the host compiler"
#endif

int main() {
  int count = 0;
  std::printf("%s\n", hipGetDeviceCount(&count) == hipSuccess && count > 0 ? "found" : "none");
}
