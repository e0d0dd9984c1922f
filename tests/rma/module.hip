// A module as a JIT compiler makes it: three globals, and nothing of the library. Two of the
// variants get the last global wrong.
#include <hip/hip_runtime.h>

extern "C" {
__device__ void *ROCSHMEM_CTX_DEFAULT[2];
__device__ void *ROCSHMEM_TEAM_WORLD;
#if defined(MODULE_complete)
__device__ void *ROCSHMEM_TEAM_SHARED;
#elif defined(MODULE_narrow)
__device__ int ROCSHMEM_TEAM_SHARED;
#endif
}
