// A call has six forms: thread, wave and workgroup, first without a context and then with one.
// These macros turn a form's number into the call, so that a table can drive one kernel.
#pragma once

#include <climits>

#include "support/job.hpp"

namespace test {

using namespace rocshmem;

// A round over a network takes a hundred times as long.
inline int stress_rounds() {
  return std::min(TEST_STRESS_ROUNDS, test_on_network() ? 40 : INT_MAX);
}

constexpr int kForms = 6;
constexpr int kThreadForm = 0;
constexpr int kContextThreadForm = 3;

__host__ __device__ constexpr Scope scope_of(int form) { return static_cast<Scope>(form % 3); }
__host__ __device__ constexpr int call_number(int verb, int form) { return verb * kForms + form; }

// GPU compilers inline every call, which for a whole family takes minutes. So a family may build
// only every `step`th of its calls, counted across its types.
struct Sample {
  int first = 0;
  int step = 1;
  __host__ __device__ constexpr bool has(int call) const { return (first + call) % step == 0; }
};

// The macros expect `kSample` and `ctx` in scope.
#define FORM_CASE(VERB, FORM, CALL)                     \
  case call_number(VERB, FORM):                         \
    if constexpr (kSample.has(call_number(VERB, FORM))) \
      return CALL;                                      \
    break;

#define THREAD_FORMS(VERB, NAME, ...)              \
  FORM_CASE(VERB, 0, rocshmem_##NAME(__VA_ARGS__)) \
  FORM_CASE(VERB, 3, rocshmem_ctx_##NAME(ctx, __VA_ARGS__))

#define ALL_FORMS(VERB, NAME, ...)                                 \
  THREAD_FORMS(VERB, NAME, __VA_ARGS__)                            \
  FORM_CASE(VERB, 1, rocshmem_##NAME##_wave(__VA_ARGS__))          \
  FORM_CASE(VERB, 2, rocshmem_##NAME##_wg(__VA_ARGS__))            \
  FORM_CASE(VERB, 4, rocshmem_ctx_##NAME##_wave(ctx, __VA_ARGS__)) \
  FORM_CASE(VERB, 5, rocshmem_ctx_##NAME##_wg(ctx, __VA_ARGS__))

// Whole waves, 3-D, a partial last wave, less than a wave, and a last wave of one lane.
inline const dim3 kBlockShapes[] = {{256}, {8, 4, 2}, {5, 3, 7}, {3}, {65}};

inline unsigned threads_of(dim3 block) { return block.x * block.y * block.z; }

__device__ inline rocshmem_ctx_t create_block_context() {
  __shared__ rocshmem_ctx_t ctx;
  rocshmem_wg_ctx_create(0, &ctx);
  return ctx;
}

// One thread completes what the whole block has issued, as clients do.
__device__ inline void quiet_block(rocshmem_ctx_t ctx) {
  __syncthreads();
  if (thread_in_block() == 0) {
    rocshmem_ctx_quiet(ctx);
    rocshmem_quiet();
  }
  __syncthreads();
}

__device__ inline void finish_block(rocshmem_ctx_t ctx) {
  quiet_block(ctx);
  rocshmem_wg_ctx_destroy(&ctx);
}

class HostContext {
public:
  HostContext() { EXPECT_EQ(rocshmem_ctx_create(0, &ctx_), 0); }
  HostContext(const HostContext &) = delete;
  HostContext &operator=(const HostContext &) = delete;
  ~HostContext() { rocshmem_ctx_destroy(ctx_); }
  operator rocshmem_ctx_t() const { return ctx_; }

private:
  rocshmem_ctx_t ctx_{};
};

// What `enqueue` adds to the stream, ready to replay.
class Graph {
public:
  template <class Enqueue> Graph(hipStream_t stream, Enqueue enqueue) : stream_(stream) {
    hipGraph_t graph = nullptr;
    EXPECT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    enqueue();
    EXPECT_HIP(hipStreamEndCapture(stream, &graph));
    EXPECT_HIP(hipGraphInstantiate(&executable_, graph, nullptr, nullptr, 0));
    EXPECT_HIP(hipGraphDestroy(graph));
  }
  Graph(const Graph &) = delete;
  Graph &operator=(const Graph &) = delete;
  ~Graph() { EXPECT_HIP(hipGraphExecDestroy(executable_)); }

  void replay() const {
    EXPECT_HIP(hipGraphLaunch(executable_, stream_));
    EXPECT_HIP(hipStreamSynchronize(stream_));
  }

private:
  hipStream_t stream_;
  hipGraphExec_t executable_ = nullptr;
};

// The same numbers on every PE.
class Dice {
public:
  explicit Dice(uint64_t seed) : random_(seed) {}
  uint64_t bits() { return random_(); }
  int below(size_t limit) { return static_cast<int>(random_() % limit); }
  bool one_in(size_t count) { return below(count) == 0; }
  template <class List> auto pick(const List &list) { return list[below(std::size(list))]; }

private:
  std::mt19937_64 random_;
};

} // namespace test
