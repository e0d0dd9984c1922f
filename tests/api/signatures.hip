// Takes the address of every call with its exact signature, on each side where it may be called.
// Nothing calls these inline functions, so each call's body is compiled but no code is generated.
#include <rocshmem/rocshmem.hpp>
#include <type_traits>

using namespace rocshmem;

template <class Signature> __host__ __device__ void take(Signature *) {}

#define TAKE(R, NAME, ...) take<R(__VA_ARGS__)>(&rocshmem::rocshmem_##NAME);
#define SKIP(...)
#define BOTH TAKE

inline void take_host_calls() {
#define HOST TAKE
#define DEVICE SKIP
#include "calls.h"
#include "overloaded_calls.h"
#undef HOST
#undef DEVICE
}

__device__ inline void take_device_calls() {
#define HOST SKIP
#define DEVICE TAKE
#include "calls.h"
#include "overloaded_calls.h"
#undef HOST
#undef DEVICE
}

// A program can bind `const auto &` only to a name that is neither overloaded nor a template.
#undef BOTH
#define BOTH(R, NAME, ...) \
  static_assert(std::is_same_v<decltype(rocshmem::rocshmem_##NAME), R(__VA_ARGS__)>);
#define HOST BOTH
#define DEVICE BOTH
#include "calls.h"
