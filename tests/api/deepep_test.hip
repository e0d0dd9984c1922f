// DeepEP reaches the library through references bound at namespace scope, and copies the world
// team before init.
#include <rocshmem/rocshmem.hpp>
#include <rocshmem/rocshmem_RMA_X.hpp>

#include "support/job.hpp"

namespace bound {

#define BIND(NAME) static inline const auto &NAME = rocshmem::rocshmem_##NAME
BIND(get_uniqueid);
BIND(set_attr_uniqueid_args);
BIND(init_attr);
BIND(team_split_strided);
BIND(team_destroy);
BIND(barrier_all);
BIND(my_pe);
BIND(free);
BIND(finalize);
BIND(ctx_quiet);
BIND(wg_ctx_destroy);
BIND(int_put_nbi);
BIND(schar_put_nbi);
BIND(ctx_schar_put_nbi);
BIND(int_put_nbi_wave);
BIND(schar_put_nbi_wave);
BIND(ctx_int_put_nbi_wave);
BIND(ctx_schar_put_nbi_wave);
BIND(long_atomic_add);
BIND(ulong_atomic_add);
BIND(ctx_long_atomic_add);
BIND(ctx_ulong_atomic_add);
BIND(uint64_atomic_add);

const rocshmem::rocshmem_team_t world_before_init = rocshmem::ROCSHMEM_TEAM_WORLD;
rocshmem::rocshmem_team_t &world = rocshmem::ROCSHMEM_TEAM_WORLD;

} // namespace bound

// A PE sends element 0 of each array. Each of the other elements is the destination of one call.
struct Buffers {
  int ints[4];
  signed char bytes[5];
  long signed_sum;
  unsigned long unsigned_sum;
};

__global__ void send_through_references(Buffers *buffers, int pe) {
  __shared__ rocshmem::rocshmem_ctx_t ctx;
  rocshmem::rocshmem_wg_ctx_create(0, &ctx);
  bound::int_put_nbi_wave(&buffers->ints[1], buffers->ints, 1, pe);
  bound::ctx_int_put_nbi_wave(ctx, &buffers->ints[2], buffers->ints, 1, pe);
  bound::schar_put_nbi_wave(&buffers->bytes[1], buffers->bytes, 1, pe);
  bound::ctx_schar_put_nbi_wave(ctx, &buffers->bytes[2], buffers->bytes, 1, pe);
  if (threadIdx.x == 0) {
    bound::int_put_nbi(&buffers->ints[3], buffers->ints, 1, pe);
    bound::schar_put_nbi(&buffers->bytes[3], buffers->bytes, 1, pe);
    bound::ctx_schar_put_nbi(ctx, &buffers->bytes[4], buffers->bytes, 1, pe);
    bound::long_atomic_add(&buffers->signed_sum, -10, pe);
    bound::ctx_long_atomic_add(ctx, &buffers->signed_sum, bound::my_pe(), pe);
    bound::ulong_atomic_add(&buffers->unsigned_sum, 1, pe);
    bound::ctx_ulong_atomic_add(ctx, &buffers->unsigned_sum, 20, pe);
    bound::uint64_atomic_add(&buffers->unsigned_sum, 300, pe);
    bound::ctx_quiet(ctx);
    bound::barrier_all();
  }
  bound::wg_ctx_destroy(&ctx);
}

TEST(DeepEp, KernelsCallThroughReferences) {
  const auto mark = [](int pe) { return static_cast<signed char>(pe + 7); };
  const test::HeapArray<Buffers> buffers(
      {Buffers{{mark(test::my_pe())}, {mark(test::my_pe())}, 0, 0}});
  send_through_references<<<1, test::wave_size()>>>(buffers.data(), test::next_pe());
  const Buffers found = buffers.read()[0];
  EXPECT_EQ(std::count(found.ints + 1, std::end(found.ints), mark(test::previous_pe())), 3);
  EXPECT_EQ(std::count(found.bytes + 1, std::end(found.bytes), mark(test::previous_pe())), 4);
  EXPECT_EQ(found.signed_sum, test::previous_pe() - 10);
  EXPECT_EQ(found.unsigned_sum, 321U);
}

TEST(DeepEp, HostCodeCallsThroughReferences) {
  EXPECT_EQ(bound::my_pe(), test::my_pe());
  EXPECT_EQ(bound::get_uniqueid(nullptr), rocshmem::ROCSHMEM_ERROR);
  EXPECT_EQ(bound::set_attr_uniqueid_args(0, 1, nullptr, nullptr), rocshmem::ROCSHMEM_ERROR);
  EXPECT_EQ(bound::init_attr(rocshmem::ROCSHMEM_INIT_WITH_UNIQUEID, nullptr),
            rocshmem::ROCSHMEM_ERROR);
  EXPECT_EQ(&bound::finalize, &rocshmem::rocshmem_finalize);
  bound::free(rocshmem::rocshmem_malloc(1));
  bound::barrier_all();
}

TEST(DeepEp, SplitsTheWorldThatItCopiedBeforeInit) {
  EXPECT_EQ(bound::world_before_init, bound::world);
  rocshmem::rocshmem_team_t team = rocshmem::ROCSHMEM_TEAM_INVALID;
  EXPECT_EQ(
      bound::team_split_strided(bound::world_before_init, 0, 1, test::n_pes(), nullptr, 0, &team),
      0);
  EXPECT_EQ(rocshmem::rocshmem_team_n_pes(team), test::n_pes());
  bound::team_destroy(team);
}

__global__ void compare_contexts(int *truths) {
  using namespace rocshmem;
  const rocshmem_ctx_t other_team{ROCSHMEM_CTX_DEFAULT.ctx_opaque, truths};
  truths[0] = !ROCSHMEM_CTX_INVALID.ctx_opaque && !ROCSHMEM_CTX_INVALID.team_opaque;
  truths[1] = ROCSHMEM_CTX_DEFAULT != ROCSHMEM_CTX_INVALID;
  truths[2] = !(ROCSHMEM_CTX_DEFAULT == other_team);
  truths[3] = rocshmem_ctx_n_pes(rocshmem_ctx_array[31]) == rocshmem_n_pes();
}

TEST(DeepEp, KernelsSeeThePredefinedContexts) {
  const test::DeviceArray<int> truths(4);
  compare_contexts<<<1, 1>>>(truths.data());
  EXPECT_EQ(truths.read(), std::vector<int>(4, 1));
}
