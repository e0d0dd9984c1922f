// Runs a table of puts and gets and holds the outcome against a serial model. Every PE puts to the
// next PE and gets from the previous one, so all data that arrives is the previous PE's.
#pragma once

#include <functional>

#include "forms.hpp"

namespace test {

enum Verb { kPut, kPutNbi, kPutSignal, kPutSignalNbi, kIput, kP, kGet, kGetNbi, kIget, kG, kVerbs };

__host__ __device__ constexpr bool is_get(int verb) { return verb >= kGet; }
__host__ __device__ constexpr bool is_nbi(int verb) {
  return verb == kPutNbi || verb == kPutSignalNbi || verb == kGetNbi;
}

inline constexpr Verb kByteVerbs[] = {kPut, kPutNbi, kPutSignal, kPutSignalNbi, kGet, kGetNbi};

struct Transfer {
  int verb = kPut;
  int form = kThreadForm;
  size_t count = 0;
  size_t dest_skew = 0; // bytes past a 16-byte boundary
  size_t source_skew = 0;
  int type = 0;
  size_t element_bytes = 1;
  ptrdiff_t dest_stride = 1;
  ptrdiff_t source_stride = 1;
};

// A transfer with its addresses.
struct Call : Transfer {
  char *dest;
  const char *source;
  uint64_t *signal;
  uint64_t signal_value;
  int signal_op;
  int pe;
};

// Where the local side of each transfer is.
enum class Place { kHeap, kDevice, kPinned, kPageable };

// `issue` makes the calls and completes them.
void check_transfers(const std::vector<Transfer> &transfers, Place local,
                     const std::function<void(const std::vector<Call> &)> &issue);

// All threads of a block call `Caller::make`.
template <class Caller> __global__ void make_calls(const Call *calls, size_t count) {
  const rocshmem_ctx_t ctx = create_block_context();
  for (size_t i = blockIdx.x; i < count; i += gridDim.x)
    Caller::make(ctx, calls[i]);
  finish_block(ctx);
}

template <class Caller>
void check_in_kernel(const std::vector<Transfer> &transfers, Place local, dim3 block) {
  SCOPED_TRACE(testing::Message() << "block " << block.x << "x" << block.y << "x" << block.z);
  check_transfers(transfers, local, [&](const std::vector<Call> &calls) {
    const DeviceArray<Call> table(calls);
    make_calls<Caller><<<3, block>>>(table.data(), table.size());
    finish_everywhere();
  });
}

inline void check_on_host(const std::vector<Transfer> &transfers, Place local,
                          void (*make)(rocshmem_ctx_t, const Call &)) {
  check_transfers(transfers, local, [&](const std::vector<Call> &calls) {
    const HostContext ctx;
    for (const Call &call : calls)
      make(ctx, call);
    rocshmem_ctx_quiet(ctx);
    rocshmem_quiet();
  });
}

// The cases for the verbs that bytes and types share, given `call`, `dest` and `source`.
#define CONTIGUOUS_CASES(FORMS, PUT, GET)                                                          \
  FORMS(kPut, PUT, dest, source, call.count, call.pe)                                              \
  FORMS(kPutNbi, PUT##_nbi, dest, source, call.count, call.pe)                                     \
  FORMS(kPutSignal, PUT##_signal, dest, source, call.count, call.signal, call.signal_value,        \
        call.signal_op, call.pe)                                                                   \
  FORMS(kPutSignalNbi, PUT##_signal_nbi, dest, source, call.count, call.signal, call.signal_value, \
        call.signal_op, call.pe)                                                                   \
  FORMS(kGet, GET, dest, source, call.count, call.pe)                                              \
  FORMS(kGetNbi, GET##_nbi, dest, source, call.count, call.pe)

} // namespace test
