// Sends and receives.
#include <deque>

#include "handles.hpp"

namespace test {
namespace {

Bytes message_of(int from, int to, size_t bytes, unsigned seed = 0) {
  return random_elements(ncclUint8, bytes, seed * 10000 + from * 100 + to);
}

int rank_ahead(int distance) { return (test_rank() + test_ranks() + distance) % test_ranks(); }

// A send to the rank that is `distance` ahead, and a receive from the one as far behind.
class Shift : Pinned {
public:
  Shift(int distance, size_t bytes, unsigned seed = 0)
      : to_(rank_ahead(distance)), from_(rank_ahead(-distance)), bytes_(bytes),
        source_(bytes, test_rank() % 3), dest_(bytes, bytes % 5) {
    fill(seed);
  }

  void fill(unsigned seed) { source_.write(0, message_of(test_rank(), to_, bytes_, seed_ = seed)); }
  void send(ncclComm_t comm, hipStream_t stream) const {
    EXPECT_NCCL(ncclSend(source_.at(), bytes_, ncclUint8, to_, comm, stream));
  }
  void receive(ncclComm_t comm, hipStream_t stream) const {
    EXPECT_NCCL(ncclRecv(dest_.at(), bytes_, ncclUint8, from_, comm, stream));
  }
  void both(ncclComm_t comm, hipStream_t stream) const {
    EXPECT_NCCL(ncclGroupStart());
    send(comm, stream);
    receive(comm, stream);
    EXPECT_NCCL(ncclGroupEnd());
  }
  void check() const {
    EXPECT_TRUE(dest_.read() == message_of(from_, test_rank(), bytes_, seed_))
        << bytes_ << " bytes";
  }

private:
  int to_, from_;
  size_t bytes_;
  Buffer source_, dest_;
  unsigned seed_ = 0;
};

// With one workgroup, each launch's flows have to share it.
TEST(Messages, GoRoundARing) {
  for (const int workgroups : {1, NCCL_CONFIG_UNDEF_INT}) {
    ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
    config.maxCTAs = workgroups;
    const Comm comm(&config);
    for (const size_t bytes : {0, 1, 1024, 32767, 32769, 100003, 5, 300000}) {
      const Shift shift(1, bytes);
      shift.both(comm, nullptr);
      EXPECT_HIP(hipStreamSynchronize(nullptr));
      shift.check();
    }
  }
}

TEST(Large, MessagesGoRoundTheirSlotsManyTimes) {
  const Comm comm;
  const Shift shift(1, (20 << 20) + 3);
  shift.both(comm, nullptr);
  EXPECT_HIP(hipStreamSynchronize(nullptr));
  shift.check();
}

// All receives come before all sends, and there are more than one launch takes.
TEST(Messages, OfAPairMatchInOrder) {
  const Comm comm;
  const Stream streams[2];
  std::deque<Shift> shifts;
  for (unsigned i = 0; i < 75; ++i)
    shifts.emplace_back(i % test_ranks(), i % 25 == 7 ? 70001 : i * 13, i);
  EXPECT_NCCL(ncclGroupStart());
  for (const Shift &shift : shifts)
    shift.receive(comm, streams[0]);
  for (const Shift &shift : shifts)
    shift.send(comm, streams[1]);
  EXPECT_NCCL(ncclGroupEnd());
  streams[1].finish();
  for (const Shift &shift : shifts)
    shift.check();
}

// Rank 0 makes one group. The others pass a token up their ranks, and each serves rank 0 only when
// it has the token, in the order that is opposite to the group's.
TEST(Messages, OfAGroupProgressIndependently) {
  ncclConfig_t config = NCCL_CONFIG_INITIALIZER;
  config.maxCTAs = 1;
  const Comm comm(&config);
  const int rank = test_rank();
  constexpr size_t kBytes = 50000;
  const Buffer buffer(kBytes * test_ranks());
  Bytes expected;
  for (int to = 0; to < test_ranks(); ++to) {
    const Bytes message = message_of(0, to, kBytes);
    expected.insert(expected.end(), message.begin(), message.end());
  }
  buffer.write(0, expected);
  if (rank == 0) {
    EXPECT_NCCL(ncclGroupStart());
    for (int to = test_ranks() - 1; to > 0; --to)
      EXPECT_NCCL(ncclSend(buffer.at(to * kBytes), kBytes / 4, ncclFloat, to, comm, nullptr));
    EXPECT_NCCL(ncclGroupEnd());
  } else {
    buffer.write(rank * kBytes, Bytes(kBytes));
    if (rank > 1) {
      EXPECT_NCCL(ncclRecv(nullptr, 0, ncclInt, rank - 1, comm, nullptr));
    }
    EXPECT_NCCL(ncclRecv(buffer.at(rank * kBytes), kBytes, ncclChar, 0, comm, nullptr));
    if (rank + 1 < test_ranks()) {
      EXPECT_NCCL(ncclSend(nullptr, 0, ncclInt, rank + 1, comm, nullptr));
    }
  }
  EXPECT_HIP(hipStreamSynchronize(nullptr));
  EXPECT_TRUE(buffer.read() == expected);
}

TEST(Messages, InAGraphWithACollective) {
  const Comm comm;
  const Stream stream;
  Shift forward(1, 40000);
  const Shift back(-1, 24);
  Collective sum({kAllReduce, 10}, comm);
  const Graph graph(stream, [&] {
    EXPECT_NCCL(ncclGroupStart());
    forward.both(comm, stream);
    EXPECT_NCCL(sum.enqueue(stream));
    EXPECT_NCCL(ncclGroupEnd());
  });
  for (unsigned seed = 1; seed < 7; ++seed) {
    forward.fill(seed);
    sum.fill(seed);
    graph.run();
    forward.check();
    sum.check();
    back.both(comm, stream);
  }
  stream.finish();
  back.check();
}

TEST(Messages, MakeAnAlltoallv) {
  const Comm comm;
  const auto count_of = [](int from, int to) -> size_t {
    return size_t{700} * ((from * 3 + to + 1) % 4);
  };
  std::vector<size_t> sent;
  std::vector<size_t> sent_at;
  std::vector<size_t> received;
  std::vector<size_t> received_at;
  Bytes source;
  Bytes expected;
  const auto append = [](Bytes &all, const Bytes &more) {
    all.insert(all.end(), more.begin(), more.end());
  };
  for (int peer = 0; peer < test_ranks(); ++peer) {
    sent.push_back(count_of(test_rank(), peer));
    received.push_back(count_of(peer, test_rank()));
    sent_at.push_back(source.size() / 2);
    received_at.push_back(expected.size() / 2);
    append(source, message_of(test_rank(), peer, 2 * sent.back()));
    append(expected, message_of(peer, test_rank(), 2 * received.back()));
  }
  const Buffer from(source);
  for (const auto alltoallv : {ncclAlltoAllv, ncclAllToAllv}) {
    const Buffer to(expected.size());
    EXPECT_NCCL(alltoallv(from.at(), sent.data(), sent_at.data(), to.at(), received.data(),
                          received_at.data(), ncclHalf, comm, nullptr));
    EXPECT_HIP(hipStreamSynchronize(nullptr));
    EXPECT_TRUE(to.read() == expected);
  }
}

} // namespace
} // namespace test
