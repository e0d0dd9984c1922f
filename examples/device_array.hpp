// Arrays that kernels use, and copies between them and the host.
#pragma once

#include <memory>
#include <rocshmem/rocshmem.hpp>
#include <vector>

#include "support.h"

namespace example {

template <class T> using DeviceArray = std::unique_ptr<T[], void (*)(void *)>;

// Collective, and so is its end, which must come before rocshmem_finalize. Zeroed. Null on every PE
// if the heap is too small.
template <class T> DeviceArray<T> symmetric_array(size_t count) {
  return {static_cast<T *>(rocshmem::rocshmem_calloc(count, sizeof(T))), rocshmem::rocshmem_free};
}

template <class T> DeviceArray<T> device_array(size_t count) {
  void *memory = nullptr;
  CHECK_HIP(hipMalloc(&memory, count * sizeof(T)));
  return {static_cast<T *>(memory), [](void *block) { CHECK_HIP(hipFree(block)); }};
}

// Both follow the stream's earlier work, and return when the copy is done.
template <class T> void upload(T *to, const std::vector<T> &from, hipStream_t stream) {
  CHECK_HIP(hipMemcpyAsync(to, from.data(), from.size() * sizeof(T), hipMemcpyDefault, stream));
  CHECK_HIP(hipStreamSynchronize(stream));
}

template <class T> std::vector<T> download(const T *from, size_t count, hipStream_t stream) {
  std::vector<T> to(count);
  CHECK_HIP(hipMemcpyAsync(to.data(), from, count * sizeof(T), hipMemcpyDefault, stream));
  CHECK_HIP(hipStreamSynchronize(stream));
  return to;
}

} // namespace example
