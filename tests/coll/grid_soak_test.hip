// Mixed collectives of a grid back to back, in every protocol, on the heap and on plain memory.
#include <climits>

#include "soak.hpp"
#include "stage.hpp"

namespace coll::soak {

// The steps take these sets of buffers in turn.
constexpr unsigned kSlots = 8;

// What a grid works with.
struct GridJob {
  Job on_heap;         // Its buffers and spans are those of the first slot.
  uint32_t *plain;     // For each slot a dest and then a source, as on the heap.
  unsigned slot_words; // Of one buffer.
  unsigned last_ll;    // The longest allreduce that takes the LL protocol.
  int members, rank;
};

// A Step of a size and on memory that only a grid takes.
struct GridStep : Step {
  __host__ __device__ GridStep(const GridJob &job, unsigned number)
      : Step(job.on_heap, number, Scope::kWorkgroup, job.members, job.rank) {
    unsigned drawn = 0;
    const auto below = [&](unsigned limit) { return hash(seed + 2, ++drawn) % limit; };
    is_packed = kind == Kind::kAlltoallv && below(2) == 0;
    if (kind == Kind::kRootedReduce)
      kind = Kind::kReduce;
    const unsigned blocks = kind == Kind::kBroadcast || kind == Kind::kReduce ? 1 : members;
    const unsigned most = (job.slot_words - kMostSkew - 1) / blocks;
    const unsigned size = below(32);
    // The medium counts crowd towards their low end, where the cross-overs are.
    const unsigned wanted = size < 12   ? count
                            : size < 31 ? below(2 * job.last_ll >> below(7))
                                        : below(most);
    count = wanted < most ? wanted : most;

    // All buffers are on the heap, or all are plain, or each is as its member draws.
    const unsigned memory = below(3);
    const size_t slot = size_t{number % kSlots} * 2 * job.slot_words;
    const auto place = [&](uint32_t *on_heap, unsigned index) {
      const uint32_t own = hash(seed + 3, 2 * rank + index);
      const size_t offset = slot + size_t{index} * job.slot_words;
      const bool is_plain = memory == 1 || (memory == 2 && own % 2 == 0);
      return is_plain ? job.plain + offset + own / 2 % kMostSkew : on_heap + slot;
    };
    const bool is_in_place = source == dest;
    dest = place(dest, 0);
    source = is_in_place ? dest : place(source, 1);
    spans = job.on_heap.spans + number % kSlots * 4 * members;
  }

  [[nodiscard]] __host__ __device__ size_t *dest_bytes() const { return spans; }
  [[nodiscard]] __host__ __device__ size_t *dest_starts() const { return spans + members; }
  [[nodiscard]] __host__ __device__ size_t *source_bytes() const { return spans + 2 * members; }
  [[nodiscard]] __host__ __device__ size_t *source_starts() const { return spans + 3 * members; }
  [[nodiscard]] __host__ __device__ size_t bytes() const { return count * sizeof(uint32_t); }

  [[nodiscard]] __device__ uint32_t packed_after(unsigned i) const {
    for (int member = 0; member < members; i -= pair_count(member++, rank))
      if (i < pair_count(member, rank))
        return input(member, rank * count + i);
    return kPoison;
  }

  bool is_packed;
  size_t *spans;
};

__device__ unsigned grid_lanes() { return gridDim.x * blockDim.x; }

__device__ void prepare(const GridStep &step) {
  const unsigned lane = blockIdx.x * blockDim.x + threadIdx.x;
  if (step.rank == step.late_rank && lane == 0)
    delay(step.delay_ticks);
  for (unsigned i = lane; i <= step.dest_words(); i += grid_lanes())
    step.dest[i] = step.dest_before(i);
  for (unsigned i = lane; i < step.source_words(); i += grid_lanes())
    step.source[i] = step.input(step.rank, i);
  for (int peer = lane; peer < step.members; peer += grid_lanes()) {
    step.dest_bytes()[peer] =
        step.is_packed ? kPoison : step.pair_count(peer, step.rank) * sizeof(uint32_t);
    step.source_bytes()[peer] = step.pair_count(step.rank, peer) * sizeof(uint32_t);
    step.dest_starts()[peer] = step.source_starts()[peer] = peer * step.bytes();
  }
}

// Lanes take words in the opposite order now, so each relies on the work of other workgroups.
__device__ void verify(const GridStep &step, unsigned number, Report *report, unsigned wrong = 0) {
  const unsigned lane = grid_lanes() - 1 - (blockIdx.x * blockDim.x + threadIdx.x);
  for (unsigned i = lane; step.source != step.dest && i < step.source_words(); i += grid_lanes())
    step.source[i] = kPoison;
  for (unsigned i = lane; i <= step.dest_words(); i += grid_lanes())
    wrong += step.dest[i] != (step.is_packed ? step.packed_after(i) : step.dest_after(i));
  if (wrong != 0) {
    atomicAdd(&report->wrong_words, wrong);
    atomicMin(&report->first_wrong_step, number);
  }
  if (lane == 0)
    report->steps_done = number + 1;
}

__device__ int call_in_grid(rocshmem_team_t team, const GridStep &step) {
  if (step.adds_barrier && rocshmem_barrier_grid(team) != 0)
    return ROCSHMEM_ERROR;
  switch (step.kind) {
  case Kind::kBroadcast:
    return rocshmem_broadcast_grid(team, step.dest, step.source, step.count, step.root);
  case Kind::kAlltoall: return rocshmem_alltoall_grid(team, step.dest, step.source, step.count);
  case Kind::kAlltoallv:
    return rocshmem_alltoallvmem_packed_grid(team, step.dest, step.members * step.bytes(),
                                             step.dest_bytes(), step.dest_starts(), step.source,
                                             step.source_bytes(), step.source_starts());
  case Kind::kFcollect: return rocshmem_fcollect_grid(team, step.dest, step.source, step.count);
  case Kind::kReduceScatter:
    return rocshmem_reduce_scatter_grid<ROCSHMEM_SUM>(team, step.dest, step.source, step.count);
  default: return rocshmem_reduce_grid<ROCSHMEM_SUM>(team, step.dest, step.source, step.count);
  }
}

// The calls' own barriers are all that keeps the workgroups in step.
__global__ void __launch_bounds__(256) run_steps_in_grid(GridJob job, unsigned steps) {
  for (unsigned number = 0; number < steps; ++number) {
    GridStep step(job, number);
    step.is_packed = step.kind == Kind::kAlltoallv; // A kernel has no other form.
    prepare(step);
    const int status = call_in_grid(job.on_heap.team, step);
    verify(step, number, job.on_heap.report, status != 0);
  }
}

__global__ void prepare_steps(GridJob job, unsigned first, unsigned end) {
  for (unsigned number = first; number < end; ++number)
    prepare(GridStep(job, number));
}

__global__ void verify_steps(GridJob job, unsigned first, unsigned end) {
  for (unsigned number = first; number < end; ++number)
    verify(GridStep(job, number), number, job.on_heap.report);
}

int call_on_stream(rocshmem_team_t team, const GridStep &step, hipStream_t stream) {
  if (step.adds_barrier)
    rocshmem_barrier_on_stream(team, stream);
  if (step.is_packed)
    return rocshmem_alltoallvmem_packed_on_stream(
        team, step.dest, step.members * step.bytes(), step.dest_bytes(), step.dest_starts(),
        step.source, step.source_bytes(), step.source_starts(), nullptr, stream);
  switch (step.kind) {
  case Kind::kBroadcast:
    rocshmem_broadcastmem_on_stream(team, step.dest, step.source, step.bytes(), step.root, stream);
    return 0;
  case Kind::kAlltoall:
    rocshmem_alltoallmem_on_stream(team, step.dest, step.source, step.bytes(), stream);
    return 0;
  case Kind::kAlltoallv:
    rocshmem_alltoallvmem_on_stream(team, step.dest, step.dest_bytes(), step.dest_starts(),
                                    step.source, step.source_bytes(), step.source_starts(), stream);
    return 0;
  case Kind::kFcollect:
    rocshmem_fcollectmem_on_stream(team, step.dest, step.source, step.bytes(), stream);
    return 0;
  case Kind::kReduceScatter:
    return rocshmem_uint_sum_reduce_scatter_on_stream(team, step.dest, step.source, step.count,
                                                      stream);
  default:
    return rocshmem_uint_sum_reduce_on_stream(team, step.dest, step.source, step.count, stream);
  }
}

class GridSoak : public testing::Test {
protected:
  static unsigned open_and_find_last_ll(const Team &team) {
    Stage().open_scratch(team);
    return grid_cross_overs(REDUCING(kReduce, kSum, uint32_t), team).back();
  }

  void TearDown() override {
    test::finish_everywhere();
    const Report found = report.read()[0];
    EXPECT_EQ(found.steps_done, steps);
    EXPECT_EQ(found.wrong_words, 0U) << "first in step " << found.first_wrong_step;
  }

  const unsigned steps = setting("ROCSHMEM_TEST_SOAK_CALLS", test_on_network() ? 64 : 200);
  // A long run is meant for a GPU, and so gets wider grids and longer calls.
  const bool is_long = steps >= 100000;
  const unsigned workgroups = (is_long ? 12 : 2) + test::my_pe() % 3;
  const Team team = copy_of(Team());
  const unsigned last_ll = open_and_find_last_ll(team);
  const unsigned words = (std::max(4 * last_ll, is_long ? 1U << 18 : 1U << 15) + 63) / 64 * 64;
  const test::HeapArray<uint32_t> heap{size_t{2} * kSlots * words};
  const test::DeviceArray<uint32_t> plain{heap.size()};
  const test::DeviceArray<size_t> spans{size_t{4} * kSlots * team.size()};
  const test::DeviceArray<Report> report{std::vector<Report>{{0, 0, UINT_MAX}}};
  const Job on_heap{team.handle,
                    setting("ROCSHMEM_TEST_SOAK_SEED", 1) * 0x2545f491,
                    1024,
                    heap.data(),
                    heap.data() + words,
                    spans.data(),
                    report.data()};
  const GridJob job{on_heap, plain.data(), words, last_ll, team.size(), team.rank()};
};

TEST_F(GridSoak, InOneKernel) { run_steps_in_grid<<<workgroups, 256>>>(job, steps); }

// No kernel comes between the calls of a batch, so each may start while the last is ending.
TEST_F(GridSoak, OnAStream) {
  test::finish_everywhere();
  const Stream stream;
  for (unsigned first = 0; first < steps; first += kSlots) {
    const unsigned end = std::min(first + kSlots, steps);
    prepare_steps<<<workgroups, 256, 0, stream>>>(job, first, end);
    for (unsigned number = first; number < end; ++number)
      EXPECT_EQ(call_on_stream(team.handle, GridStep(job, number), stream), 0);
    verify_steps<<<workgroups, 256, 0, stream>>>(job, first, end);
  }
  EXPECT_HIP(hipStreamSynchronize(stream));
}

} // namespace coll::soak
