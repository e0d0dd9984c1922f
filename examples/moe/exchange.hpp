// Dispatch and combine for a mixture-of-experts layer. Both only enqueue work on a stream, and all
// their state is on the device, so a graph that holds them replays with any input and routing.
//
// One set of buffers is enough. A dispatch starts with a collective, which no PE leaves until all
// have reached it, and so have finished with the last round's inputs and outputs.
//
// Only single workgroups wait for other PEs, so the large grids need not be resident.
#pragma once

#include "../device_array.hpp"
#include "kernels.hpp"

namespace moe {

// The shared memory that a kernel may use on every platform.
constexpr size_t kMostSharedBytes = 40 << 10;

// Its start, its end and each call are collective over the world team.
class Exchange {
public:
  // plan_shared_bytes(shape) must be at most kMostSharedBytes.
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
    for (int pe = 0; fits_ && pe < shape.pes; ++pe)
      all_mapped_ = all_mapped_ && rocshmem_ptr(heap_.outputs, pe) != nullptr;
  }

  // False on every PE if the heap was too small.
  [[nodiscard]] bool fits() const { return fits_; }

  // Between a dispatch and a combine, the experts read `rows`, `inputs` and `scales`, and write the
  // same rows of `outputs`.
  [[nodiscard]] const Buffers &buffers() const { return heap_; }

  // tokens[token][hidden], scales[token] and chosen[token][top_k] may be any device memory. A
  // choice of -1 goes nowhere, which pads a short batch.
  void dispatch(const int8_t *tokens, const float *scales, const int *chosen,
                hipStream_t stream) const {
    plan<<<1, kPlanThreads, plan_shared_bytes(shape_), stream>>>(shape_, heap_, chosen);
    send<<<shape_.tokens, kMoveThreads, 0, stream>>>(shape_, heap_, tokens, scales);
    CHECK_HIP(hipGetLastError());
    rocshmem_barrier_all_on_stream(stream); // Completes every PE's puts.
  }

  // combined[token] becomes the sum of weights[token][k] times the answer to choice k. It must be
  // aligned to 16 bytes.
  void combine(Bfloat16 *combined, const float *weights, hipStream_t stream) const {
    rocshmem_sync_all_on_stream(stream); // Every PE's experts have answered.
    if (!all_mapped_)
      fetch<<<shape_.tokens, kMoveThreads, 0, stream>>>(shape_, heap_);
    const dim3 grid((shape_.hidden / 8 + kSumThreads - 1) / kSumThreads, shape_.tokens);
    sum<<<grid, kSumThreads, 0, stream>>>(shape_, heap_.routes, weights,
                                          reinterpret_cast<Octet *>(combined));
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

  Shape shape_;
  Buffers heap_{};
  std::vector<example::DeviceArray<char>> blocks_;
  bool fits_ = true;
  bool all_mapped_ = true;
};

} // namespace moe
