// No member leaves a barrier or a sync before all have entered. In each round a member stores the
// round's number, and afterwards looks for everyone else's: put to it before a barrier, or stored
// at home before a sync. Odd and even rounds use different words, since a peer may be a round
// ahead.
#include "delay.hpp"
#include "stage.hpp"

namespace coll {

using test::Scope;

constexpr int kRounds = 12;

// X(name, scope, whether it completes puts, arguments)
#define IN_SCOPES(X, NAME, ...) \
  X(NAME, kThread, __VA_ARGS__) \
  X(NAME##_wave, kWave, __VA_ARGS__) X(NAME##_wg, kWorkgroup, __VA_ARGS__)
#define WORLD_MEETINGS(X)                        \
  IN_SCOPES(X, barrier_all, true, ())            \
  IN_SCOPES(X, barrier, true, ())                \
  IN_SCOPES(X, sync_all, false, ())              \
  X(wg_barrier_all, kWorkgroup, true, ())        \
  X(wg_sync_all, kWorkgroup, false, ())          \
  X(ctx_wg_barrier_all, kWorkgroup, true, (ctx)) \
  X(ctx_wg_sync_all, kWorkgroup, false, (ctx))
#define TEAM_MEETINGS(X)                       \
  IN_SCOPES(X, ctx_barrier, true, (ctx, team)) \
  IN_SCOPES(X, ctx_sync, false, (ctx, team))   \
  X(wg_team_sync, kWorkgroup, false, (team))   \
  X(ctx_wg_team_sync, kWorkgroup, false, (ctx, team))

#define AS_ENUMERATOR(NAME, ...) NAME,
enum class Name { WORLD_MEETINGS(AS_ENUMERATOR) TEAM_MEETINGS(AS_ENUMERATOR) };

struct Meeting {
  const char *text;
  Name name;
  Scope scope;
  bool completes_puts;
};

#define AS_MEETING(NAME, SCOPE, COMPLETES_PUTS, ...) \
  {#NAME, Name::NAME, Scope::SCOPE, COMPLETES_PUTS},
#define AS_CASE(NAME, SCOPE, COMPLETES_PUTS, ARGUMENTS) \
  case Name::NAME: return rocshmem_##NAME ARGUMENTS;

__device__ void meet(Name name, rocshmem_ctx_t ctx, rocshmem_team_t team) {
  switch (name) { WORLD_MEETINGS(AS_CASE) TEAM_MEETINGS(AS_CASE) }
}

// The first thread stores and looks, and the last group meets, so one thread's call must cover
// another's puts.
__global__ void meet_repeatedly(Meeting meeting, rocshmem_team_t team, int *words, int *misses) {
  __shared__ rocshmem_ctx_t ctx;
  if (team == ROCSHMEM_TEAM_WORLD)
    ctx = ROCSHMEM_CTX_DEFAULT;
  else
    rocshmem_wg_team_create_ctx(team, 0, &ctx);
  const int rank = rocshmem_team_my_pe(team);
  const int size = rocshmem_team_n_pes(team);
  const bool is_first = test::thread_in_block() == 0;
  for (int round = 1; round <= kRounds; ++round) {
    int *row = words + round % 2 * size;
    if (is_first) {
      if (round % size == rank)
        delay(200000);
      row[rank] = round;
      for (int peer = 0; meeting.completes_puts && peer < size; ++peer)
        if (peer != rank)
          rocshmem_ctx_int_put_nbi(ctx, &row[rank], &row[rank], 1, peer);
    }
    __syncthreads();
    if (test::takes_part(meeting.scope))
      meet(meeting.name, ctx, team);
    __syncthreads();
    for (int peer = 0; is_first && peer < size; ++peer)
      *misses +=
          round != (meeting.completes_puts ? row[peer] : rocshmem_ctx_int_g(ctx, &row[peer], peer));
  }
  if (team != ROCSHMEM_TEAM_WORLD)
    rocshmem_wg_ctx_destroy(&ctx);
}

void expect_meeting(const Meeting &meeting, const Team &team) {
  const test::HeapArray<int> words(2 * test::n_pes());
  const test::DeviceArray<int> misses(1);
  if (team.rank() >= 0)
    meet_repeatedly<<<1, dim3(5, 3, 7)>>>(meeting, team.handle, words.data(), misses.data());
  test::finish_everywhere();
  EXPECT_EQ(misses.read()[0], 0) << meeting.text;
}

// `meet` runs or enqueues the call. Words travel by copies and gets on the same stream.
template <class Meet> void expect_meeting(const Team &team, Meet meet) {
  const test::HeapArray<char> word(2);
  const test::DeviceArray<char> seen(kRounds * team.size());
  const Stream stream;
  std::vector<char> wanted;
  for (int round = 1; team.rank() >= 0 && round <= kRounds; ++round) {
    if (round % team.size() == team.rank())
      dawdle();
    EXPECT_HIP(hipMemsetAsync(word.data() + round % 2, round, 1, stream));
    meet(stream);
    for (const int pe : team.pes) {
      rocshmem_getmem_on_stream(seen.data() + wanted.size(), word.data() + round % 2, 1, pe,
                                stream);
      wanted.push_back(static_cast<char>(round));
    }
  }
  test::finish_everywhere();
  wanted.resize(seen.size());
  EXPECT_EQ(seen.read(), wanted);
}

TEST(Barriers, InKernelsOnTheWorld) {
  for (const Meeting &meeting : std::vector<Meeting>{WORLD_MEETINGS(AS_MEETING)})
    expect_meeting(meeting, Team());
}

TEST(Barriers, InKernelsOnTeams) {
  const Team most = all_but_first_of(Team());
  const Team half = my_half_of(Team());
  for (const Meeting &meeting : std::vector<Meeting>{TEAM_MEETINGS(AS_MEETING)})
    for (const Team *team : {&most, &half})
      expect_meeting(meeting, *team);
}

// The last thread or wave goes straight on from the workgroup's call to one of its own, which must
// not take the number of the one before.
__global__ void meet_in_shrinking_scopes(int *words, int *misses) {
  const int next = (rocshmem_my_pe() + 1) % rocshmem_n_pes();
  for (int round = 1; round <= 4 * kRounds; ++round) {
    if (round % 4 < 2)
      rocshmem_barrier_all_wg();
    else if (rocshmem_int_max_reduce_wg(ROCSHMEM_TEAM_WORLD, words + 1, words + 1, 1) != 0)
      atomicAdd(misses, 1);
    if (test::takes_part(round % 2 == 0 ? Scope::kThread : Scope::kWave)) {
      rocshmem_int_p(words, round, next);
      if (round % 2 == 0)
        rocshmem_barrier_all();
      else
        rocshmem_barrier_all_wave();
      if (rocshmem_int_g(words, rocshmem_my_pe()) != round)
        atomicAdd(misses, 1);
    }
    __syncthreads();
  }
}

TEST(Barriers, OfEveryScopeBackToBack) {
  const test::HeapArray<int> words(2);
  const test::DeviceArray<int> misses(1);
  meet_in_shrinking_scopes<<<1, 128>>>(words.data(), misses.data());
  test::finish_everywhere();
  EXPECT_EQ(misses.read()[0], 0);
}

TEST(Barriers, OnStreams) {
  const Team team = all_but_first_of(Team());
  expect_meeting(Team(), [](hipStream_t stream) { rocshmem_barrier_all_on_stream(stream); });
  expect_meeting(Team(), [](hipStream_t stream) { rocshmem_sync_all_on_stream(stream); });
  for (auto enqueue : {rocshmem_barrier_on_stream, rocshmem_team_sync_on_stream})
    expect_meeting(team, [&](hipStream_t stream) {
      enqueue(ROCSHMEM_TEAM_INVALID, stream);
      enqueue(team.handle, stream);
    });
}

TEST(Barriers, OnTheHost) {
  const Team team = all_but_first_of(Team());
  void (*const calls[])(rocshmem_team_t) = {rocshmem_barrier, rocshmem_team_sync};
  for (auto call : calls)
    expect_meeting(team, [&](hipStream_t stream) {
      EXPECT_HIP(hipStreamSynchronize(stream));
      call(ROCSHMEM_TEAM_INVALID);
      call(team.handle);
    });
  expect_meeting(Team(), [](hipStream_t stream) {
    EXPECT_HIP(hipStreamSynchronize(stream));
    rocshmem_sync_all();
  });
}

TEST(Barriers, OnTheHostCompleteItsPuts) {
  const Team team = my_half_of(Team());
  const test::HeapArray<int> pes(test::n_pes());
  const int mine = test::my_pe();
  if (team.rank() == 0)
    dawdle();
  for (const int pe : team.pes)
    rocshmem_int_put_nbi(pes.data() + team.rank(), &mine, 1, pe);
  rocshmem_barrier(team.handle);
  std::vector<int> found = pes.read();
  found.resize(team.size());
  EXPECT_EQ(found, team.pes);
}

__global__ void meet_once(Name name, rocshmem_team_t team) {
  meet(name, ROCSHMEM_CTX_DEFAULT, team);
}

// Run by test_fatal.py.
TEST(Barriers, DISABLED_InAKernelOnTheInvalidTeam) {
  meet_once<<<1, 64>>>(Name::ctx_barrier_wg, ROCSHMEM_TEAM_INVALID);
  test::finish_everywhere();
}

} // namespace coll
