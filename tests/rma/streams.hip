// The point-to-point calls on streams.
#include "transfers.hpp"

namespace test::streams {

void enqueue(const std::vector<Call> &calls, hipStream_t stream) {
  for (const Call &call : calls)
    if (call.verb == kPut)
      rocshmem_putmem_on_stream(call.dest, call.source, call.count, call.pe, stream);
    else if (call.verb == kGet)
      rocshmem_getmem_on_stream(call.dest, call.source, call.count, call.pe, stream);
    else
      rocshmem_putmem_signal_on_stream(call.dest, call.source, call.count, call.signal,
                                       call.signal_value, call.signal_op, call.pe, stream);
  rocshmem_quiet_on_stream(stream);
}

// The largest needs several workgroups, which must still signal only once.
std::vector<Transfer> stream_transfers() {
  std::vector<Transfer> transfers;
  for (const Verb verb : {kPut, kGet, kPutSignal})
    for (const size_t bytes : {0, 1, 4096, 70001, (1 << 20) + 3})
      transfers.push_back({verb, kThreadForm, bytes, bytes % 16, bytes % 7});
  return transfers;
}

TEST(Streams, PutsAndGets) {
  const Stream stream;
  for (const Place place : {Place::kHeap, Place::kDevice, Place::kPinned})
    check_transfers(stream_transfers(), place, [&](const std::vector<Call> &calls) {
      enqueue(calls, place == Place::kHeap ? nullptr : hipStream_t{stream});
    });
}

TEST(Streams, PutsAndGetsInAGraph) {
  const Stream stream;
  check_transfers(stream_transfers(), Place::kDevice, [&](const std::vector<Call> &calls) {
    Graph(stream, [&] { enqueue(calls, stream); }).replay();
  });
}

__global__ void __launch_bounds__(1024) open_gate(uint64_t *gate) {
  if (threadIdx.x == 0)
    rocshmem_signal_set(gate, 1, rocshmem_my_pe());
}

// Between them, the gets' grids would fill the device.
TEST(Streams, GetsBehindWaitsLeaveRoomForTheSignaller) {
  constexpr size_t kBytes = 6 << 20;
  const Stream waiting[5];
  const Stream signalling;
  const HeapArray<unsigned char> source(random_bytes(kBytes, my_pe()));
  const HeapArray<uint64_t> gates(2);
  const DeviceArray<unsigned char> dest(kBytes);
  open_gate<<<1, 1024, 0, signalling>>>(gates.data() + 1); // A first launch may block.
  finish_everywhere();
  for (const Stream &stream : waiting) {
    rocshmem_signal_wait_until_on_stream(gates.data(), ROCSHMEM_CMP_EQ, 1, stream);
    rocshmem_getmem_on_stream(dest.data(), source.data(), kBytes, next_pe(), stream);
  }
  rocshmem_barrier_all();
  open_gate<<<1, 1024, 0, signalling>>>(gates.data());
  finish_everywhere();
  EXPECT_TRUE(same_bytes(dest.read(), random_bytes(kBytes, next_pe())));
}

TEST(Streams, AWaitHoldsBackLaterWork) {
  constexpr size_t kBytes = 300000;
  const Stream receiving;
  const Stream sending;
  const HeapArray<unsigned char> inbox(kBytes);
  const HeapArray<uint64_t> signal(1);
  const DeviceArray<unsigned char> outbox(random_bytes(kBytes, my_pe()));
  const DeviceArray<unsigned char> received(kBytes);
  rocshmem_signal_wait_until_on_stream(signal.data(), ROCSHMEM_CMP_EQ, 12, receiving);
  rocshmem_getmem_on_stream(received.data(), inbox.data(), kBytes, my_pe(), receiving);
  rocshmem_signal_set_on_stream(signal.data(), 5, next_pe(), sending);
  rocshmem_signal_wait_until(signal.data(), ROCSHMEM_CMP_EQ, 5);
  EXPECT_EQ(hipStreamQuery(receiving), hipErrorNotReady);
  static_cast<void>(hipGetLastError()); // some HIP releases record that answer as an error
  rocshmem_barrier_all();
  rocshmem_putmem_on_stream(inbox.data(), outbox.data(), kBytes, next_pe(), sending);
  rocshmem_quiet_on_stream(sending);
  rocshmem_signal_add_on_stream(signal.data(), 7, next_pe(), sending);
  finish_everywhere();
  EXPECT_TRUE(same_bytes(received.read(), random_bytes(kBytes, previous_pe())));
}

// The library's counters come round again while one is still lent to a put that is held back.
TEST(Streams, EachOfManyPutsSignalsOnce) {
  constexpr size_t kBytes = size_t{5} * RSM_BYTES_PER_WORKGROUP; // the least for a grid
  constexpr uint64_t kPuts = RSM_SIGNAL_COUNTERS + 8;
  const Stream held;
  const Stream flowing;
  const HeapArray<unsigned char> inbox(kBytes);
  const HeapArray<uint64_t> words(2);
  uint64_t *const gate = words.data();
  uint64_t *const signal = words.data() + 1;
  const DeviceArray<unsigned char> outbox(random_bytes(kBytes, my_pe()));
  const auto put = [&](hipStream_t stream) {
    rocshmem_putmem_signal_on_stream(inbox.data(), outbox.data(), kBytes, signal, 1,
                                     ROCSHMEM_SIGNAL_ADD, next_pe(), stream);
  };
  rocshmem_signal_wait_until_on_stream(gate, ROCSHMEM_CMP_EQ, 1, held);
  put(held);
  for (uint64_t i = 1; i < kPuts; ++i)
    put(flowing);
  rocshmem_signal_set_on_stream(gate, 1, my_pe(), flowing);
  finish_everywhere();
  EXPECT_EQ(words.read()[1], kPuts);
  EXPECT_TRUE(same_bytes(inbox.read(), random_bytes(kBytes, previous_pe())));
}

TEST(Streams, EveryReplayOfAGraphDeliversThatRoundsData) {
  constexpr size_t kBytes = 600000;
  const Stream stream;
  const HeapArray<unsigned char> inbox(kBytes);
  const HeapArray<uint64_t> signal(1);
  DeviceArray<unsigned char> outbox(kBytes);
  const DeviceArray<unsigned char> received(kBytes);
  const Graph graph(stream, [&] {
    rocshmem_putmem_signal_on_stream(inbox.data(), outbox.data(), kBytes, signal.data(), 1,
                                     ROCSHMEM_SIGNAL_ADD, next_pe(), stream);
    rocshmem_signal_wait_until_on_stream(signal.data(), ROCSHMEM_CMP_GE, 1, stream);
    rocshmem_getmem_on_stream(received.data(), inbox.data(), kBytes, my_pe(), stream);
    rocshmem_signal_add_on_stream(signal.data(), UINT64_MAX, my_pe(), stream);
    rocshmem_quiet_on_stream(stream);
  });
  for (int round = 0; round < 8; ++round) {
    outbox.write(random_bytes(kBytes, round * n_pes() + my_pe()));
    graph.replay();
    EXPECT_TRUE(same_bytes(received.read(), random_bytes(kBytes, round * n_pes() + previous_pe())));
    EXPECT_EQ(signal.read()[0], 0U);
    rocshmem_barrier_all();
  }
}

} // namespace test::streams
