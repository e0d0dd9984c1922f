// The data collectives, one at a time, against the model.
#include "stage.hpp"

namespace coll {

class Buffers : public testing::Test {
protected:
  void run_both_algorithms(const Form &form, const Team &team) {
    for (const size_t count : small_and_large(form, team))
      stage.run(form, team, count);
  }

  Stage stage;
  const Team world;
};

TEST_F(Buffers, EveryLengthAndPlacement) {
  for (const Form &form : forms(Suite::kCore)) {
    const size_t edge = cross_over(form, world);
    for (const size_t count : {size_t{0}, size_t{1}, size_t{13}, edge, edge + 1, 3 * edge + 5})
      for (const Placement placement : placements(form.operation.kind))
        stage.run(form, world, count, placement);
  }
}

TEST_F(Buffers, EveryTypeAndOperation) {
  size_t turn = 0;
  for (const Form &form : forms(Suite::kTyped)) {
    const std::vector<Placement> allowed = placements(form.operation.kind);
    for (const size_t count : small_and_large(form, world))
      stage.run(form, world, count, allowed[turn++ / 3 % allowed.size()]);
  }
}

TEST_F(Buffers, LongEnoughForSeveralWorkgroups) {
  for (const Form &form : forms(Suite::kCore)) {
    if (form.kernel)
      continue;
    const size_t count = (size_t{3} << 19) / world.size() / form.operation.element.bytes + 3;
    stage.run(form, world, count);
    stage.run(form, world, count, placements(form.operation.kind).back());
  }
}

TEST_F(Buffers, AnyBlockOfAnyShape) {
  const dim3 shapes[] = {{1}, {33}, {5, 3, 7}, {16, 16}};
  stage.grid = 3;
  for (const Form &form : forms(Suite::kCore)) {
    for (size_t turn = 0; form.kernel && turn < std::size(shapes); ++turn) {
      // Nothing says that the members' blocks are alike.
      stage.block = shapes[(turn + test::my_pe()) % std::size(shapes)];
      run_both_algorithms(form, world);
    }
  }
}

TEST_F(Buffers, OnPartialAndNestedTeams) {
  const Team most = all_but_first_of(world);
  const Team half = my_half_of(world);
  const Team nested = all_but_first_of(half);
  const Team reversed(world, world.size() - 1, -1, world.size());
  for (const Form &form : forms(Suite::kCore))
    for (const Team *team : {&most, &half, &nested, &reversed})
      run_both_algorithms(form, *team);
}

TEST_F(Buffers, SourceInRegisteredMemory) {
  stage.use_registered_source();
  for (const Form &form : forms(Suite::kCore))
    run_both_algorithms(form, world);
}

TEST_F(Buffers, SourceInRegisteredMemoryOnOneMember) {
  if (test::next_pe() == 0)
    stage.use_registered_source();
  for (const Form &form : forms(Suite::kCore))
    run_both_algorithms(form, world);
}

TEST_F(Buffers, NoneIsTouchedBeforeItsOwnerEnters) {
  int turn = 0;
  for (const Form &form : forms(Suite::kCore))
    for (const size_t count : small_and_large(form, world))
      stage.run_with_latecomer(form, world, count, ++turn % world.size());
}

TEST(ActiveSet, BroadcastReachesItsMembersAlone) {
  constexpr int kCount = 5003;
  const auto values_of = [](int pe) {
    std::vector<short> values(kCount + 1);
    std::iota(values.begin(), values.end(), static_cast<short>(pe + 1));
    return values;
  };
  rocshmem_ctx_t ctx;
  EXPECT_EQ(rocshmem_ctx_create(0, &ctx), 0);
  test::HeapArray<long> sync(ROCSHMEM_BCAST_SYNC_SIZE);
  test::HeapArray<short> source(values_of(test::my_pe()));
  for (int start = 0; start < std::min(2, test::n_pes()); ++start) {
    for (int log_stride = 0; log_stride < 3; ++log_stride) {
      const int stride = 1 << log_stride;
      const int size = (test::n_pes() - start + stride - 1) / stride;
      test::HeapArray<short> dest(kCount + 1);
      std::vector<short> wanted(kCount + 1);
      if (test::my_pe() >= start && (test::my_pe() - start) % stride == 0) {
        rocshmem_ctx_short_broadcast(ctx, dest.data(), source.data(), kCount, size - 1, start,
                                     log_stride, size, sync.data());
        std::copy_n(values_of(start + (size - 1) * stride).begin(), kCount, wanted.begin());
      }
      rocshmem_barrier_all();
      EXPECT_TRUE(dest.read() == wanted) << "start " << start << ", stride " << stride;
    }
  }
  rocshmem_ctx_destroy(ctx);
}

using Tiles = Buffers;

TEST_F(Tiles, RandomShapesAndStrides) {
  const Team most = all_but_first_of(world);
  stage.block = {7, 5, 2};
  stage.grid = 2;
  for (const Form &form : forms(Suite::kTile)) {
    for (const Placement placement : placements(form.operation.kind)) {
      for (const size_t count : {size_t{1}, size_t{30}, size_t{200}, 2 * cross_over(form, world)})
        stage.run(form, world, count, placement);
    }
    run_both_algorithms(form, most);
  }
}

TEST_F(Tiles, SourceInRegisteredMemory) {
  stage.use_registered_source();
  for (const Form &form : forms(Suite::kTile)) {
    // A reduction from such memory takes a hop for each contiguous run.
    const bool reduces = form.operation.op != Op::kNone;
    stage.run(form, world, 24);
    if (!reduces || form.operation.dimensions == 2)
      stage.run(form, world, reduces ? 100 : 2 * cross_over(form, world), Placement::kAligned);
  }
}

TEST_F(Tiles, NoneIsTouchedBeforeItsOwnerEnters) {
  int turn = 0;
  for (const Form &form : forms(Suite::kTile))
    for (const size_t count : small_and_large(form, world))
      stage.run_with_latecomer(form, world, count, ++turn % world.size());
}

} // namespace coll
