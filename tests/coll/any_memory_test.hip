// The collectives that a grid runs, on a stream or in a kernel, against the model. The counts
// follow the team's cross-overs, so a small ROCSHMEM_TEAM_SCRATCH_SIZE makes these tests quick.
#include <rocshmem/detail/world/world_abi.h>

#include "graph.hpp"
#include "stage.hpp"

namespace coll {

class GridMemory : public testing::Test {
protected:
  GridMemory() {
    stage.grid = 3;
    stage.open_scratch(world);
  }

  // No two members have the same skew, and most are odd.
  Home plain() { return {true, (7 * ++turn + size_t{5} * test::my_pe()) % 64}; }

  // A functor may not write to another block of the source.
  static std::vector<Placement> placements_of(const Form &form) {
    std::vector<Placement> allowed = placements(form.operation.kind);
    if (takes_functor(form) && allowed.back() == Placement::kInOwnBlock)
      allowed.pop_back();
    return allowed;
  }

  Placement next_placement(const Form &form) {
    const std::vector<Placement> allowed = placements_of(form);
    return allowed[++placed % allowed.size()];
  }

  // Takes the placements in turn.
  void run_each_protocol(const Form &form, const Team &team) {
    for (const size_t count : count_for_each_protocol(form.operation, team))
      stage.run(form, team, count, next_placement(form));
  }

  void run_on_plain_memory(const Team &team) {
    for (const Form &form : any_memory_forms()) {
      stage.home = plain();
      run_each_protocol(form, team);
    }
  }

  Stage stage;
  const Team world;
  size_t turn = 0, placed = 0;
};

TEST_F(GridMemory, OnBothSidesOfEachCrossOver) {
  for (const Form &form : any_memory_forms()) {
    std::vector<size_t> counts{0, 1};
    for (const size_t last : grid_cross_overs(form.operation, world))
      counts.insert(counts.end(), {last, last + 1});
    for (const size_t count : counts) {
      stage.home = plain();
      stage.run(form, world, count, Placement::kSkewed);
      stage.home = {};
      stage.run(form, world, count, next_placement(form));
    }
  }
}

TEST_F(GridMemory, InPlaceInEveryProtocol) {
  for (const Form &form : any_memory_forms()) {
    for (const Placement placement : placements_of(form)) {
      if (placement == Placement::kAligned || placement == Placement::kSkewed)
        continue;
      for (const size_t count : count_for_each_protocol(form.operation, world)) {
        stage.home = plain();
        stage.run(form, world, count, placement);
      }
    }
  }
}

TEST_F(GridMemory, InSeveralRoundsOfThePipeline) {
  for (const Form &form : any_memory_forms()) {
    const size_t count = count_for_several_rounds(form.operation, world);
    // Only the first member's own part can bypass its scratch.
    stage.home = test::my_pe() == 0 ? Home{true} : plain();
    stage.run(form, world, count, Placement::kAligned);
    // A whole number of lines keeps every block aligned.
    stage.home = Home{true};
    stage.run(form, world, count / 16 * 16, placements_of(form).back());
  }
}

TEST_F(GridMemory, OnlySomeBuffersAreOnTheHeap) {
  for (const Form &form : any_memory_forms()) {
    const size_t large = count_for_each_protocol(form.operation, world).back();
    const auto run = [&](Home dest, std::optional<Home> source) {
      stage.home = dest;
      stage.source_home = source;
      stage.run(form, world, large);
    };
    run(test::next_pe() == 0 ? plain() : Home{}, std::nullopt);
    run(test::next_pe() == 0 ? Home{} : plain(), std::nullopt);
    run({}, plain());
    run({}, test::my_pe() == 0 ? plain() : Home{});
    run(plain(), Home{});
    run({false, 1}, std::nullopt);
    run({false, plain().skew}, std::nullopt);
  }
}

TEST_F(GridMemory, NoneIsTouchedBeforeItsOwnerEnters) {
  int late = 0;
  for (const Form &form : any_memory_forms()) {
    stage.home = plain();
    for (const size_t count : count_for_each_protocol(form.operation, world))
      stage.run_with_latecomer(form, world, count, ++late % world.size(), next_placement(form));
  }
}

TEST_F(GridMemory, OnPartialAndReversedTeams) {
  const Team half = my_half_of(world);
  const Team reversed(world, world.size() - 1, -1, world.size());
  for (const Team *team : {&half, &reversed}) {
    stage.open_scratch(*team);
    placed = 0; // Halves of unequal size have taken unequal numbers of turns.
    run_on_plain_memory(*team);
  }
}

TEST_F(GridMemory, EveryTypeAndOperationInTheLLProtocolAndThePipeline) {
  for (const Form &form : forms(Suite::kTyped)) {
    if (form.caller != Caller::kStream || form.operation.kind != Kind::kReduce)
      continue;
    // One-shot and two-shot take turns.
    const std::vector<size_t> counts = count_for_each_protocol(form.operation, world);
    const size_t medium = counts.size() > 2 ? 1 + ++placed % (counts.size() - 2) : 0;
    for (const size_t count : {counts[medium], counts.back()}) {
      stage.home = plain();
      stage.run(form, world, count);
    }
  }
}

// The first replay opens the team's scratch, and the others use it.
TEST_F(GridMemory, AGraphIsCapturedBeforeTheTeamsFirstCall) {
  for (const Form &form : any_memory_forms()) {
    if (form.kernel)
      continue;
    for (const size_t count : count_for_each_protocol(form.operation, world)) {
      const Team team = copy_of(world);
      stage.home = plain();
      stage.load(form, team, count, next_placement(form));
      stage.call.capacity = count * team.size(); // Each replay has other lengths.
      const Graph graph(stage.call.stream, [&] { stage.start(); });
      for (int replay = 0; replay < 3; ++replay) {
        stage.load_new_data();
        graph.launch(stage.call.stream);
        stage.expect_result();
      }
    }
  }
}

using GridCalls = GridMemory;

TEST_F(GridCalls, AnyGridOfAnyWorkgroups) {
  const dim3 shapes[][2] = {
      {{1}, {200}}, {{7}, {33}}, {{2, 1, 3}, {5, 3, 7}}, {{1, 3}, {16, 16}}, {{5}, {1}}};
  size_t shape = test::my_pe();
  for (const Form &form : any_memory_forms()) {
    for (int again = 0; form.kernel && again < 2; ++again) {
      for (const size_t count : count_for_each_protocol(form.operation, world)) {
        ++shape;
        stage.grid = shapes[shape % std::size(shapes)][0];
        stage.block = shapes[shape % std::size(shapes)][1];
        stage.home = again == 0 ? plain() : Home{};
        stage.run(form, world, count, next_placement(form));
      }
    }
  }
}

TEST_F(GridCalls, PairWithWorkgroupsAndStreamsAtEverySize) {
  const char *const names[][3] = {
      {"broadcastmem_wg", "broadcastmem_on_stream", "broadcast_grid"},
      {"fcollectmem_wg", "fcollectmem_on_stream", "fcollect_grid"},
      {"alltoallmem_wg", "alltoallmem_on_stream", "alltoall_grid"},
      {"float_sum_reduce_wg", "float_sum_reduce_on_stream", "reduce_each_grid"},
      {"float_sum_reduce_scatter_wg", "float_sum_reduce_scatter_on_stream",
       "reduce_scatter_each_grid"},
      {"alltoallvmem_packed_wg", "alltoallvmem_packed_on_stream", "alltoallvmem_packed_grid"}};
  for (const auto &name : names) {
    const Form workgroup = form_named(std::string("rocshmem_") + name[0]);
    const Form stream = form_named(std::string("host rocshmem_") + name[1]);
    const Form grid = form_named(std::string("rocshmem_") + name[2]);
    for (const size_t count : count_for_each_protocol(workgroup.operation, world)) {
      const auto run = [&](const Form &one, const Form &others, bool is_plain) {
        const bool is_the_one = world.rank() == static_cast<int>(++placed % world.size());
        const Form &form = is_the_one ? one : others;
        stage.home = is_plain && form.caller != Caller::kWorkgroup ? plain() : Home{};
        stage.run(form, world, count, next_placement(grid));
      };
      // A workgroup's alltoallv can write only to symmetric memory.
      const bool may_be_plain = !workgroup.operation.is_packed;
      run(workgroup, stream, false);
      run(workgroup, grid, may_be_plain);
      run(stream, workgroup, may_be_plain);
      run(grid, workgroup, false);
      run(grid, stream, true);
    }
  }
}

// Each workgroup puts its number to the next PE, and looks for another's from the previous one.
__global__ void pass_numbers(unsigned *numbers, int next_pe, unsigned rounds, unsigned *wrong) {
  for (unsigned round = 1; round <= rounds; ++round) {
    unsigned *const own = numbers + round % 2 * gridDim.x;
    const unsigned other = (blockIdx.x + 1) % gridDim.x;
    if (threadIdx.x == blockDim.x - 1)
      rocshmem_uint_p(&own[blockIdx.x], round * 100 + blockIdx.x, next_pe);
    if (rocshmem_barrier_grid(ROCSHMEM_TEAM_WORLD) != 0 || own[other] != round * 100 + other)
      atomicAdd(wrong, 1U);
  }
}

TEST(GridBarrier, CompletesEveryWorkgroupsPuts) {
  const test::HeapArray<unsigned> numbers(10);
  const test::DeviceArray<unsigned> wrong(1);
  pass_numbers<<<5, 70>>>(numbers.data(), test::next_pe(), 20, wrong.data());
  test::finish_everywhere();
  EXPECT_EQ(wrong.read()[0], 0U);
}

// test_fatal.py runs this, and expects the job to end.
TEST(GridBarrier, DISABLED_TheGridIsNotResident) {
  int resident = 0;
  EXPECT_EQ(rocshmem_collective_launch_query_gridsize(pass_numbers, 64, 0, &resident), 0);
  const unsigned workgroups = 2 * resident * test::n_pes();
  const test::HeapArray<unsigned> numbers(size_t{2} * workgroups);
  const test::DeviceArray<unsigned> wrong(1);
  pass_numbers<<<workgroups, 64>>>(numbers.data(), test::next_pe(), 1, wrong.data());
  test::finish_everywhere();
}

// test_fatal.py runs this too.
TEST_F(GridMemory, DISABLED_AGraphOutlivesItsTeam) {
  const size_t count = std::stoul(getenv("ROCSHMEM_TEST_COUNT"));
  const test::DeviceArray<float> numbers(count);
  hipStream_t stream = nullptr;
  ASSERT_EQ(hipStreamCreate(&stream), hipSuccess);
  std::optional<Team> team(std::in_place, world, 0, 1, world.size());
  const Graph graph(stream, [&] {
    rocshmem_float_sum_reduce_on_stream(team->handle, numbers.data(), numbers.data(), count,
                                        stream);
  });
  team.reset();
  graph.launch(stream);
  test::finish_everywhere();
}

// This makes only the check, because a whole call would take long to compile.
__global__ void check_memories(const float *global, int *kinds) {
  using namespace rocshmem_detail;
  __shared__ float shared[4];
  const rocshmem_detail::Call call(ROCSHMEM_CTX_DEFAULT, "", true);
  kinds[0] = check_any_memory(call, buffer_side(global, sizeof shared)).kind;
  kinds[1] = check_any_memory(call, buffer_side(shared, sizeof shared)).kind;
}

TEST_F(GridMemory, SharedMemoryIsRefused) {
#ifdef __HIP_PLATFORM_CPU__
  GTEST_SKIP() << "the CPU executor has only one kind of memory";
#endif
  const test::DeviceArray<float> global(4);
  const test::DeviceArray<int> kinds(2);
  check_memories<<<1, 1>>>(global.data(), kinds.data());
  test::finish_everywhere();
  EXPECT_EQ(kinds.read(), (std::vector<int>{RSM_NO_PROBLEM, RSM_NOT_GLOBAL}));
}

TEST_F(GridMemory, APackedAlltoallvRefusesBadDisplacements) {
  if (getenv("ROCSHMEM_CHECK") != nullptr)
    GTEST_SKIP() << "a refusal in a kernel ends a checked job";
  const size_t members = world.size();
  const test::DeviceArray<char> data(2 * members);
  const test::DeviceArray<size_t> found(2 * members);
  const test::DeviceArray<size_t> counts(std::vector<size_t>(members, 1));
  const test::DeviceArray<size_t> displacements(std::vector<size_t>(members, SIZE_MAX));
  const test::DeviceArray<int> status(1);
  ASSERT_EQ(rocshmem_alltoallvmem_packed_on_stream(
                world.handle, data.data(), members, found.data(), found.data() + members,
                data.data() + members, counts.data(), displacements.data(), status.data(), nullptr),
            0);
  test::finish_everywhere();
  EXPECT_NE(status.read()[0], 0);
  // The call would overwrite these before it has used them.
  for (const size_t *aliased : {found.data(), found.data() + members})
    EXPECT_NE(rocshmem_alltoallvmem_packed_on_stream(
                  world.handle, data.data(), members, found.data(), found.data() + members,
                  data.data() + members, counts.data(), aliased, nullptr, nullptr),
              0);
  test::finish_everywhere();
}

using GridPool = GridMemory;

TEST_F(GridPool, TeamsGetSmallSlabsAndThenNone) {
  const unsigned full = record_of(world).scratch.bytes;
  std::deque<Team> teams;
  while (teams.size() < RSM_SLABS)
    stage.open_scratch(teams.emplace_back(world, 0, 1, world.size()));
  const Team &small = teams[RSM_FULL_SLABS];
  EXPECT_EQ(record_of(small).scratch.bytes, full / RSM_SMALL_SLABS);
  EXPECT_EQ(record_of(teams.back()).scratch.bytes, 0U);
  run_on_plain_memory(small);
  run_on_plain_memory(teams.back());
}

TEST_F(GridPool, MembersWhoseSlabsDifferUseTheSmallest) {
  const unsigned full = record_of(world).scratch.bytes;
  // The last PE alone uses up its full slabs, and then the rest.
  std::deque<Team> alone;
  for (const size_t taken : {size_t{RSM_FULL_SLABS}, size_t{RSM_SLABS}}) {
    while (alone.size() < taken)
      stage.open_scratch(alone.emplace_back(world, world.size() - 1, 1, 1));
    const Team team = copy_of(world);
    stage.open_scratch(team);
    EXPECT_EQ(record_of(team).scratch.bytes, taken < RSM_SLABS ? full / RSM_SMALL_SLABS : 0);
    stage.home = plain();
    for (const Form &form : stream_forms())
      run_each_protocol(form, team);
    if (taken < RSM_SLABS || world.size() == 1 || full == 0)
      continue;
    // The other PEs have given back the slabs that they took for the team in vain.
    std::deque<Team> others;
    while (others.size() < RSM_FULL_SLABS - 1)
      stage.open_scratch(others.emplace_back(world, 0, 1, world.size() - 1));
    if (others.back().rank() >= 0) {
      EXPECT_EQ(record_of(others.back()).scratch.bytes, full);
    }
  }
}

} // namespace coll
