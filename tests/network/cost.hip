// What a call costs in the queue, by the library's own counts.
#include <numeric>

#include "support/job.hpp"

namespace test::cost {

using namespace rocshmem;

// PE 0 launches. The next PE is on another node, and the others stay out of the library.
template <class Launch> rsm_traffic cost_of(Launch launch) {
  finish_everywhere();
  rocshmem_quiet(); // The barrier's own puts may not have been counted yet.
  const rsm_traffic before = rocshmem_internal_traffic();
  if (my_pe() == 0)
    launch();
  EXPECT_HIP(hipDeviceSynchronize());
  const rsm_traffic after = rocshmem_internal_traffic();
  rocshmem_barrier_all();
  return {after.commands - before.commands, after.bytes - before.bytes,
          after.reservations - before.reservations, after.doorbells - before.doorbells};
}

__global__ void put_a_word_each(int *words, int pe) {
  rocshmem_int_p(&words[2 * threadIdx.x], static_cast<int>(threadIdx.x) + 1, pe);
}

__global__ void quiet() { rocshmem_quiet(); }

TEST(Cost, AWavesCommandsTakeOneReservation) {
  constexpr int kWaves = 3;
  const int threads = kWaves * wave_size();
  const HeapArray<int> words(2 * threads);
  const rsm_traffic cost = cost_of([&] {
    put_a_word_each<<<1, threads>>>(words.data(), 1);
    quiet<<<1, 1>>>();
  });
  if (my_pe() == 0) {
    EXPECT_EQ(cost.reservations, uint64_t{kWaves});
    EXPECT_EQ(cost.commands, uint64_t(threads));
    EXPECT_EQ(cost.bytes, threads * sizeof(int));
  }
  const std::vector<int> got = words.read();
  for (int thread = 0; thread < threads; ++thread)
    EXPECT_EQ(got[2 * thread], my_pe() == 1 ? thread + 1 : 0);
}

constexpr int kRows = 100;
constexpr int kColumns = 12;
constexpr int kPitch = 20;

__global__ void move_tile(bool is_get, int *dest, int *source, int pe) {
  const rocshmem_tensor to(dest, kPitch, 1);
  const rocshmem_tensor from(source, kPitch, 1);
  if (is_get)
    rocshmem_tile_get_wg(to, from, rocshmem_coord(0, 0), rocshmem_coord(kRows, kColumns), pe, 0);
  else
    rocshmem_tile_put_wg(to, from, rocshmem_coord(0, 0), rocshmem_coord(kRows, kColumns), pe, 0);
}

TEST(Cost, AStridedTileIsOneCommand) {
  std::vector<int> values(kRows * kPitch);
  std::iota(values.begin(), values.end(), 1);
  const HeapArray<int> source(values);
  for (const bool is_get : {false, true}) {
    const HeapArray<int> dest(values.size());
    const rsm_traffic cost =
        cost_of([&] { move_tile<<<1, 96>>>(is_get, dest.data(), source.data(), 1); });
    if (my_pe() == 0) {
      EXPECT_EQ(cost.commands, 1U);
      EXPECT_EQ(cost.bytes, kRows * kColumns * sizeof(int));
    }
    std::vector<int> wanted(values.size());
    for (size_t i = 0; my_pe() == (is_get ? 0 : 1) && i < wanted.size(); ++i)
      wanted[i] = i % kPitch < kColumns ? values[i] : 0;
    EXPECT_EQ(dest.read(), wanted);
  }
}

} // namespace test::cost
