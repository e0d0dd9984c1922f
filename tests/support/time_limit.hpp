// With ROCSHMEM_TEST_SECONDS, a job skips the tests that it has not begun by then, and ends in
// good order. scripts/validate shares its time out in this way.
#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <cstdlib>

namespace test {

class TimeLimit : public testing::EmptyTestEventListener {
public:
  // Gives every PE the first one's answer.
  using Agree = bool (*)(bool);

  static void install(Agree agree) {
    if (const char *seconds = std::getenv("ROCSHMEM_TEST_SECONDS"))
      testing::UnitTest::GetInstance()->listeners().Append(
          new TimeLimit(std::strtod(seconds, nullptr), agree));
  }

  static inline bool has_passed = false;

private:
  using Clock = std::chrono::steady_clock;

  TimeLimit(double seconds, Agree agree) : limit_(seconds), agree_(agree) {}

  void OnTestStart(const testing::TestInfo & /*test*/) override {
    if (!has_passed)
      has_passed = agree_(Clock::now() - start_ > limit_);
    if (has_passed)
      GTEST_SKIP() << "out of time";
  }

  Clock::time_point start_ = Clock::now();
  std::chrono::duration<double> limit_;
  Agree agree_;
};

} // namespace test
