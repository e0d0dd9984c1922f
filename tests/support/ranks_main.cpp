// The main of a GoogleTest program whose tests run on the ranks of ranks.h.
#include <gtest/gtest.h>

#include "ranks.h"
#include "time_limit.hpp"

int main(int argc, char **argv) {
  testing::InitGoogleTest(&argc, argv);
  test::TimeLimit::install([](bool answer) {
    test_broadcast(&answer, sizeof answer, 0);
    return answer;
  });
  return test_run_ranks([] {
    const int status = RUN_ALL_TESTS();
    return testing::UnitTest::GetInstance()->test_to_run_count() > 0 ? status : 1;
  });
}
