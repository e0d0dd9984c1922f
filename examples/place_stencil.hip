// A five-point stencil on a grid that lies in one address range, although each PE holds a band of
// its rows. A PE updates the cells that it owns, and reads its neighbours' with plain loads.
//
//   rocshmem-cc place_stencil.hip -o place_stencil && mpirun -np 4 ./place_stencil
#include <rocshmem/rocshmem_place.hpp>
#include <utility>
#include <vector>

#include "support.h"

using namespace rocshmem;

constexpr size_t kRows = 250;
constexpr size_t kPages = 16;
constexpr int kSteps = 4;

// Step 0 fills the grid. Later ones average each inner cell with its four neighbours.
__host__ __device__ int next_value(const int *grid, size_t columns, size_t x, size_t y, int step) {
  const size_t cell = y * columns + x;
  if (step == 0)
    return static_cast<int>((x * x + 31 * y) % 1000);
  if (x == 0 || y == 0 || x == columns - 1 || y == kRows - 1)
    return grid[cell];
  return (grid[cell] + grid[cell - 1] + grid[cell + 1] + grid[cell - columns] +
          grid[cell + columns]) /
         5;
}

__global__ void update_own_cells(cute_partition_descriptor partition, int pe, int *next,
                                 const int *grid, int step) {
  const size_t columns = partition.true_dims[0];
  for (size_t slot = blockIdx.x * blockDim.x + threadIdx.x; slot < rocshmem_place_slots(&partition);
       slot += gridDim.x * blockDim.x)
    if (size_t at[4]; rocshmem_place_slot(&partition, pe, slot, at) == 1) // Else it is padding.
      next[at[1] * columns + at[0]] = next_value(grid, columns, at[0], at[1], step);
}

std::vector<int> run_serially(size_t columns) {
  std::vector<int> grid(kRows * columns);
  std::vector<int> next(grid.size());
  for (int step = 0; step <= kSteps; ++step, grid.swap(next))
    for (size_t cell = 0; cell < grid.size(); ++cell)
      next[cell] = next_value(grid.data(), columns, cell % columns, cell / columns, step);
  return grid;
}

// Pages have 2 MiB on a GPU, and 4 KiB on a CPU.
size_t page_bytes() {
  const cute_partition_descriptor one_cell = make_partition_descriptor(dim4(), {}, dim4());
  rocshmem_place_stats_t stats{};
  rocshmem_place_plan(&one_cell, 1, 0, nullptr, 0, &stats);
  return stats.page_bytes;
}

void print_pages(const cute_partition_descriptor &partition) {
  int owners[kPages];
  rocshmem_place_stats_t stats{};
  rocshmem_place_plan(&partition, sizeof(int), 0, owners, kPages, &stats);
  std::string line = "page owners:";
  for (size_t page = 0; page < stats.pages; ++page)
    line += " " + std::to_string(owners[page]);
  printf("%s\n%zu of %zu bytes lie on another PE than their owner\n", line.c_str(),
         stats.misplaced_bytes, stats.total_bytes);
}

int main() try {
  choose_gpu(local_rank());
  rocshmem_init();
  const int me = rocshmem_my_pe();

  // Dimension 0 is the fastest, so it runs along a row. Rows stay whole, and are dealt in bands.
  const dim4 shape(kPages * page_bytes() / sizeof(int) / kRows, kRows);
  const data_place_cute_composite place(
      ROCSHMEM_TEAM_WORLD,
      make_partition_descriptor(shape,
                                {{ROCSHMEM_PLACE_WHOLE, -1, 0}, {ROCSHMEM_PLACE_BLOCKED, 0, 0}},
                                dim4(rocshmem_n_pes())));
  if (me == 0)
    print_pages(place.get_partition());
  auto *grid = static_cast<int *>(place.allocate_nd(shape, sizeof(int)));
  auto *next = static_cast<int *>(place.allocate_nd(shape, sizeof(int)));

  for (int step = 0; step <= kSteps; ++step, std::swap(grid, next)) {
    update_own_cells<<<32, 256>>>(place.get_partition(), me, next, grid, step);
    rocshmem_barrier_all_on_stream(nullptr); // The next step reads what the neighbours wrote.
  }

  std::vector<int> result(shape.size());
  CHECK_HIP(hipMemcpy(result.data(), grid, shape.size() * sizeof(int), hipMemcpyDefault));
  const std::vector<int> wanted = run_serially(shape.x);
  int right = 0;
  for (size_t cell = 0; cell < wanted.size(); ++cell)
    right += result[cell] == wanted[cell];

  place.deallocate(next);
  place.deallocate(grid);
  rocshmem_finalize();
  return report(me, "cells equal to a serial run's", right, static_cast<int>(wanted.size()));
} catch (const std::exception &error) {
  fprintf(stderr, "place_stencil: %s\n", error.what());
  return EXIT_FAILURE;
}
