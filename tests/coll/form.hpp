// A form is one public name of a collective, wrapped so that a test can call any of them alike.
// The files in forms/ enrol them. Each device name gets a kernel of its own, because GPU compilers
// are much slower with a few large kernels.
#pragma once

#include "api/types.h"
#include "model.hpp"
#include "support/job.hpp"

namespace coll {

using namespace rocshmem;

// Stands for a pointer to whichever type the call takes.
struct Address {
  void *value;
  template <class T> __host__ __device__ operator T *() const { return static_cast<T *>(value); }
};

// The arguments of any collective.
struct Call {
  rocshmem_ctx_t ctx;
  rocshmem_team_t team;
  Address dest, source;
  ptrdiff_t count;
  int root;
  hipStream_t stream;
  size_t *dest_counts, *dest_starts, *source_counts, *source_starts;
  PerDimension dest_strides, source_strides, start, boundary;
  size_t capacity;
  int *status;
};

// What the threads that made a call got back.
struct Outcome {
  bool accepted, refused;
};

enum class Caller { kThread, kWave, kWorkgroup, kGrid, kStream, kHost };

enum class Suite {
  kCore,       // One type for each collective, caller and use of a context: gets every test.
  kTyped,      // Differs from a core form only in type or operation.
  kTile,       // Takes tensors.
  kGrid,       // The calls of a whole grid.
  kPacked,     // The packed alltoallv, for each of its callers.
  kUnsupported // Compiles, but must refuse.
};

struct Form {
  const char *name;
  Suite suite;
  Caller caller;
  Operation operation;
  void (*kernel)(Call, Outcome *);
  int (*host_call)(const Call &);
};

bool enrol(const Form &form);
std::vector<Form> forms(Suite suite);
std::vector<Form> stream_forms();
// One of each collective that a grid runs, on a stream or in a kernel.
std::vector<Form> any_memory_forms();
Form form_named(const std::string &name);
bool takes_tiles(const Form &form);
bool takes_functor(const Form &form);
bool has_status(const Form &form);

template <class T> constexpr Element element_of() {
  const bool is_complex =
      std::is_same_v<T, rocshmem_complexf_t> || std::is_same_v<T, rocshmem_complexd_t>;
  const Number number = is_complex                               ? Number::kComplex
                        : std::is_same_v<T, rocshmem_half_t>     ? Number::kHalf
                        : std::is_same_v<T, rocshmem_bfloat16_t> ? Number::kBfloat16
                        : std::is_floating_point_v<T>            ? Number::kReal
                        : std::is_signed_v<T>                    ? Number::kSigned
                        : std::is_unsigned_v<T>                  ? Number::kUnsigned
                                                                 : Number::kNone;
  return {number, sizeof(T), alignof(T)};
}

// `(call(), Status{})` holds what the call returned, or zero if it returns nothing.
struct Status {
  int value = 0;
};
__host__ __device__ inline Status operator,(int value, Status) { return {value}; }

// The whole grid makes the call, or one group of its last workgroup.
__device__ inline bool makes_call(Caller caller) {
  const test::Scope scope = caller == Caller::kThread ? test::Scope::kThread
                            : caller == Caller::kWave ? test::Scope::kWave
                                                      : test::Scope::kWorkgroup;
  return caller == Caller::kGrid || (blockIdx.x == gridDim.x - 1 && test::takes_part(scope));
}

__device__ inline void record(Outcome *outcome, Status status) {
  (status.value == 0 ? outcome->accepted : outcome->refused) = true;
}

} // namespace coll

#define COUNTED call.team, call.dest, call.source, call.count
#define ROOTED COUNTED, call.root
#define VARYING                                                                              \
  call.team, call.dest, call.dest_counts, call.dest_starts, call.source, call.source_counts, \
      call.source_starts

#define TILE_OPERATION(KIND, OP, T, DIMENSIONS) \
  (Operation{Kind::KIND, Op::OP, element_of<T>(), DIMENSIONS})
#define REDUCING(KIND, OP, T) TILE_OPERATION(KIND, OP, T, 1)
#define MOVING(KIND, T) REDUCING(KIND, kNone, T)

// The last arguments are those of the call, in terms of a Call named `call`.
#define KERNEL_FORM(SUITE, CALLER, NAME, OPERATION, ...)                                         \
  __global__ void SUITE##_kernel_##NAME(Call call, Outcome *outcome) {                           \
    if (makes_call(Caller::CALLER))                                                              \
      record(outcome, (rocshmem_##NAME(__VA_ARGS__), Status{}));                                 \
  }                                                                                              \
  const bool SUITE##_has_kernel_##NAME = enrol({"rocshmem_" #NAME, Suite::SUITE, Caller::CALLER, \
                                                OPERATION, SUITE##_kernel_##NAME, nullptr});

#define HOST_FORM(SUITE, CALLER, NAME, OPERATION, ...)                                 \
  int SUITE##_host_##NAME(const Call &call) {                                          \
    return (rocshmem_##NAME(__VA_ARGS__), Status{}).value;                             \
  }                                                                                    \
  const bool SUITE##_has_host_##NAME =                                                 \
      enrol({"host rocshmem_" #NAME, Suite::SUITE, Caller::CALLER, OPERATION, nullptr, \
             SUITE##_host_##NAME});

#define STREAM_FORM(SUITE, NAME, OPERATION, ...) \
  HOST_FORM(SUITE, kStream, NAME##_on_stream, OPERATION, __VA_ARGS__, call.stream)

#define IN_EVERY_SCOPE(SUITE, NAME, ...)              \
  KERNEL_FORM(SUITE, kThread, NAME, __VA_ARGS__)      \
  KERNEL_FORM(SUITE, kWave, NAME##_wave, __VA_ARGS__) \
  KERNEL_FORM(SUITE, kWorkgroup, NAME##_wg, __VA_ARGS__)
