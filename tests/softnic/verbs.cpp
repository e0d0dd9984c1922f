// The software NIC itself, driven by the real libibverbs and libmlx5.
#include "endpoint.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <csignal>
#include <random>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

constexpr auto WRITE = IBV_WR_RDMA_WRITE, READ = IBV_WR_RDMA_READ;
constexpr auto ADD = IBV_WR_ATOMIC_FETCH_AND_ADD, SWAP = IBV_WR_ATOMIC_CMP_AND_SWP;
constexpr size_t END = Endpoint::memory_bytes;

struct Link {
  Endpoint initiator, target;
  explicit Link(void (*misconfigure)(ibv_qp_attr &) = [](ibv_qp_attr &) {}) {
    initiator.connect(target.address());
    ibv_qp_attr attributes = Endpoint::attributes_for(initiator.address());
    misconfigure(attributes);
    target.connect(initiator.address(), attributes);
  }
};

TEST(Nic, FencedOperationsMatchASerialModel) {
  Link link;
  std::mt19937_64 random(1);
  for (size_t i = 0; i < END; i += 8) {
    link.initiator.word(i) = random();
    link.target.word(i) = random();
  }
  auto initiator = link.initiator.memory, target = link.target.memory;
  // More WQEs than a 16-bit counter holds.
  for (int i = 1; i <= 70400; i++) {
    const uint32_t most = i % 500 == 0 ? END / 2 : i % 2 ? 300 : Endpoint::inline_bytes;
    const ibv_wr_opcode opcode = std::vector{WRITE, WRITE, READ, ADD, SWAP}[random() % 5];
    // Inline data is copied at once, so it comes from bytes that no operation changes.
    const bool is_inline = opcode == WRITE && most == Endpoint::inline_bytes;
    Endpoint::Work work{opcode, is_inline ? 0 : 64 + random() % 9999, random() % 9999,
                        uint32_t(random() % (most + 1))};
    work.flags = IBV_SEND_FENCE | is_inline * IBV_SEND_INLINE | (i % 64 == 0) * IBV_SEND_SIGNALED;
    if (opcode == WRITE) {
      std::copy_n(&initiator[work.local], work.bytes, &target[work.remote]);
    } else {
      if (opcode != READ) {
        work.bytes = 8;
        work.remote &= ~7;
      }
      std::copy_n(&target[work.remote], work.bytes, &initiator[work.local]);
    }
    if (opcode == ADD || opcode == SWAP) {
      uint64_t &word = *reinterpret_cast<uint64_t *>(&target[work.remote]);
      work.compare_add = random() % 2 ? word : random();
      work.swap = random();
      word = opcode == ADD ? word + work.compare_add : word == work.compare_add ? work.swap : word;
    }
    link.initiator.post(work);
    if (i % 64 == 0) {
      ASSERT_EQ(link.initiator.wait(), IBV_WC_SUCCESS);
    }
  }
  EXPECT_TRUE(link.initiator.memory == initiator);
  EXPECT_TRUE(link.target.memory == target);
}

TEST(Nic, OnlyAFenceKeepsAWriteBehindARead) {
  Endpoint self;
  self.connect(self.address());
  auto overtakings = [&](unsigned fence, int tries) {
    int count = 0;
    for (int i = 0; i < tries; i++) {
      self.word(0) = 0, self.word(8) = 1;
      for (size_t read = 0; read < 8; read++)
        self.post({READ, 16, 0, 8, 0});
      EXPECT_EQ(self.run({WRITE, 8, 0, 8, IBV_SEND_SIGNALED | fence}), IBV_WC_SUCCESS);
      count += self.word(16);
    }
    return count;
  };
  EXPECT_EQ(overtakings(IBV_SEND_FENCE, 100), 0);
  EXPECT_GT(overtakings(0, 200), 0);
}

TEST(Nic, ABadRequestChangesNothingAndFlushesTheRest) {
  const struct {
    const char *what;
    ibv_wc_status status;
    Endpoint::Work work;
    void (*misconfigure)(ibv_qp_attr &) = [](ibv_qp_attr &) {};
    uint32_t key_error = 0;
  } cases[] = {
      {"past the remote end", IBV_WC_REM_ACCESS_ERR, {WRITE, 0, 1, END}},
      {"before the remote start", IBV_WC_REM_ACCESS_ERR, {WRITE, 0, ~0ull, 8}},
      {"past the local end", IBV_WC_LOC_PROT_ERR, {WRITE, END - 7, 0, 8}},
      {"misaligned", IBV_WC_REM_INV_REQ_ERR, {ADD, 0, 4, 8, 0, 1}},
      {"remote key", IBV_WC_REM_ACCESS_ERR, {WRITE, 0, 0, 8}, [](ibv_qp_attr &) {}, 1},
      {"rights", IBV_WC_REM_ACCESS_ERR, {WRITE, 0, 0, 8}, [](auto &a) { a.qp_access_flags = 0; }},
      {"reads", IBV_WC_REM_INV_REQ_ERR, {READ, 0, 0, 8}, [](auto &a) { a.max_dest_rd_atomic = 0; }},
      {"PSN", IBV_WC_RETRY_EXC_ERR, {WRITE, 0, 0, 8}, [](auto &a) { a.rq_psn++; }},
      {"LID", IBV_WC_RETRY_EXC_ERR, {WRITE, 0, 0, 8}, [](auto &a) { a.ah_attr.dlid++; }},
      {"QP number", IBV_WC_RETRY_EXC_ERR, {WRITE, 0, 0, 8}, [](auto &a) { a.dest_qp_num++; }},
  };
  for (const auto &bad : cases) {
    SCOPED_TRACE(bad.what);
    Link link(bad.misconfigure);
    link.initiator.peer.key ^= bad.key_error;
    std::fill_n(link.initiator.memory.data(), END, 0xff);
    EXPECT_EQ(link.initiator.run(bad.work), bad.status);
    EXPECT_EQ(link.initiator.run({WRITE, 0, 0, 8, 0}), IBV_WC_WR_FLUSH_ERR);
    EXPECT_TRUE(link.target.memory == std::vector<unsigned char>(END));
  }
}

TEST(Nic, StatesComeInOrderAndWithTheirAttributes) {
  Endpoint self;
  const ibv_qp_attr all = Endpoint::attributes_for(self.address());
  EXPECT_EQ(self.enter(IBV_QPS_INIT, all, IBV_QP_PKEY_INDEX | IBV_QP_PORT), EINVAL);
  EXPECT_EQ(self.enter(IBV_QPS_RTS, all), EINVAL);
  EXPECT_EQ(ibv_dealloc_pd(self.domain), EBUSY);
}

TEST(Nic, RegistersDmaBufsButNotWhatTheCpuCannotRead) {
  Endpoint self;
  self.connect(self.address());
  const int file = memfd_create("dma-buf", 0);
  ASSERT_EQ(ftruncate(file, 1 << 16), 0);
  void *hidden = mmap(nullptr, 1 << 16, PROT_NONE, MAP_SHARED, file, 0);
  EXPECT_EQ(ibv_reg_mr(self.domain, hidden, 8, 0), nullptr);
  EXPECT_EQ(errno, EFAULT);

  self.peer.memory = 0x7000040;
  ibv_mr *region = made(ibv_reg_dmabuf_mr(self.domain, 0x1040, 64, self.peer.memory, file,
                                          IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE));
  self.peer.key = region->rkey;
  self.word(0) = 42;
  EXPECT_EQ(self.run({WRITE, 0, 56, 8}), IBV_WC_SUCCESS);
  EXPECT_EQ(pread(file, &self.word(8), 8, 0x1040 + 56), 8);
  EXPECT_EQ(self.word(8), 42u);
  EXPECT_EQ(self.run({READ, 0, 0, 8}), IBV_WC_REM_ACCESS_ERR);
  EXPECT_EQ(ibv_dereg_mr(region), 0);
  munmap(hidden, 1 << 16);
  close(file);
}

// These start the program anew, so that they have a NIC and settings of their own.
struct NicInNewProcess : testing::Test {
  NicInNewProcess() { GTEST_FLAG_SET(death_test_style, "threadsafe"); }
};

ibv_wc_status write_until_peer_dies() {
  int to_child[2], to_parent[2];
  must(pipe(to_child) || pipe(to_parent) ? errno : 0);
  const pid_t child = fork();
  alarm(60);
  Endpoint self;
  auto trade = [&](Address address) {
    must(write((child ? to_child : to_parent)[1], &address, sizeof address) < 0 ? errno : 0);
    must(read((child ? to_parent : to_child)[0], &address, sizeof address) < 0 ? errno : 0);
    return address;
  };
  self.connect(trade(self.address()));
  trade({});
  while (!child)
    pause();
  self.word(END / 2 - 8) = 42;
  const bool echoed = !self.run({WRITE, 0, 3, END / 2}) && !self.run({READ, END / 2, 3, END / 2}) &&
                      self.word(END - 8) == 42;
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
  return echoed ? self.run({WRITE, 0, 0, END}) : IBV_WC_GENERAL_ERR;
}

TEST_F(NicInNewProcess, APeerIsReachedUntilItDies) {
  EXPECT_EXIT(_exit(write_until_peer_dies()), testing::ExitedWithCode(IBV_WC_RETRY_EXC_ERR), "");
}

TEST_F(NicInNewProcess, SettingsMakeWqesFail) {
  auto write_with = [](const char *name, const char *value) {
    setenv(name, value, 1);
    Link link;
    _exit(link.initiator.run({WRITE, 0, 0, 99}) ? IBV_WC_GENERAL_ERR
                                                : link.initiator.run({WRITE, 0, 0, 100}));
  };
  using testing::ExitedWithCode;
  EXPECT_EXIT(write_with("SOFTNIC_FAIL", "0x14:100"), ExitedWithCode(IBV_WC_REM_OP_ERR), "");
  EXPECT_EXIT(write_with("SOFTNIC_MAX_MESSAGE", "99"), ExitedWithCode(IBV_WC_LOC_LEN_ERR),
              "exceed");
  EXPECT_DEATH(write_with("SOFTNIC_REFUSE", "dmabuf,nothing"), "has \"nothing\"");
}

// Posts `count` NOPs at a time and polls nothing. The record is `record_error` WQEBBs off.
void post_nops(uint32_t count, uint8_t flags, int record_error = 0) {
  alarm(60);
  Endpoint self;
  self.connect(self.address());
  const mlx5dv_qp queue = self.raw_queue();
  for (uint32_t wqebb = 0;; usleep(20000)) {
    uint64_t word = 0;
    for (const uint32_t end = wqebb + count; wqebb < end; wqebb++) {
      auto *wqe = static_cast<mlx5_wqe_ctrl_seg *>(queue.sq.buf) + wqebb % queue.sq.wqe_cnt * 4;
      mlx5dv_set_ctrl_seg(wqe, wqebb, MLX5_OPCODE_NOP, 0, self.pair->qp_num, flags, 1, 0, 0);
      memcpy(&word, wqe, sizeof word);
    }
    ring_doorbell(queue, wqebb + record_error, word);
  }
}

TEST_F(NicInNewProcess, MisuseOfTheQueuesEndsTheProcess) {
  EXPECT_DEATH(post_nops(1, 0, -1), "store the record first");
  EXPECT_DEATH(post_nops(1, 0, -2), "record went from 0 to");
  EXPECT_DEATH(post_nops(Endpoint::depth, 0), "overruns its ring");
  EXPECT_DEATH(post_nops(Endpoint::depth, MLX5_WQE_CTRL_CQ_UPDATE),
               "overruns its completion queue");
}

} // namespace
