// The host's side of a solve: this PE's rows in device memory, the launch, and the answer.
#pragma once

#include <stdexcept>

#include "../device_array.hpp"
#include "kernel.hpp"

namespace gradients {

// Of each PE's kernel.
struct Grid {
  int workgroups, threads;
  bool prefers_alltoall; // It takes effect with one workgroup and a small halo.
};

template <class T> example::DeviceArray<T> on_heap(size_t count) {
  auto array = example::symmetric_array<T>(count);
  if (!array)
    throw std::runtime_error("the problem does not fit in the heap; raise ROCSHMEM_HEAP_SIZE");
  return array;
}

// Collective. The most workgroups that every PE can keep resident, also where PEs share a GPU.
inline int resident_workgroups(int threads, hipStream_t stream) {
  int own = 0;
  if (rocshmem_collective_launch_query_gridsize(solve, threads, 0, &own) != 0)
    own = 0;
  const auto counts = on_heap<int>(2);
  example::upload(&counts[0], {own}, stream);
  if (rocshmem_int_min_reduce_on_stream(ROCSHMEM_TEAM_WORLD, &counts[1], &counts[0], 1, stream) !=
      0)
    throw std::runtime_error("the PEs cannot compare their grids");
  const int least = example::download(&counts[1], 1, stream)[0];
  if (least == 0)
    throw std::runtime_error("a PE cannot run even one workgroup; put fewer PEs on its GPU");
  return least;
}

// Making, launching and destroying one are collective, and every PE gives the same arguments.
class Solver {
public:
  Solver(const Problem &problem, Grid grid, hipStream_t stream)
      : grid_(grid), stream_(stream),
        partition_(problem, rocshmem_n_pes(), grid.workgroups, grid.prefers_alltoall),
        scales_(problem.scales()), board_(on_heap<Board>(1)),
        x_(on_heap<double>(partition_.longest_vector())),
        r_(on_heap<double>(partition_.longest_vector())),
        sent_(on_heap<double>(1 + partition_.block() * rocshmem_n_pes())) {
    const int pe = rocshmem_my_pe();
    std::vector<Share> shares;
    std::vector<Message> messages;
    partition_.list_work(pe, shares, messages);
    system_.shares = keep(shares);
    system_.messages = keep(messages);
    system_.expected_messages = partition_.messages_to(pe);
    system_.x = x_.get();
    system_.r = r_.get();
    system_.p = allocate<double>(partition_.rows(pe));
    system_.q = allocate<double>(partition_.rows(pe));
    system_.terms = allocate<double>(grid.workgroups);
    system_.board = board_.get();
    system_.outcome = allocate<Outcome>(1);
    system_.blocks = {rocshmem_n_pes(), partition_.block(), sent_.get(),
                      r_.get() + partition_.block_start()};
    upload_rows(problem, pe);
  }

  [[nodiscard]] bool uses_alltoall() const { return partition_.block() != 0; }

  // Returns at once. Solves may follow each other on the stream, or be captured in a graph.
  void launch(double tolerance, int most_steps) const {
    CHECK_HIP(hipMemsetAsync(system_.board, 0, sizeof(Board), stream_));
    rocshmem_barrier_all_on_stream(stream_); // No signal may arrive before that.
    solve<<<grid_.workgroups, grid_.threads, 0, stream_>>>(system_, tolerance, most_steps);
    CHECK_HIP(hipGetLastError());
  }

  // Collective. Waits until the solve has ended on every PE.
  [[nodiscard]] Outcome outcome() const {
    rocshmem_barrier_all_on_stream(stream_);
    return example::download(system_.outcome, 1, stream_)[0];
  }

  // Fetches every PE's rows of x. Any PE may ask, after outcome().
  [[nodiscard]] std::vector<double> solution() const {
    const auto whole = example::device_array<double>(scales_.size());
    for (int pe = 0; pe < rocshmem_n_pes(); ++pe)
      rocshmem_getmem_on_stream(whole.get() + partition_.first_row(pe), system_.x,
                                partition_.rows(pe) * sizeof(double), pe, stream_);
    std::vector<double> x = example::download(whole.get(), scales_.size(), stream_);
    for (size_t row = 0; row < x.size(); ++row)
      x[row] = static_cast<double>(unit_ * scales_[row] * x[row]);
    return x;
  }

private:
  template <class T> T *allocate(size_t count) {
    memory_.push_back(example::device_array<char>(std::max<size_t>(count, 1) * sizeof(T)));
    return reinterpret_cast<T *>(memory_.back().get());
  }

  template <class T> const T *keep(const std::vector<T> &values) {
    T *copy = allocate<T>(values.size());
    if (!values.empty())
      example::upload(copy, values, stream_);
    return copy;
  }

  // The kernel's matrix has a unit diagonal and its b is at most 1, so its sums do not overflow.
  void upload_rows(const Problem &problem, int pe) {
    const auto scaled_b = [&](int row) {
      return static_cast<long double>(problem.b[row]) * scales_[row];
    };
    for (int row = 0; row < problem.rows(); ++row)
      unit_ = std::max(unit_, std::abs(scaled_b(row)));

    Problem own;
    for (int row = partition_.first_row(pe); row < partition_.first_row(pe + 1); ++row) {
      for (int at = problem.row_starts[row]; at < problem.row_starts[row + 1]; ++at) {
        const int column = problem.columns[at];
        own.add(partition_.place(pe, column), problem.values[at] * scales_[row] * scales_[column]);
      }
      own.end_row();
      own.b.push_back(unit_ == 0 ? 0 : static_cast<double>(scaled_b(row) / unit_));
    }
    system_.row_starts = keep(own.row_starts);
    system_.columns = keep(own.columns);
    system_.values = keep(own.values);
    system_.b = keep(own.b);
  }

  Grid grid_;
  hipStream_t stream_;
  Partition partition_;
  std::vector<double> scales_;
  long double unit_ = 0; // The largest scaled entry of b.
  example::DeviceArray<Board> board_;
  example::DeviceArray<double> x_, r_, sent_;
  std::vector<example::DeviceArray<char>> memory_;
  System system_{};
};

} // namespace gradients
