// Each collective on a job of many PEs: by mail and beyond it, from a kernel, a stream and the
// host.
#include "records.h"
#include "support/job.hpp"

using namespace rocshmem;
using namespace test;

namespace {

enum class Kind { kSum, kBroadcast, kFcollect, kAlltoall };
enum class Caller { kKernel, kStream, kHost };

struct Task {
  Kind kind;
  rocshmem_team_t team;
  int *dest;
  const int *source;
  int count, root;

  [[nodiscard]] __host__ __device__ size_t bytes() const { return count * sizeof(int); }
};

__global__ void in_kernel(Task t) {
  rocshmem_ctx_barrier_wg(ROCSHMEM_CTX_DEFAULT, t.team);
  if (t.kind == Kind::kSum)
    rocshmem_int_sum_reduce_wg(t.team, t.dest, t.source, t.count);
  else if (t.kind == Kind::kBroadcast)
    rocshmem_int_broadcast_wg(t.team, t.dest, t.source, t.count, t.root);
  else if (t.kind == Kind::kFcollect)
    rocshmem_int_fcollect_wg(t.team, t.dest, t.source, t.count);
  else
    rocshmem_int_alltoall_wg(t.team, t.dest, t.source, t.count);
}

// The host has no gather or all-to-all of its own, and so takes the stream's.
void run(Caller caller, Task t) {
  if (caller == Caller::kKernel)
    in_kernel<<<1, 32>>>(t);
  else if (t.kind == Kind::kFcollect)
    rocshmem_fcollectmem_on_stream(t.team, t.dest, t.source, t.bytes(), nullptr);
  else if (t.kind == Kind::kAlltoall)
    rocshmem_alltoallmem_on_stream(t.team, t.dest, t.source, t.bytes(), nullptr);
  else if (t.kind == Kind::kSum && caller == Caller::kStream)
    rocshmem_int_sum_reduce_on_stream(t.team, t.dest, t.source, t.count, nullptr);
  else if (t.kind == Kind::kSum)
    rocshmem_int_sum_reduce(t.team, t.dest, t.source, t.count);
  else if (caller == Caller::kStream)
    rocshmem_broadcastmem_on_stream(t.team, t.dest, t.source, t.bytes(), t.root, nullptr);
  else
    rocshmem_broadcastmem(t.team, t.dest, t.source, t.bytes(), t.root);
  EXPECT_HIP(hipDeviceSynchronize());
}

int value(int rank, int index) { return 1 + rank * 100003 + index; }

// The rest of `dest` stays 0.
void model(const Task &t, int rank, int size, std::vector<int> &dest) {
  for (int member = 0; member < size; ++member)
    for (int i = 0; i < t.count; ++i)
      if (t.kind == Kind::kSum)
        dest[i] += value(member, i);
      else if (t.kind == Kind::kBroadcast)
        dest[i] = value(t.root, i);
      else
        dest[member * t.count + i] =
            value(member, t.kind == Kind::kAlltoall ? rank * t.count + i : i);
}

// Every PE calls; those outside the team only allocate.
void check_all(rocshmem_team_t team) {
  constexpr int kLargeCount = 1001;
  const int rank = rocshmem_team_my_pe(team);
  const int size = rocshmem_team_n_pes(team);
  std::vector<int> values(static_cast<size_t>(n_pes()) * kLargeCount + 1);
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = value(rank, static_cast<int>(i));
  const HeapArray<int> source(values);
  HeapArray<int> dest(values.size());
  if (team == ROCSHMEM_TEAM_INVALID)
    return;
  for (const Caller caller : {Caller::kKernel, Caller::kStream, Caller::kHost})
    for (const Kind kind : {Kind::kSum, Kind::kBroadcast, Kind::kFcollect, Kind::kAlltoall})
      for (const int count : {3, kLargeCount}) {
        const Task task{kind, team, dest.data(), source.data(), count, size - 2};
        std::vector<int> wanted(dest.size());
        dest.write(wanted);
        run(caller, task);
        model(task, rank, size, wanted);
        EXPECT_TRUE(dest.read() == wanted) << "caller " << static_cast<int>(caller) << ", kind "
                                           << static_cast<int>(kind) << ", count " << count;
      }
}

TEST(ManyPes, OnTheWorld) { check_all(ROCSHMEM_TEAM_WORLD); }

TEST(ManyPes, SumInEagerAndLargeCalls) {
  for (const int count : {3, 40000}) {
    std::vector<int> own(count), wanted(count);
    for (int i = 0; i < count; ++i)
      own[i] = value(my_pe(), i) % 1009;
    for (int i = 0; i < count * n_pes(); ++i)
      wanted[i % count] += value(i / count, i % count) % 1009;
    HeapArray<int> numbers(own);
    run(Caller::kStream,
        {Kind::kSum, ROCSHMEM_TEAM_WORLD, numbers.data(), numbers.data(), count, 0});
    EXPECT_TRUE(numbers.read() == wanted) << count;
  }
}

template <class Call> uint64_t commands_of(Call call) {
  finish_everywhere();
  rocshmem_quiet();
  const uint64_t before = rocshmem_internal_traffic().commands;
  call();
  rocshmem_quiet();
  return rocshmem_internal_traffic().commands - before;
}

uint64_t partners_in_an_exchange() {
  uint64_t partners = 0;
  for (int distance = 1; distance < n_pes(); distance *= 8)
    partners += std::min(7, (n_pes() - 1) / distance);
  return partners;
}

TEST(ManyPes, AHostBarrierTakesLogarithmicMessages) {
  // Each partner gets a message, and its number.
  EXPECT_LE(commands_of([] { rocshmem_barrier_all(); }), 2 * partners_in_an_exchange());
}

void check_gather(int count) {
  std::vector<int> wanted(static_cast<size_t>(n_pes()) * count);
  for (size_t i = 0; i < wanted.size(); ++i)
    wanted[i] = value(static_cast<int>(i) / count, static_cast<int>(i) % count + count);
  std::vector<int> all(wanted.size());
  test_gather_records(all.data(), &wanted[static_cast<size_t>(my_pe()) * count],
                      count * sizeof(int));
  EXPECT_TRUE(all == wanted) << count;
}

TEST(ManyPes, AHostGatherTakesLogarithmicMessages) {
  // It is two exchanges, and a get from each partner.
  EXPECT_LE(commands_of([] { check_gather(3); }), 5 * partners_in_an_exchange());
}

TEST(ManyPes, AHostGatherMayExceedTheControlArea) {
  const int fitting = (64 << 10) / n_pes() / static_cast<int>(sizeof(int));
  for (const int count : {fitting, fitting + 1, 2 * fitting + 7, 1})
    check_gather(count);
}

TEST(ManyPes, OnEveryThirdPe) {
  rocshmem_team_t team = ROCSHMEM_TEAM_INVALID;
  EXPECT_EQ(rocshmem_team_split_strided(ROCSHMEM_TEAM_WORLD, 1, 3, n_pes() / 3, nullptr, 0, &team),
            0);
  check_all(team);
  rocshmem_team_destroy(team);
}

} // namespace
