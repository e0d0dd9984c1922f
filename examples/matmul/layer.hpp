// What the kernel needs from the host: teams, counters, and a grid to fit the PE's share of a GPU.
#pragma once

#include <algorithm>

#include "../device_array.hpp"
#include "kernels.hpp"

namespace matmul {

// Its start, its end and each call are collective over all PEs.
class Layer {
public:
  // `gatherers` is at most kTile.
  Layer(const Shape &shape, int gatherers, hipStream_t stream)
      : shape_(shape), stream_(stream), teams_(gatherers, ROCSHMEM_TEAM_INVALID),
        device_teams_(example::device_array<rocshmem_team_t>(gatherers)),
        counters_(example::symmetric_array<unsigned>(1 + shape.panels())) {
    int resident = 0;
    if (rocshmem_collective_launch_query_gridsize(gather_and_multiply, kThreads, 0, &resident) != 0)
      rocshmem_global_exit(1);
    workgroups_ = std::min(resident, gatherers + shape.tiles());
    for (rocshmem_team_t &team : teams_)
      if (rocshmem_team_split_strided(ROCSHMEM_TEAM_WORLD, 0, 1, shape.pes, nullptr, 0, &team) != 0)
        break;
    example::upload(device_teams_.get(), teams_, stream);
  }

  ~Layer() {
    CHECK_HIP(hipStreamSynchronize(stream_));
    for (rocshmem_team_t team : teams_)
      if (team != ROCSHMEM_TEAM_INVALID)
        rocshmem_team_destroy(team);
  }

  // Null if the layer can run.
  [[nodiscard]] const char *problem() const {
    if (!counters_)
      return "the heap is full; raise ROCSHMEM_HEAP_SIZE";
    if (teams_.back() == ROCSHMEM_TEAM_INVALID)
      return "there are too few teams; use fewer gatherers or raise ROCSHMEM_MAX_NUM_TEAMS";
    return workgroups_ < gatherers() ? "so many workgroups cannot run at once; use fewer gatherers"
                                     : nullptr;
  }

  // Calls may follow each other, also in a graph: an allgather writes to no PE before it enters.
  void enqueue(const Matrices &matrices) const {
    CHECK_HIP(
        hipMemsetAsync(counters_.get(), 0, (1 + shape_.panels()) * sizeof(unsigned), stream_));
    gather_and_multiply<<<workgroups_, kThreads, 0, stream_>>>(
        shape_, matrices, {&counters_[0], &counters_[1]}, device_teams_.get(), gatherers());
    CHECK_HIP(hipGetLastError());
  }

private:
  [[nodiscard]] int gatherers() const { return static_cast<int>(teams_.size()); }

  Shape shape_;
  hipStream_t stream_;
  std::vector<rocshmem_team_t> teams_;
  example::DeviceArray<rocshmem_team_t> device_teams_;
  example::DeviceArray<unsigned> counters_;
  int workgroups_ = 0;
};

} // namespace matmul
