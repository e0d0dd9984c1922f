// Small collectives leave flagged words in a team's scratch. Each test arranges for a later call to
// use the same flag, and holds one member back, so that a word left over would be taken for its
// data.
#include <memory>

#include "stage.hpp"

namespace coll {

constexpr uint64_t kFlagPeriod = uint64_t{1} << 32;

__global__ void exchange_call_count(rocshmem_team_t team, uint64_t *count) {
  rsm_device_team *const record = rocshmem_detail::team_state(ROCSHMEM_CTX_DEFAULT, team);
  if (*count > rsm_ended_calls(record))
    record->progress = *count << RSM_CALL_SHIFT;
  *count = rsm_ended_calls(record);
}

// Raises the team's call count to `count` if it is lower, and returns it. The members meet first,
// since a jump can make the next call reuse the buffer that one of them is still reading.
uint64_t raise_call_count(const Team &team, uint64_t count) {
  rocshmem_team_sync(team.handle);
  const test::DeviceArray<uint64_t> word(std::vector<uint64_t>{count});
  exchange_call_count<<<1, 1>>>(team.handle, word.data());
  return word.read()[0];
}

uint64_t call_count(const Team &team) { return raise_call_count(team, 0); }

class StaleFlags : public testing::Test {
protected:
  // Two calls that fill both of the team's buffers.
  void fill_scratch(const Form &form, const Team &team) {
    for (int call = 0; call < 2; ++call)
      stage.run_with_latecomer(form, team, cross_over(form, team), ++turn % team.size());
  }

  Stage stage;
  const Team world;
  const std::vector<Form> sample{
      form_named("rocshmem_alltoallmem_wg"), form_named("rocshmem_float_sum_reduce_wave"),
      form_named("rocshmem_fcollectmem"), form_named("host rocshmem_alltoallmem_on_stream")};
  int turn = 0;
};

TEST_F(StaleFlags, OfTheSlotsLastTeam) {
  // With a single slot free, each new team must get its predecessor's.
  std::deque<Team> others = all_free_slots();
  others.pop_back();
  for (const Form &form : sample) {
    fill_scratch(form, copy_of(world));
    fill_scratch(form, copy_of(world));
    fill_scratch(form, my_half_of(world));
  }
  for (int again = 0; again < 2; ++again)
    fill_scratch(form_named("host rocshmem_float_sum_reduce"), copy_of(world));
}

TEST_F(StaleFlags, FromOneWrapAgo) {
  for (const Form &form : sample) {
    const Team team = copy_of(world);
    const uint64_t first = call_count(team);
    fill_scratch(form, team);
    raise_call_count(team, first + kFlagPeriod);
    fill_scratch(form, team);
  }
}

TEST_F(StaleFlags, ThatShortCallsCarryOverTheWrap) {
  for (const Form &form : sample) {
    const Team team = copy_of(world);
    const uint64_t first = raise_call_count(team, 4);
    fill_scratch(form, team);
    raise_call_count(team, kFlagPeriod - 3);
    for (int call = 0; call < 16 && call_count(team) < first + kFlagPeriod; ++call)
      stage.run(form, team, 1);
    fill_scratch(form, team);
    EXPECT_GT(call_count(team), first + kFlagPeriod);
  }
}

// A flag of zero would match scratch that was never written.
TEST_F(StaleFlags, EveryAlgorithmCrossesTheWrap) {
  for (const Form &form : forms(Suite::kCore)) {
    if (form.caller != Caller::kStream || std::strstr(form.name, "_ctx_"))
      continue;
    for (const size_t count : small_and_large(form, world)) {
      const Team team = copy_of(world);
      raise_call_count(team, kFlagPeriod - 2);
      for (int call = 0; call < 4; ++call)
        stage.run_with_latecomer(form, team, count, ++turn % team.size());
    }
  }
}

char *own_slab(const Team &team) {
  const rsm_device_team record = record_of(team);
  char *slab = nullptr;
  EXPECT_HIP(
      hipMemcpy(static_cast<void *>(&slab),
                static_cast<const void *>(record.member_areas - record.pes.size + record.pes.rank),
                sizeof slab, hipMemcpyDefault));
  return slab;
}

class GridStaleFlags : public StaleFlags {
protected:
  // Opens the team's scratch, and leaves flags in both LL buffers and in the pipeline.
  void fill_slab(const Team &team) {
    stage.home.is_plain = true;
    stage.run_with_latecomer(sum, team, cross_over(sum, team) + 1, ++turn % team.size());
    for (const size_t count : count_for_each_protocol(sum.operation, team))
      for (int call = 0; call < 2; ++call)
        stage.run_with_latecomer(sum, team, count, ++turn % team.size());
  }

  const Form sum = form_named("host rocshmem_float_sum_reduce_on_stream");
};

TEST_F(GridStaleFlags, OfTheSlabsLastTeam) {
  // Each team has a slot of its own, and they all count their calls from the same number.
  std::unique_ptr<Team> teams[3];
  for (std::unique_ptr<Team> &team : teams) {
    team = std::make_unique<Team>(world, 0, 1, world.size());
    raise_call_count(*team, 3 * kFlagPeriod + 100);
  }
  std::vector<const char *> slabs;
  for (std::unique_ptr<Team> &team : teams) {
    fill_slab(*team);
    slabs.push_back(own_slab(*team));
    team.reset();
  }
  EXPECT_TRUE(slabs[1] == slabs[0] && slabs[2] == slabs[0]);
}

// A full slab that is laid out as a small one has its flags where its last team kept data.
TEST_F(GridStaleFlags, OfAnotherLayout) {
  {
    const Team last = copy_of(world);
    stage.open_scratch(last);
    rocshmem_team_sync(last.handle);
    EXPECT_HIP(hipMemset(own_slab(last), 0x7f, record_of(last).scratch.bytes / RSM_SMALL_SLABS));
    EXPECT_HIP(hipDeviceSynchronize());
  }
  std::deque<Team> alone;
  while (alone.size() < RSM_FULL_SLABS)
    stage.open_scratch(alone.emplace_back(world, world.size() - 1, 1, 1));
  const Team team = copy_of(world);
  stage.open_scratch(team);
  // A stale flag does harm only if its sender is late, so this reads one that no channel has used.
  const char *const end =
      own_slab(team) + rsm_scratch_pipeline_offset(record_of(team).scratch.bytes);
  uint64_t last_flag = 1;
  EXPECT_HIP(hipMemcpy(&last_flag, end - sizeof last_flag, sizeof last_flag, hipMemcpyDefault));
  EXPECT_EQ(last_flag, 0U);
}

TEST_F(GridStaleFlags, FromOneWrapAgo) {
  const Team team = copy_of(world);
  const uint64_t first = call_count(team);
  fill_slab(team);
  raise_call_count(team, first + kFlagPeriod);
  fill_slab(team);
}

TEST_F(GridStaleFlags, EveryProtocolCrossesTheWrap) {
  const Team team = copy_of(world);
  stage.home.is_plain = true;
  stage.open_scratch(team);
  for (const size_t count : count_for_each_protocol(sum.operation, team)) {
    // The jump is long enough for the scratch to be opened again just before the wrap.
    raise_call_count(team, (call_count(team) / kFlagPeriod + 3) * kFlagPeriod - 3);
    for (int call = 0; call < 5; ++call)
      stage.run_with_latecomer(sum, team, count, ++turn % team.size());
  }
}

} // namespace coll
