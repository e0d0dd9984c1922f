// Making, sharing and inspecting contexts.
#include "forms.hpp"

namespace test::contexts {

constexpr int kBlocks = 5;
constexpr int kContextsPerBlock = 40; // more than the default pool
constexpr int kPoolSize = 32;

__device__ bool spans_the_world(rocshmem_ctx_t ctx) {
  return ctx.ctx_opaque != nullptr && ctx != ROCSHMEM_CTX_INVALID &&
         rocshmem_ctx_my_pe(ctx) == rocshmem_my_pe() && rocshmem_ctx_n_pes(ctx) == rocshmem_n_pes();
}

__global__ void hold_many_contexts(int *count, int pe) {
  __shared__ rocshmem_ctx_t contexts[kContextsPerBlock];
  bool all_made = true;
  for (int i = 0; i < kContextsPerBlock; ++i)
    all_made &= rocshmem_wg_ctx_create(i % 16, &contexts[i]) == 0 && spans_the_world(contexts[i]);
  const rocshmem_ctx_t mine = contexts[threadIdx.x % kContextsPerBlock];
  rocshmem_ctx_int_atomic_add(mine, count, all_made ? 1 : 0, pe);
  rocshmem_ctx_quiet(mine);
  __syncthreads();
  for (rocshmem_ctx_t &ctx : contexts)
    rocshmem_wg_ctx_destroy(&ctx);
  // Clients let other waves go on using a context that thread 0 has destroyed.
  rocshmem_ctx_int_atomic_inc(contexts[0], count, pe);
  rocshmem_ctx_quiet(contexts[0]);
}

TEST(Contexts, NeverRunOut) {
  const HeapArray<int> count(1);
  hold_many_contexts<<<kBlocks, 96>>>(count.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(count.read()[0], 2 * kBlocks * 96);
}

__global__ void use_the_context_array(int *words, int pe) {
  const rocshmem_ctx_t ctx = rocshmem_ctx_array[threadIdx.x];
  rocshmem_ctx_int_p(ctx, &words[threadIdx.x], spans_the_world(ctx) ? 7 : -1, pe);
  rocshmem_ctx_quiet(ctx);
}

TEST(Contexts, TheArrayIsReadyToUse) {
  const HeapArray<int> words(kPoolSize);
  use_the_context_array<<<1, kPoolSize>>>(words.data(), next_pe());
  finish_everywhere();
  EXPECT_EQ(words.read(), std::vector<int>(kPoolSize, 7));
}

__global__ void make_team_contexts(const rocshmem_team_t *teams, int count, rocshmem_ctx_t *made,
                                   int *statuses) {
  __shared__ rocshmem_ctx_t ctx;
  for (int i = 0; i < count; ++i) {
    const int status = rocshmem_wg_team_create_ctx(teams[i], 0, &ctx);
    if (takes_part(Scope::kThread)) {
      statuses[i] = status;
      made[i] = ctx;
    }
    __syncthreads();
    rocshmem_wg_ctx_destroy(&ctx);
  }
}

TEST(Contexts, MembersTellTeamsApart) {
  rocshmem_team_t copy = ROCSHMEM_TEAM_INVALID;
  EXPECT_EQ(rocshmem_team_split_strided(ROCSHMEM_TEAM_WORLD, 0, 1, n_pes(), nullptr, 0, &copy), 0);
  const DeviceArray<rocshmem_team_t> teams(
      std::vector<rocshmem_team_t>{copy, copy, ROCSHMEM_TEAM_WORLD, ROCSHMEM_TEAM_INVALID});
  const DeviceArray<rocshmem_ctx_t> made(4);
  const DeviceArray<int> statuses(4);
  make_team_contexts<<<1, 96>>>(teams.data(), 4, made.data(), statuses.data());
  finish_everywhere();
  const std::vector<rocshmem_ctx_t> contexts = made.read();
  EXPECT_EQ(statuses.read(), (std::vector<int>{0, 0, 0, -1}));
  EXPECT_NE(contexts[0].ctx_opaque, nullptr);
  EXPECT_EQ(contexts[0].team_opaque, contexts[1].team_opaque);
  EXPECT_NE(contexts[0].team_opaque, contexts[2].team_opaque);
  EXPECT_TRUE(contexts[3] == rocshmem_ctx_t{});
  rocshmem_team_destroy(copy);
}

TEST(Contexts, OnePeAloneMayMakeManyOnTheHost) {
  const HeapArray<int> count(1);
  if (my_pe() == 0) {
    const HostContext contexts[kContextsPerBlock];
    for (const HostContext &ctx : contexts) {
      EXPECT_EQ(rocshmem_ctx_my_pe(ctx), 0);
      EXPECT_EQ(rocshmem_ctx_n_pes(ctx), n_pes());
      rocshmem_ctx_int_atomic_inc(ctx, count.data(), n_pes() - 1);
      rocshmem_ctx_quiet(ctx);
    }
  }
  rocshmem_barrier_all();
  EXPECT_EQ(count.read()[0], my_pe() == n_pes() - 1 ? kContextsPerBlock : 0);
}

} // namespace test::contexts
