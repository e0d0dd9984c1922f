// A rocSHMEM program that asks for its failures, and starts again among the survivors.
#include <rocshmem/rocshmem.hpp>

#include "kills.hpp"
#include "matches.hpp"

namespace test {
namespace {

using namespace rocshmem;

constexpr int kCount = 3000;

__global__ void sum_for_ever(int *sums, const int *values) {
  for (;;)
    rocshmem_ctx_int_sum_reduce_wg(ROCSHMEM_CTX_DEFAULT, ROCSHMEM_TEAM_WORLD, sums, values, kCount);
}

__global__ void wait_for_nobody(int *flag) { rocshmem_int_wait_until(flag, ROCSHMEM_CMP_EQ, -1); }

__global__ void poll_for_nobody(int *flag) {
  while (rocshmem_int_test(flag, ROCSHMEM_CMP_EQ, -1) == 0)
    ;
}

// Each of these returns only because the job fails.
void wait_in_some_way(int way, int *data) {
  switch (way) {
  case 0: sum_for_ever<<<1, 128>>>(data + kCount, data); break;
  case 1: wait_for_nobody<<<2, 64>>>(data); break;
  case 2: rocshmem_int_wait_until(data, ROCSHMEM_CMP_EQ, -1); break;
  case 3:
    while (rocshmem_int_sum_reduce(ROCSHMEM_TEAM_WORLD, data, data, kCount) == 0)
      rocshmem_int_atomic_fetch_add(data + kCount, 1, 0);
    break;
  case 4: poll_for_nobody<<<1, 1>>>(data); break;
  default:
    for (rocshmem_team_t team = nullptr;
         rocshmem_team_split_strided(ROCSHMEM_TEAM_WORLD, 0, 1, Kills::kRanks, nullptr, 0, &team) ==
         0;
         rocshmem_team_destroy(team)) {
      rocshmem_barrier_on_stream(team, nullptr);
      rocshmem_free(rocshmem_malloc(64));
    }
  }
  EXPECT_EQ(hipDeviceSynchronize(), hipSuccess);
}

void expect_right_sum() {
  auto *value = static_cast<int *>(rocshmem_malloc(sizeof(int)));
  rocshmem_int_p(value, 1 << rocshmem_my_pe(), rocshmem_my_pe());
  EXPECT_EQ(rocshmem_int_sum_reduce_on_stream(ROCSHMEM_TEAM_WORLD, value, value, 1, nullptr), 0);
  EXPECT_EQ(hipStreamSynchronize(nullptr), hipSuccess);
  EXPECT_EQ(rocshmem_int_g(value, rocshmem_my_pe()), (1 << (Kills::kRanks - 1)) - 1);
  EXPECT_EQ(rocshmem_query_failure(nullptr), ROCSHMEM_SUCCESS);
}

TEST(Recovery, SurvivorsStartANewJob) {
  Kills(6, 30000).run([](const Kills::Cycle &cycle) {
    ASSERT_EQ(rocshmem_set_failure_mode(ROCSHMEM_FAILURE_IS_RETURNED), 0);
    rocshmem_init_attr_t attributes{cycle.rank, Kills::kRanks,
                                    cycle.share_id<rocshmem_uniqueid_t>(rocshmem_get_uniqueid),
                                    nullptr};
    ASSERT_EQ(rocshmem_init_attr(ROCSHMEM_INIT_WITH_UNIQUEID, &attributes), 0);
    EXPECT_NE(rocshmem_set_failure_mode(ROCSHMEM_FAILURE_ENDS_JOB), 0);
    auto *data = static_cast<int *>(rocshmem_calloc(size_t{2} * kCount, sizeof(int)));
    rocshmem_failure_t failure;
    EXPECT_EQ(rocshmem_query_failure(&failure), ROCSHMEM_SUCCESS);
    EXPECT_EQ(failure.cause, ROCSHMEM_NO_FAILURE);
    cycle.allow_kill();

    wait_in_some_way(cycle.number % 6, data);
    cycle.expect_prompt_notice();
    EXPECT_EQ(rocshmem_query_failure(&failure), ROCSHMEM_ERROR);
    EXPECT_EQ(failure.cause, ROCSHMEM_FAILURE_LOST_PE);
    EXPECT_EQ(failure.pe, cycle.victim);
    EXPECT_TRUE(matches(failure.message, "has died"));
    EXPECT_EQ(rocshmem_malloc(64), nullptr);
    rocshmem_barrier_all();

    EXPECT_NE(rocshmem_set_attr_survivors(&cycle.rank, 1, &attributes), 0);
    ASSERT_EQ(rocshmem_set_attr_survivors(&failure.pe, 1, &attributes), 0);
    rocshmem_finalize();
    ASSERT_EQ(rocshmem_init_attr(ROCSHMEM_INIT_WITH_UNIQUEID, &attributes), 0);
    EXPECT_EQ(rocshmem_my_pe(), cycle.rank - (cycle.rank > cycle.victim ? 1 : 0));
    expect_right_sum();
    rocshmem_finalize();
  });
}

} // namespace
} // namespace test
