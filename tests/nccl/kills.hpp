// Runs cycles in each of which one rank is killed. The survivors are the same processes throughout,
// and each cycle has a new victim, whose rank and moment of death are seeded. The caller must not
// have used a device.
#pragma once

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstring>
#include <functional>
#include <random>

namespace test {

class Kills {
public:
  static constexpr int kRanks = 4;

  struct Cycle {
    int number, rank, victim;
    Kills *kills;

    // Gives every rank the id that `make(id)` fills on a survivor.
    template <class Id, class Make> Id share_id(Make make) const {
      Board &board = *kills->board_;
      Id id{};
      if (rank == (victim + 1) % kRanks) {
        make(&id);
        std::memcpy(board.id, &id, sizeof id);
      }
      kills->meet(board.have_id, (number + 1) * kRanks);
      std::memcpy(&id, board.id, sizeof id);
      return id;
    }

    // The victim dies at some moment after all ranks have called this.
    void allow_kill() const { ++kills->board_->ready; }

    // The limit holds only if the test's declaration sets it, since a busy machine may take longer.
    void expect_prompt_notice() const {
      EXPECT_EQ(kills->board_->kills, number + 1) << "the failure came before the kill";
      if (const char *limit = std::getenv("ROCSHMEM_TEST_NOTICE_SECONDS")) {
        EXPECT_LT(now() - kills->board_->killed_at, std::stod(limit));
      }
    }
  };

  // The number of cycles is ROCSHMEM_TEST_KILLS, or else `cycles`.
  Kills(int cycles, unsigned most_delay_us) : most_delay_us_(most_delay_us) {
    const char *asked = std::getenv("ROCSHMEM_TEST_KILLS");
    cycles_ = asked != nullptr ? std::stoi(asked) : cycles;
    board_ = new (mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS,
                       -1, 0)) Board();
  }
  ~Kills() { munmap(board_, sizeof(Board)); }

  [[nodiscard]] int cycles() const { return cycles_; }

  void run(const std::function<void(const Cycle &)> &body) {
    std::vector<pid_t> survivors(kRanks - 1);
    for (int index = 0; index < kRanks - 1; ++index)
      survivors[index] = start([&] {
        for (int number = 0; number < cycles_ && !testing::Test::HasFailure(); ++number) {
          body({number, index + (index >= victim_of(number) ? 1 : 0), victim_of(number), this});
          meet(board_->finished, (number + 1) * (kRanks - 1));
        }
      });
    std::mt19937 random(1);
    for (int number = 0; number < cycles_ && !board_->is_broken; ++number) {
      const pid_t victim = start([&] {
        body({number, victim_of(number), victim_of(number), this});
        pause();
      });
      await_survivors(survivors, board_->ready, (number + 1) * kRanks);
      usleep(random() % most_delay_us_);
      board_->killed_at = now();
      ++board_->kills;
      kill(victim, SIGKILL);
      waitpid(victim, nullptr, 0);
      await_survivors(survivors, board_->finished, (number + 1) * (kRanks - 1));
    }
    for (const pid_t survivor : survivors) {
      int status = -1;
      if (board_->is_broken)
        kill(survivor, SIGKILL);
      waitpid(survivor, &status, 0);
      EXPECT_EQ(status, 0);
    }
  }

private:
  struct Board {
    char id[128];
    std::atomic<int> have_id, ready, kills, finished;
    std::atomic<double> killed_at;
    std::atomic<bool> is_broken;
  };

  static double now() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch())
        .count();
  }

  static int victim_of(int number) { return number * 3 % kRanks; }

  static void meet(std::atomic<int> &count, int goal) {
    for (++count; count < goal;)
      usleep(500);
  }

  template <class Body> static pid_t start(Body body) {
    std::fflush(nullptr);
    const pid_t child = fork();
    if (child != 0)
      return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    body();
    std::exit(testing::Test::HasFailure() ? 1 : 0);
  }

  // It gives up if a survivor ends first.
  void await_survivors(const std::vector<pid_t> &survivors, const std::atomic<int> &count,
                       int goal) {
    for (; count < goal && !board_->is_broken; usleep(200))
      for (const pid_t survivor : survivors) {
        siginfo_t ended{};
        waitid(P_PID, survivor, &ended, WEXITED | WNOHANG | WNOWAIT);
        if (ended.si_pid != 0 && count < goal)
          board_->is_broken = true;
      }
  }

  Board *board_;
  int cycles_;
  unsigned most_delay_us_;
};

} // namespace test
