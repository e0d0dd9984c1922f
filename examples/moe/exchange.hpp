// Dispatch and combine for a mixture-of-experts layer. Both only enqueue work on a stream, and all
// their state is on the device, so a graph that holds them replays with any input and routing.
//
// One set of buffers is enough. A dispatch starts with a collective, which no PE leaves until all
// have reached it, and so have finished with the last round's inputs and outputs.
//
// Each is one kernel. One of its workgroups makes a collective call while the others wait for it,
// so the grid must be resident.
#pragma once

#include <algorithm>

#include "../device_array.hpp"
#include "kernels.hpp"

namespace moe {

// The shared memory that a kernel may use on every platform.
constexpr size_t kMostSharedBytes = 40 << 10;

// Its start, its end and each call are collective over the world team.
class Exchange {
public:
  // dispatch_shared_bytes(shape) must be at most kMostSharedBytes.
  explicit Exchange(const Shape &shape) : shape_(shape) {
    const size_t rows = shape.most_rows();
    const size_t choices = shape.choices();
    allocate(heap_.inputs, rows * shape.hidden);
    allocate(heap_.scales, rows);
    allocate(heap_.rows, shape.experts_per_pe());
    allocate(heap_.outputs, rows * shape.hidden);
    allocate(heap_.fetched, choices * shape.hidden);
    allocate(heap_.routes, choices);
    allocate(heap_.own_counts, shape.experts);
    allocate(heap_.all_counts, size_t{1} * shape.pes * shape.experts);
    allocate(heap_.finished, 1);
    dispatch_ = prepare(dispatch_tokens, dispatch_shared_bytes(shape));
    combine_ = prepare(combine_answers, 0);
  }

  // False on every PE if the heap was too small.
  [[nodiscard]] bool fits() const { return fits_; }

  // Between a dispatch and a combine, the experts read `rows`, `inputs` and `scales`, and write the
  // same rows of `outputs`.
  [[nodiscard]] const Buffers &buffers() const { return heap_; }

  // tokens[token][hidden], scales[token] and chosen[token][top_k] may be any device memory. A
  // choice of -1 goes nowhere, which pads a short batch. `tokens` must be aligned to 16 bytes.
  void dispatch(const int8_t *tokens, const float *scales, const int *chosen,
                hipStream_t stream) const {
    dispatch_tokens<<<dispatch_.workgroups, kThreads, dispatch_shared_bytes(shape_), stream>>>(
        shape_, heap_, dispatch_, reinterpret_cast<const uint4 *>(tokens), scales, chosen);
    CHECK_HIP(hipGetLastError());
  }

  // combined[token] becomes the sum of weights[token][k] times the answer to choice k. It must be
  // aligned to 16 bytes.
  void combine(Bfloat16 *combined, const float *weights, hipStream_t stream) const {
    combine_answers<<<1 + combine_.workgroups, kThreads, 0, stream>>>(
        shape_, heap_, combine_, weights, reinterpret_cast<Octet *>(combined));
    CHECK_HIP(hipGetLastError());
  }

private:
  template <class T> void allocate(T *&array, size_t count) {
    if (!fits_)
      return;
    blocks_.push_back(example::symmetric_array<char>(count * sizeof(T)));
    array = reinterpret_cast<T *>(blocks_.back().get());
    fits_ = array != nullptr;
  }

  // A grid takes two thirds of the PE's part of its device. That is enough to keep the memory busy,
  // and leaves room for the kernels of a late PE on the same device.
  template <class Kernel> Launch prepare(Kernel kernel, size_t shared_bytes) {
    int resident = 0;
    if (rocshmem_collective_launch_query_gridsize(kernel, kThreads, shared_bytes, &resident) != 0)
      rocshmem_global_exit(1);
    const int most = std::max(resident * 2 / 3, 1);
    Launch launch{};
    launch.batch = std::min((shape_.tokens + most - 1) / most, kThreads / shape_.top_k);
    launch.workgroups = std::min((shape_.tokens + launch.batch - 1) / launch.batch, most);
    // The PEs' grids may differ, but not this size.
    allocate(launch.gate.passes, 1 + shape_.tokens);
    launch.all_mapped = true;
    for (int pe = 0; fits_ && pe < shape_.pes; ++pe)
      launch.all_mapped = launch.all_mapped && rocshmem_ptr(heap_.outputs, pe) != nullptr;
    return launch;
  }

  Shape shape_;
  Buffers heap_{};
  std::vector<example::DeviceArray<char>> blocks_;
  bool fits_ = true;
  Launch dispatch_{}, combine_{};
};

} // namespace moe
