// Streams, buffers and communicators that free themselves, and a collective with its buffers.
#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string>
#include <utility>

#include "matches.hpp"
#include "model.hpp"
#include "support/ranks.h"

#define EXPECT_HIP(call) EXPECT_EQ(call, hipSuccess)
#define EXPECT_NCCL(call) EXPECT_EQ(call, ncclSuccess) << ncclGetLastError(nullptr)
#define EXPECT_REFUSED(call, result, text)                 \
  do {                                                     \
    EXPECT_EQ(call, result);                               \
    EXPECT_TRUE(matches(ncclGetLastError(nullptr), text)); \
  } while (0)

namespace test {

struct Pinned {
  Pinned() = default;
  Pinned(const Pinned &) = delete;
  Pinned &operator=(const Pinned &) = delete;
};

class Stream : Pinned {
public:
  Stream() { EXPECT_HIP(hipStreamCreateWithFlags(&stream_, hipStreamNonBlocking)); }
  ~Stream() { EXPECT_HIP(hipStreamDestroy(stream_)); }
  operator hipStream_t() const { return stream_; }
  void finish() const { EXPECT_HIP(hipStreamSynchronize(stream_)); }

private:
  hipStream_t stream_ = nullptr;
};

// Device memory between guard bytes. It starts `skew` bytes past an aligned address.
class Buffer : Pinned {
public:
  explicit Buffer(size_t bytes, size_t skew = 0) : first_(kGuardBytes + skew), bytes_(bytes) {
    EXPECT_NCCL(ncclMemAlloc(reinterpret_cast<void **>(&base_), first_ + bytes + kGuardBytes));
    copy(base_, Bytes(first_ + bytes + kGuardBytes, kGuard).data(), first_ + bytes + kGuardBytes);
  }
  explicit Buffer(const Bytes &bytes) : Buffer(bytes.size()) { write(0, bytes); }
  ~Buffer() { EXPECT_NCCL(ncclMemFree(base_)); }

  [[nodiscard]] char *at(size_t offset = 0) const { return base_ + first_ + offset; }
  void write(size_t offset, const Bytes &bytes) const {
    copy(at(offset), bytes.data(), bytes.size());
  }

  [[nodiscard]] Bytes read() const {
    Bytes all(first_ + bytes_ + kGuardBytes);
    copy(all.data(), base_, all.size());
    const uint8_t *first = all.data() + first_;
    EXPECT_EQ(Bytes(first - first_, first), Bytes(first_, kGuard));
    EXPECT_EQ(Bytes(first + bytes_, first + bytes_ + kGuardBytes), Bytes(kGuardBytes, kGuard));
    return {first, first + bytes_};
  }

private:
  static constexpr size_t kGuardBytes = 64;
  static constexpr uint8_t kGuard = 0x5a;

  static void copy(void *to, const void *from, size_t bytes) {
    if (bytes == 0)
      return;
    EXPECT_HIP(hipMemcpyAsync(to, from, bytes, hipMemcpyDefault, hipStreamPerThread));
    EXPECT_HIP(hipStreamSynchronize(hipStreamPerThread));
  }

  char *base_ = nullptr;
  size_t first_, bytes_;
};

inline ncclUniqueId shared_id() {
  ncclUniqueId id{};
  if (test_rank() == 0) {
    EXPECT_NCCL(ncclGetUniqueId(&id));
  }
  test_broadcast(&id, sizeof id, 0);
  return id;
}

inline int rank_in(ncclComm_t comm) {
  int rank = -1;
  EXPECT_NCCL(ncclCommUserRank(comm, &rank));
  return rank;
}

inline int size_of(ncclComm_t comm) {
  int size = -1;
  EXPECT_NCCL(ncclCommCount(comm, &size));
  return size;
}

inline ncclResult_t state_of(ncclComm_t comm) {
  ncclResult_t state = ncclInternalError;
  EXPECT_NCCL(ncclCommGetAsyncError(comm, &state));
  return state;
}

// Of all the test's ranks.
class Comm : Pinned {
public:
  explicit Comm(ncclConfig_t *config = nullptr) {
    EXPECT_NCCL(ncclCommInitRankConfig(&comm_, test_ranks(), shared_id(), test_rank(), config));
  }
  ~Comm() { EXPECT_NCCL(ncclCommDestroy(comm_)); }
  operator ncclComm_t() const { return comm_; }
  ncclComm_t release() { return std::exchange(comm_, nullptr); }

private:
  ncclComm_t comm_ = nullptr;
};

// One rank's side of a call. Each rank's buffers have another alignment.
class Collective : Pinned {
public:
  Collective(const Call &call, ncclComm_t comm, unsigned seed = 1)
      : call_(call), comm_(comm), rank_(rank_in(comm)), ranks_(size_of(comm)),
        source_bytes_(call.block_bytes() * (call.source_has_blocks() ? ranks_ : 1)),
        dest_bytes_(call.block_bytes() * (call.dest_has_blocks() ? ranks_ : 1)),
        dest_(call.in_place ? std::max(source_bytes_, dest_bytes_) : dest_bytes_,
              bytes_of(call.type) * (call.count % 2 != 0 ? rank_ : 0)),
        extra_(call.kind == kWithBias ? call.block_bytes() + 8 : 8) {
    if (!call.in_place)
      source_.emplace(source_bytes_);
    fill(seed);
  }

  void fill(unsigned seed) {
    seed_ = seed;
    (source_ ? *source_ : dest_)
        .write(offset_in_place(source_bytes_), source_of(call_, rank_, ranks_, seed));
    Bytes scalar(8);
    set_element(scalar, call_.type, 0, scalar_of(call_.type, rank_));
    extra_.write(0, scalar);
    if (call_.kind == kWithBias)
      extra_.write(8, bias_of(call_, rank_, seed));
  }

  ncclResult_t enqueue(hipStream_t stream) const {
    auto op = static_cast<ncclRedOp_t>(call_.op);
    if (call_.op < kHostScalar)
      return enqueue(op, stream);
    uint64_t scalar = scalar_of(call_.type, rank_);
    const bool on_host = call_.op == kHostScalar;
    EXPECT_NCCL(ncclRedOpCreatePreMulSum(
        &op, on_host ? static_cast<void *>(&scalar) : extra_.at(), call_.type,
        on_host ? ncclScalarHostImmediate : ncclScalarDevice, comm_));
    scalar = 0;
    const ncclResult_t result = enqueue(op, stream);
    EXPECT_NCCL(ncclRedOpDestroy(op, comm_));
    return result;
  }

  void check() const {
    SCOPED_TRACE(testing::Message()
                 << "kind " << call_.kind << ", count " << call_.count << ", type " << call_.type
                 << ", op " << call_.op << ", root " << call_.root << ", in place "
                 << call_.in_place << ", rank " << rank_);
    const Bytes all = dest_.read();
    if (source_) {
      EXPECT_TRUE(source_->read() == source_of(call_, rank_, ranks_, seed_));
    }
    if (!call_.has_dest(rank_))
      return;
    const uint8_t *first = all.data() + offset_in_place(dest_bytes_);
    EXPECT_EQ(first_difference(call_, Bytes(first, first + dest_bytes_),
                               expected_of(call_, rank_, ranks_, seed_)),
              -1);
  }

private:
  [[nodiscard]] size_t offset_in_place(size_t bytes) const {
    return call_.in_place && bytes < std::max(source_bytes_, dest_bytes_) ? rank_ * bytes : 0;
  }

  ncclResult_t enqueue(ncclRedOp_t op, hipStream_t stream) const {
    const char *source = !call_.has_source(rank_)
                             ? nullptr
                             : (source_ ? *source_ : dest_).at(offset_in_place(source_bytes_));
    char *dest = call_.has_dest(rank_) ? dest_.at(offset_in_place(dest_bytes_)) : nullptr;
    const auto [kind, count, type, given_op, root, in_place] = call_;
    switch (kind) {
    case kAllReduce: return ncclAllReduce(source, dest, count, type, op, comm_, stream);
    case kWithBias:
      return ncclAllReduceWithBias(source, dest, count, type, op, comm_, stream, extra_.at(8));
    case kReduce: return ncclReduce(source, dest, count, type, op, root, comm_, stream);
    case kReduceScatter: return ncclReduceScatter(source, dest, count, type, op, comm_, stream);
    case kBroadcast:
      return in_place ? ncclBcast(dest, count, type, root, comm_, stream)
                      : ncclBroadcast(source, dest, count, type, root, comm_, stream);
    case kAllGather: return ncclAllGather(source, dest, count, type, comm_, stream);
    case kGather: return ncclGather(source, dest, count, type, root, comm_, stream);
    case kScatter: return ncclScatter(source, dest, count, type, root, comm_, stream);
    default:
      return (in_place ? ncclAllToAll : ncclAlltoAll)(source, dest, count, type, comm_, stream);
    }
  }

  Call call_;
  ncclComm_t comm_;
  int rank_, ranks_;
  size_t source_bytes_, dest_bytes_;
  Buffer dest_;
  Buffer extra_; // the scalar, and then the bias
  std::optional<Buffer> source_;
  unsigned seed_ = 0;
};

inline void run_and_check(const Call &call, ncclComm_t comm, hipStream_t stream = nullptr) {
  const Collective collective(call, comm);
  EXPECT_NCCL(collective.enqueue(stream));
  EXPECT_HIP(hipStreamSynchronize(stream));
  EXPECT_NCCL(state_of(comm));
  collective.check();
}

// What `enqueue` puts on the stream, as a graph.
class Graph : Pinned {
public:
  template <class Enqueue> Graph(hipStream_t stream, Enqueue enqueue) : stream_(stream) {
    hipGraph_t graph = nullptr;
    EXPECT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    enqueue();
    EXPECT_HIP(hipStreamEndCapture(stream, &graph));
    EXPECT_HIP(hipGraphInstantiate(&runnable_, graph, nullptr, nullptr, 0));
    EXPECT_HIP(hipGraphDestroy(graph));
  }
  ~Graph() { EXPECT_HIP(hipGraphExecDestroy(runnable_)); }

  void run() const {
    EXPECT_HIP(hipGraphLaunch(runnable_, stream_));
    EXPECT_HIP(hipStreamSynchronize(stream_));
  }

private:
  hipStream_t stream_;
  hipGraphExec_t runnable_ = nullptr;
};

} // namespace test
