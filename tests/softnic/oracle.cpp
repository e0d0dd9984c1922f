// The WQEs that kernels write, against those of libmlx5.
#include "endpoint.hpp"

#include <gtest/gtest.h>
#include <hip/hip_runtime.h>
#include <rocshmem/detail/gda/mlx5/wqe_abi.h>

#include <random>
#include <string>

namespace {

constexpr uint32_t BATCH = Endpoint::depth, MAX_WQEBBS = 1024;

struct TestWqe {
  rsm_gda_request request;
  uint32_t wqebb, flags;
  unsigned char inline_data[RSM_MLX5_INLINE_BYTES];
  uint64_t doorbell; // the kernel's answer
};

__global__ void write_wqes(rsm_mlx5_sq ring, TestWqe *wqes) {
  TestWqe &wqe = wqes[threadIdx.x];
  wqe.doorbell = rsm_mlx5_write_wqe(ring, wqe.wqebb, wqe.flags, &wqe.request);
}

// Our ring has the shape and the QP number of libmlx5's.
class Oracle : public testing::Test {
protected:
  struct Pinned {
    rsm_mlx5_segment segments[MAX_WQEBBS * 4];
    TestWqe wqes[BATCH];
  } *pinned = nullptr;
  Endpoint nic;
  const mlx5dv_qp queue = nic.raw_queue();
  std::mt19937_64 random{1};

  void SetUp() override {
    ASSERT_LE(queue.sq.wqe_cnt, MAX_WQEBBS);
    ASSERT_EQ(hipHostMalloc(reinterpret_cast<void **>(&pinned), sizeof *pinned, 0), hipSuccess);
    memset(pinned, 0xff, sizeof *pinned);
    nic.connect(nic.address());
  }
  void TearDown() override { EXPECT_EQ(hipHostFree(pinned), hipSuccess); }

  void write_in_kernel(uint32_t count, uint32_t qp_number) {
    const rsm_mlx5_sq ring{pinned->segments, queue.sq.wqe_cnt, qp_number};
    write_wqes<<<1, count>>>(ring, pinned->wqes);
    ASSERT_EQ(hipDeviceSynchronize(), hipSuccess);
  }

  unsigned char *byte_of(void *ring, uint32_t wqebb, size_t offset = 0) const {
    return static_cast<unsigned char *>(ring) + (wqebb * 64ul + offset) % (queue.sq.wqe_cnt * 64);
  }

  // As many segments as the WQE says that it has, in words of eight hex digits.
  std::string text_of(void *ring, uint32_t wqebb) const {
    std::string text;
    for (size_t offset = 0; offset < *byte_of(ring, wqebb, 7) * 16ul; offset++) {
      const unsigned byte = *byte_of(ring, wqebb, offset);
      text += offset && offset % 4 == 0 ? " " : "";
      text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    }
    return text;
  }

  void choose_unmasked(TestWqe &wqe) {
    static constexpr int operations[] = {
        RSM_GDA_WRITE,  RSM_GDA_WRITE_INLINE, RSM_GDA_WRITE_VALUE,    RSM_GDA_READ,
        RSM_ATOMIC_ADD, RSM_ATOMIC_FETCH,     RSM_ATOMIC_COMPARE_SWAP};
    rsm_gda_request &request = wqe.request;
    request = {operations[random() % std::size(operations)],
               8,
               random(),
               random(),
               uint32_t(random()),
               uint32_t(random()),
               random(),
               random()};
    wqe.flags = (random() % 2 ? RSM_MLX5_SIGNALLED : 0) | (random() % 2 ? RSM_MLX5_FENCED : 0);
    if (request.operation == RSM_GDA_WRITE || request.operation == RSM_GDA_READ)
      request.bytes = 1 + random() % (1u << random() % 31);
    if (request.operation == RSM_GDA_WRITE_VALUE)
      request.bytes = 1 + random() % 8;
    if (request.operation == RSM_GDA_WRITE_INLINE) {
      request.bytes = 1 + random() % RSM_MLX5_INLINE_BYTES;
      request.local = reinterpret_cast<uint64_t>(wqe.inline_data);
      for (unsigned char &byte : wqe.inline_data)
        byte = random();
    }
  }

  void post_through_libmlx5(const TestWqe &wqe) {
    const rsm_gda_request &request = wqe.request;
    Endpoint::Work work{IBV_WR_RDMA_WRITE, request.local, request.remote, request.bytes, 0};
    switch (request.operation) {
    case RSM_GDA_WRITE_VALUE:
      work.local = reinterpret_cast<uint64_t>(&request.value);
      [[fallthrough]];
    case RSM_GDA_WRITE_INLINE: work.flags = IBV_SEND_INLINE; break;
    case RSM_GDA_READ: work.opcode = IBV_WR_RDMA_READ; break;
    case RSM_ATOMIC_ADD: work.compare_add = request.value; [[fallthrough]];
    case RSM_ATOMIC_FETCH: work.opcode = IBV_WR_ATOMIC_FETCH_AND_ADD; break;
    case RSM_ATOMIC_COMPARE_SWAP:
      work.opcode = IBV_WR_ATOMIC_CMP_AND_SWP;
      work.compare_add = request.expected;
      work.swap = request.value;
    }
    work.flags |= wqe.flags & RSM_MLX5_SIGNALLED ? IBV_SEND_SIGNALED : 0;
    work.flags |= wqe.flags & RSM_MLX5_FENCED ? IBV_SEND_FENCE : 0;
    work.local -= reinterpret_cast<uint64_t>(nic.memory.data());
    nic.peer.memory = 0;
    nic.peer.key = request.rkey;
    memset(byte_of(queue.sq.buf, wqe.wqebb), 0, 64); // it leaves padding as it was
    nic.post(work, request.lkey);
  }
};

TEST_F(Oracle, RandomWqesEqualThoseOfLibmlx5) {
  // In this state the NIC flushes each WQE, so its addresses and keys may be anything.
  must(nic.enter(IBV_QPS_ERR, {}));
  for (uint32_t first = 0; first < 65536 + 4 * BATCH; first += BATCH) {
    for (uint32_t i = 0; i < BATCH; i++) {
      pinned->wqes[i].wqebb = first + i;
      choose_unmasked(pinned->wqes[i]);
      post_through_libmlx5(pinned->wqes[i]);
    }
    write_in_kernel(BATCH, nic.pair->qp_num);
    for (const TestWqe &wqe : pinned->wqes) {
      const unsigned char *theirs = byte_of(queue.sq.buf, wqe.wqebb);
      ASSERT_EQ(memcmp(byte_of(pinned->segments, wqe.wqebb), theirs, theirs[7] * 16), 0)
          << "ours:   " << text_of(pinned->segments, wqe.wqebb)
          << "\ntheirs: " << text_of(queue.sq.buf, wqe.wqebb);
      ASSERT_EQ(memcmp(&wqe.doorbell, theirs, sizeof wqe.doorbell), 0);
      ASSERT_EQ(nic.wait(), IBV_WC_WR_FLUSH_ERR);
    }
  }
}

// libmlx5 has none of these. The operands are the addend and the field boundary, or the swap and
// compare values and their masks.
TEST_F(Oracle, MaskedAtomicsHaveTheirDocumentedLayouts) {
  const struct {
    int atomic;
    uint32_t bytes;
    const char *control, *operands;
  } layouts[] = {
      {RSM_ATOMIC_FETCH, 4, "0813ff15 abcdef04", "00000000 00000000 00000000 00000000"},
      {RSM_ATOMIC_ADD, 4, "0813ff15 abcdef04", "55667788 00000000 00000000 00000000"},
      {RSM_ATOMIC_XOR, 4, "0813ff15 abcdef04", "55667788 ffffffff 00000000 00000000"},
      {RSM_ATOMIC_XOR, 8, "0913ff15 abcdef04", "11223344 55667788 ffffffff ffffffff"},
      {RSM_ATOMIC_SET, 4, "0813ff14 abcdef04", "55667788 00000000 ffffffff 00000000"},
      {RSM_ATOMIC_AND, 4, "0813ff14 abcdef04", "55667788 00000000 aa998877 00000000"},
      {RSM_ATOMIC_OR, 4, "0813ff14 abcdef04", "55667788 00000000 55667788 00000000"},
      {RSM_ATOMIC_COMPARE_SWAP, 4, "0813ff14 abcdef04", "55667788 c4c5c6c7 ffffffff ffffffff"},
      {RSM_ATOMIC_SWAP, 8, "0913ff14 abcdef05",
       "11223344 55667788 00000000 00000000 ffffffff ffffffff 00000000 00000000"},
      {RSM_ATOMIC_AND, 8, "0913ff14 abcdef05",
       "11223344 55667788 00000000 00000000 eeddccbb aa998877 00000000 00000000"},
      {RSM_ATOMIC_OR, 8, "0913ff14 abcdef05",
       "11223344 55667788 00000000 00000000 11223344 55667788 00000000 00000000"},
  };
  for (const auto &layout : layouts) {
    TestWqe &wqe = pinned->wqes[0];
    wqe.wqebb = 0x713ff; // the last of the ring, so that a second WQEBB is its first
    wqe.flags = RSM_MLX5_SIGNALLED;
    wqe.request = {layout.atomic, layout.bytes, 0xa0a1a2a3a4a5a6a8, 0xb0b1b2b3b4b5b6b8,
                   0xaaaa,        0xbbbb,       0x1122334455667788, 0xc0c1c2c3c4c5c6c7};
    write_in_kernel(1, 0xabcdef);
    EXPECT_EQ(text_of(pinned->segments, wqe.wqebb),
              std::string(layout.control) + " 00000008 00000000 a0a1a2a3 a4a5a6a8 0000aaaa " +
                  "00000000 " + layout.operands + " 0000000" + std::to_string(layout.bytes) +
                  " 0000bbbb b0b1b2b3 b4b5b6b8");
  }
}

template <class Word> void apply(const rsm_gda_request &atomic, unsigned char *target) {
  Word &word = *reinterpret_cast<Word *>(target);
  const Word value = atomic.value;
  switch (atomic.operation) {
  case RSM_ATOMIC_FETCH: break;
  case RSM_ATOMIC_ADD: word += value; break;
  case RSM_ATOMIC_AND: word &= value; break;
  case RSM_ATOMIC_OR: word |= value; break;
  case RSM_ATOMIC_XOR: word ^= value; break;
  case RSM_ATOMIC_COMPARE_SWAP: word = word == Word(atomic.expected) ? value : word; break;
  default: word = value;
  }
}

TEST_F(Oracle, EveryAtomicDoesOnTheNicWhatItsNameSays) {
  std::vector<unsigned char> model(16);
  const uint64_t base = nic.peer.memory, result = model.size();
  TestWqe &wqe = pinned->wqes[0];
  wqe.flags = RSM_MLX5_SIGNALLED;
  for (wqe.wqebb = 0; wqe.wqebb < 8 * queue.sq.wqe_cnt;) {
    const uint32_t bytes = 4 << random() % 2, offset = random() % (model.size() / bytes) * bytes;
    uint64_t old = 0;
    memcpy(&old, &model[offset], bytes);
    wqe.request = {int(random() % RSM_GDA_READ),
                   bytes,
                   base + offset,
                   base + result,
                   nic.region->rkey,
                   nic.region->lkey,
                   random(),
                   random() % 2 ? old : random()};
    (bytes == 4 ? apply<uint32_t> : apply<uint64_t>)(wqe.request, &model[offset]);
    write_in_kernel(1, nic.pair->qp_num);
    const uint32_t wqebbs = 1 + rsm_mlx5_takes_two_wqebbs(wqe.request.operation, bytes);
    for (uint32_t i = 0; i < wqebbs; i++, wqe.wqebb++)
      memcpy(byte_of(queue.sq.buf, wqe.wqebb), byte_of(pinned->segments, wqe.wqebb), 64);
    ring_doorbell(queue, wqe.wqebb, wqe.doorbell);
    ASSERT_EQ(nic.wait(), IBV_WC_SUCCESS);
    ASSERT_EQ(rsm_mlx5_atomic_result(nic.word(result), bytes), old);
    ASSERT_EQ(memcmp(nic.memory.data(), model.data(), model.size()), 0)
        << "operation " << wqe.request.operation << " on " << bytes << " bytes";
  }
}

} // namespace
